"""Ways to run one match: from a script, as a scenario, live for the studio, or served to clients."""
