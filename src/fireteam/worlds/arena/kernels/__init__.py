"""The compiled part of the arena: everything that happens on every step."""
