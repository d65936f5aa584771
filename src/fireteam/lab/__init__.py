"""Turn names into teams and worlds, play matches, and sum up their results."""
