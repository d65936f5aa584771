"""Grade a folder of submissions against a rubric."""
