"""Turn a parsed plan and its primitives into a program."""
