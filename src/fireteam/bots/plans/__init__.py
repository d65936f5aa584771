"""Bots that are run by POSH plans, and the senses and actions that plans can name."""
