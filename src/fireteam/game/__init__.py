"""The contract between worlds and teams: rules, settings, percepts, events and orders."""
