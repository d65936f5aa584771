"""The GameBots2004 protocol and its UT99 dialect, for both ends of a connection."""
