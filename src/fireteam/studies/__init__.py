"""The papers' experiments, each in one command."""
