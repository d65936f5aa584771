"""Collect samples of shots, train and plot weapon models, and learn strategies from recordings."""
