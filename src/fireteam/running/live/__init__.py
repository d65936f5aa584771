"""A match that is watched as it is played: paced, paused, and given new plans."""
