"""Levels: map files, navigation graphs, routes and regions."""
