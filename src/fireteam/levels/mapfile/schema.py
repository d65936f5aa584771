"""What a map file may hold. docs/reference/maps.md explains it to map makers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

VERSION = 1
MAX_COORDINATE = 100_000  # units from the origin
MAX_ROWS = 2_000  # in any one list

Number = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Whole = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Positive = Annotated[float, Meta(gt=0, le=MAX_COORDINATE)]
Seconds = Annotated[float, Meta(ge=0.1, le=10)]
Point = tuple[Number, Number, Number]
SideName = Literal["red", "blue"]


class Row(Struct, forbid_unknown_fields=True, kw_only=True):
    mirror: bool = True  # false leaves this row out of the map's mirroring


class Volume(Row):
    min: Point
    max: Point


class Block(Volume):
    clear: bool = False


class Ramp(Volume):
    rises: Literal["+x", "-x", "+y", "-y"]
    stairs: bool = False


class Prism(Row):
    outline: Annotated[list[tuple[Number, Number]], Meta(min_length=3, max_length=32)]
    bottom: Number
    top: Number


class Lift(Volume):
    rise: Positive
    seconds: Seconds = 1.0
    wait: Seconds = 4.0


class Pad(Row):
    at: Point
    to: Point
    arc: Positive = 150.0  # how far the flight rises above its higher end


class Teleporter(Row):
    at: Point
    to: Point
    yaw: Number = 0.0  # degrees


class Spawn(Row):
    at: Point
    side: SideName | None = None
    yaw: Number = 0.0  # degrees


class Owned(Row):
    at: Point
    side: SideName


class ControlPoint(Row):
    at: Point


class Mark(Row):
    kind: str
    at: Point
    yaw: Number = 0.0  # degrees
    values: dict[str, str | bool | Whole | Number] = {}


class Item(Row):
    type: str
    at: Point
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    step: Point = (0.0, 0.0, 0.0)  # from each of `count` items to the next


class AddedLink(Row):
    start: Point = field(name="from")
    end: Point = field(name="to")
    both_ways: bool = False


class RemovedLink(AddedLink):
    within: Positive = 100.0


class MapFile(Struct, forbid_unknown_fields=True):
    version: int = VERSION
    about: str = ""
    mirror: Literal["none", "x", "y", "rotate"] = "none"
    deadly_below: Number | None = None
    rooms: list[Volume] = []
    boxes: list[Block] = []
    holes: list[Volume] = []
    ramps: list[Ramp] = []
    prisms: list[Prism] = []
    hazards: list[Volume] = []
    lifts: list[Lift] = []
    pads: list[Pad] = []
    teleporters: list[Teleporter] = []
    spawns: list[Spawn] = []
    flags: list[Owned] = []
    posts: list[Owned] = []
    points: list[ControlPoint] = []
    marks: list[Mark] = []
    items: list[Item] = []
    add_links: list[AddedLink] = []
    remove_links: list[RemovedLink] = []
