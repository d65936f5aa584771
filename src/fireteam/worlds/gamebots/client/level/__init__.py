"""The level, as far as a server tells of it."""
