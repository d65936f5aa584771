"""Collect samples of shots, and train and plot weapon models."""
