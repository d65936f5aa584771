"""Maps in the formats of Quake III, as OpenArena ships them."""
