"""The network protocol of the Quake III engine, from a client's side. It knows no rules of play."""
