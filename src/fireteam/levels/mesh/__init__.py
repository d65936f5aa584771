"""Levels that are a triangle mesh, with their nav points in a file beside it."""
