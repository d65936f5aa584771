"""GameBots2004: a client that plays in UT2004, and a server that hosts other clients in any world."""
