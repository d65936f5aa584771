"""Intervals, tests and ratings. Nothing here knows of matches."""
