"""Fireteam: team AI for first-person shooters."""
