"""Turn a parsed domain into Python functions."""
