"""Run programs for an agent, and trace their decisions."""
