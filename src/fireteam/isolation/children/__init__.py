"""The one way of starting a Python process, talking to it, and making sure that it ends."""
