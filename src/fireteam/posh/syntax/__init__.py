"""Read, print and draw plans."""
