"""Errors with a place, checked arguments, files, the cache and compiling."""
