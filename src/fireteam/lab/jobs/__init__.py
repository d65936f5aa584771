"""Play matches in worker processes, for tournaments, tuning and grading."""
