"""The arena as a server that other people's bots join."""
