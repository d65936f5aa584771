"""The real OpenArena server as a world: our bots join it as network clients."""
