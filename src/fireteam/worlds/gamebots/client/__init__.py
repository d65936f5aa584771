"""Our bots on a GameBots2004 server."""
