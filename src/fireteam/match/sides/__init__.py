"""A side's team as a match reaches it: in this process, or in one of its own."""
