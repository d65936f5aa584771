"""One world and its teams, tick by tick."""
