"""The GameBots2004 protocol, for both ends of a connection."""
