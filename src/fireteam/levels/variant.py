"""A Quake map has other spawns, items and walls in each kind of game."""

from typing import Literal, NamedTuple

Objectives = Literal["flags", "points"] | None


class Variant(NamedTuple):
    """The kind of game that a map is loaded for."""

    objectives: Objectives = None
    free_for_all: bool = False

    @property
    def name(self) -> str:
        """That of the nearest of OpenArena's game types, by which maps are listed."""
        return {"flags": "ctf", "points": "dom", None: "dm" if self.free_for_all else "tdm"}[self.objectives]


WITH_FLAGS, WITH_POINTS = Variant("flags"), Variant("points")
TEAM_DEATHMATCH, FREE_FOR_ALL = Variant(), Variant(free_for_all=True)
VARIANTS = {each.name: each for each in (WITH_FLAGS, WITH_POINTS, TEAM_DEATHMATCH, FREE_FOR_ALL)}
