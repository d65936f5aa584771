"""Check a map, draw it, and make a navigation mesh of it."""
