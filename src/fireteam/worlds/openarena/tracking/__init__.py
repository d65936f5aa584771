"""Follow players, shots and wounds from frame to frame."""
