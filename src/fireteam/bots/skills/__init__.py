"""Ready-made ways of playing, for Python bots, plans and commanders alike."""
