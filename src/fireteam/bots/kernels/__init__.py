"""What the platform does for every bot on every tick, compiled. `tick` has the order of it all."""
