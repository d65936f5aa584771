"""Choosing a weapon, and working the trigger."""
