"""Learn a sense: the odds of an outcome, from other senses."""
