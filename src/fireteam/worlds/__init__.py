"""The worlds in which a match can be played."""
