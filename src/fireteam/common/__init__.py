"""Errors with a place, reading text, atomic writes and the cache."""
