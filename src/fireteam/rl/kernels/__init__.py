"""A learner's observation, mask and action, compiled. They work on its mind, and so in every world."""
