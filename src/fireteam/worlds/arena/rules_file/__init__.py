"""A file that changes the arena's weapons, items and movement."""
