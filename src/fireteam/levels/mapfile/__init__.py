"""Fireteam's own map format, in TOML."""
