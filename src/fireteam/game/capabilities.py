"""What a world can do. Code outside a world asks for these, and not for its name."""

from typing import NamedTuple


class Capabilities(NamedTuple):
    repeatable: bool = False  # the same settings and orders give the same match
    geometry: bool = False  # the level answers questions of sight and walking
    cheats: bool = False  # `World.cheats` works
    real_game: bool = False  # another program, with its own bots and its own format of maps
    remote: bool = False  # somebody's server, which chooses the map and plays one match at a time
