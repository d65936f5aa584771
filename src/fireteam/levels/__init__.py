"""Levels. The modules here hold a level as a match knows it, and the folders make one from a map."""
