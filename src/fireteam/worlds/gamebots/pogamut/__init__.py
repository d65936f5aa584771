"""The files about a map that Pogamut loads from a bot's working folder."""
