"""Search for a plan with a compiled domain, and explain the outcome."""
