"""What a recording says once: who played, by which rules and where, and how it ended.

These are the file's own structs, so that the game's may change. A new field goes last, with a default.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

Xyz = tuple[int, int, int]  # in the world's unit of length, rounded; z is up
Measure = Annotated[float, Meta(ge=0, le=1e9)]  # of a body; readers scale and round by these
Number = Annotated[float, Meta(ge=-1e12, le=1e12)]  # with which a picture is computed


class Part(Struct, frozen=True):
    pass


class Seat(Part, frozen=True):
    id: int
    name: str
    side: str
    skill: int
    driver: str  # "team", "native" or "person"


class FireMode(Part, frozen=True):
    kind: str  # "melee", "instant", "projectile", "shield" or "zoom"
    damage: float
    range: float
    speed: float
    splash: float  # radius


class Rules(Part, frozen=True):
    name: str
    radius: Measure
    half_height: Measure  # a position is the body's centre
    eye_height: Measure  # above that
    run_speed: Measure
    sight_range: float
    view_angles: list[float]  # by skill: the whole field of view, in radians
    max_health: int
    max_armor: int
    max_adrenaline: int
    weapons: dict[str, list[FireMode]]
    items: dict[str, str]  # the category of each type


class Head(Part, frozen=True):
    fireteam: str  # the release that wrote it
    settings: dict[str, Any]
    map: str
    teams: dict[str, str]  # by side
    roster: list[Seat]
    rules: Rules
    commanded: list[str]  # the sides that have a commander
    decisions: bool  # whether traces and beliefs were kept
    mode_title: str = ""

    def __post_init__(self) -> None:
        """Readers compute with these two settings, and only show the others."""
        if not all(isinstance(self.settings.get(key, 0), int | float) for key in ("tick", "minutes")):
            raise ValueError("tick and minutes must be numbers")


class Face(Struct, frozen=True, array_like=True, gc=False):
    """One convex side of a brush. It may lie against another brush, or face away from the field of play."""

    corners: list[Xyz]  # anticlockwise, seen from outside the brush
    normal: tuple[Number, Number, Number]
    clear: bool  # stops bodies, but not sight
    floor: bool  # the graph leads over it


class Device(Part, frozen=True):
    kind: str  # "lift", "pad", "teleport" or "hazard"
    low: Xyz
    high: Xyz
    target: Xyz | None  # of a pad or a teleporter
    rise: float  # of a lift


class Spot(Part, frozen=True):
    id: int
    type: str
    position: Xyz


class Spawn(Part, frozen=True):
    side: str | None
    position: Xyz


class Level(Part, frozen=True):
    name: str
    faces: list[Face]  # empty where the world tells no geometry
    devices: list[Device]
    nodes: list[Xyz]
    links: list[tuple[int, int, str]]  # from node, to node, kind
    regions: dict[str, list[int]]  # nodes
    spots: list[Spot]
    spawns: list[Spawn]
    bases: dict[str, Xyz]
    points: dict[str, Xyz]  # empty if bots had to find them; frames always have them
    is_mesh: bool = False  # the faces are then triangles that players can see, and form no brushes


class Ending(Part, frozen=True):
    result: dict[str, Any] | None  # as `match --json` prints it; None if the match did not reach its end
    trouble: str = ""  # why not
    traceback: str = ""  # of a user's code
