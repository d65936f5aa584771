"""What the arena does every 50 ms, compiled. Rare events are handed to the Python modules beside this package."""
