"""A map as its source describes it, before any navigation graph."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from fireteam.common.errors import Place
from fireteam.geometry.brushes import Box
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.physics.stage import Stage


class Spawn(NamedTuple):
    position: Vec
    yaw: float  # radians
    side: str | None  # None serves every side


class Spot(NamedTuple):
    """Where an item appears."""

    id: int
    type: str  # a key of the rules' items
    position: Vec


class Mark(NamedTuple):
    """A place that the map names for a mode, such as an objective of Assault."""

    kind: str
    position: Vec
    yaw: float  # radians
    values: Mapping[str, str | float]  # whatever else the map says of it


class NavPoint(NamedTuple):
    """A place that a real level has a name for. A spawn, spot or base made from it has the same position."""

    id: str  # without the level's prefix
    position: Vec
    item_id: str = ""  # of the item that lies there, if it is known


class LinkEdit(NamedTuple):
    start: Vec
    end: Vec
    place: Place
    within: float = 0.0  # for a removal: how near a link's ends must be


class Landmark(NamedTuple):
    """Something that bots must be able to reach."""

    label: str
    position: Vec
    place: Place


@dataclass
class Layout:
    """Every position is that of a body standing there."""

    name: str
    about: str
    fingerprint: str  # of the source
    stage: Stage
    signs: tuple[int, int] = (1, 1)  # x and y of a point's mirror image, as multiples of its own
    field_of_play: Box | None = None  # beyond which no floor is looked for
    triangles: Table | None = None  # from which the solid was made, if the level is a mesh
    spawns: list[Spawn] = field(default_factory=list)
    bases: dict[str, Vec] = field(default_factory=dict)
    posts: dict[str, list[Vec]] = field(default_factory=dict)
    # Of Domination. They are no landmarks, since a node at each would give a hidden point away.
    points: list[Landmark] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)
    device_places: list[Place] = field(default_factory=list)  # of each of the stage's devices
    added_links: list[LinkEdit] = field(default_factory=list)
    removed_links: list[LinkEdit] = field(default_factory=list)
    likely_links: list[tuple[Vec, Vec]] = field(default_factory=list)  # a real game's, which are worth trying
    nav_points: list[NavPoint] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # each with its place and the reason
    notes: list[str] = field(default_factory=list)  # on what the source lacks, and was made up

    def places(self) -> list[Vec]:
        """Of every landmark and point."""
        return [mark.position for mark in (*self.landmarks, *self.points)]

    def side_without_spawn(self) -> str | None:
        sides = {spawn.side for spawn in self.spawns}
        return next((side for side in ("red", "blue") if not sides & {side, None}), None)
