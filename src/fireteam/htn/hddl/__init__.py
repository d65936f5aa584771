"""HDDL, the language of the planning competition, as a model for the same compiler and search as SHOP's.

`parser` reads a domain, with `declarations` for its names and `items` for what an action or a method holds.
`problems` turns objects into facts and a goal into last tasks. `lookahead` moves conditions up from the
subtasks into the methods, and `ordering` puts them into an order in which they can be tested.
"""
