"""The Play view: a person in a seat."""
