"""Limits that both modes and kernels need. Modes must load without numba."""

MAX_TARGETS = 16
