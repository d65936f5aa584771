"""The limits of a map, in whichever format it is written."""

MAX_POINTS = 16
MAX_SPAWNS = 128
MAX_SPOTS = 512

POINTS_APART = 200.0  # units, so that nobody touches two at once
VOID = 500.0  # units under the lowest brush at which a fall kills, unless the map says
