"""The study of weapon selection by neural networks."""
