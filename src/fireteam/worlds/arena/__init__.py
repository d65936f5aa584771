"""The embedded world: headless, repeatable, and played by the rules of UT2004."""
