"""Train a team by self-play."""
