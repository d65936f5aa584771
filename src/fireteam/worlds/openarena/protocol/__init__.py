"""The network protocol of the Quake III engine, from a client's side. It knows nothing of the game's rules."""
