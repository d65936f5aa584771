"""Learn a Domination strategy by watching recorded matches."""
