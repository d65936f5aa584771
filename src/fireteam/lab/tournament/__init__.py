"""Tournaments: what to play, who plays it, and where the results are kept."""
