"""Search for good values of a team's variables."""
