"""Find a map by its name, list those that there are, and load one."""
