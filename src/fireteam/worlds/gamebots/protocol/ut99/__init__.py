"""Gamebots for UT99, the protocol's older dialect."""
