"""Vectors, convex brushes and traces through them."""
