"""What a .map file holds: entities, each with keys and shapes. Lengths are the editor's."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from fireteam.common.errors import InputError, Place
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.levels.mapfile.schema import MAX_COORDINATE


class Surface(NamedTuple):
    texture: str  # in lower case
    contents: int = 0  # Quake 2's bits
    flags: int = 0


class Face(NamedTuple):
    points: tuple[Vec, Vec, Vec]  # clockwise, seen from outside the brush
    surface: Surface
    line: int


class Shape(NamedTuple):
    """A brush, or a curved patch."""

    name: str  # numbered from 0, as in the editor's own comments
    place: Place
    surfaces: frozenset[Surface]
    faces: tuple[Face, ...] = ()
    controls: Table | None = None  # of a patch

    def error(self, cause: str, cure: str = "") -> InputError:
        return InputError(f"{self.name} {cause}", self.place, cure)


@dataclass(eq=False)
class Entity:
    index: int
    place: Place
    keys: dict[str, str] = field(default_factory=dict)  # in lower case
    shapes: list[Shape] = field(default_factory=list)

    @property
    def kind(self) -> str:
        """The class name, in lower case."""
        return self.word("classname")

    @property
    def name(self) -> str:
        return f"entity {self.index}" + (f" ({self.keys['classname'][:60]})" if self.kind else "")

    @property
    def origin(self) -> Vec:
        if not self.word("origin"):
            raise self.error("has no origin", "Make it a point entity, not one of brushes")
        return Vec(*self.numbers("origin", 3))

    @property
    def yaw(self) -> float:
        """In radians."""
        return math.radians(self.numbers("angles", 3)[1] if self.word("angles") else self.number("angle"))

    def word(self, key: str) -> str:
        return self.keys.get(key, "").strip().lower()

    def numbers(
        self, key: str, count: int, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE
    ) -> list[float]:
        try:
            values = [float(word) for word in self.keys[key].split()]
        except ValueError:
            values = []
        if len(values) != count or not all(low <= value <= high for value in values):
            wanted = "a number" if count == 1 else f"{count} numbers, with spaces between, each"
            cure = f"It must be {wanted} from {low:,.10g} to {high:,.10g}"
            raise self.error(f"has the {key} {self.keys[key][:60]!r}", cure)
        return values

    def number(
        self, key: str, default: float = 0.0, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE
    ) -> float:
        return self.numbers(key, 1, low, high)[0] if self.word(key) else default

    def has_flag(self, bit: int) -> bool:
        return bool(int(self.number("spawnflags", 0, -(2**31), 2**32)) & bit)

    def error(self, cause: str, cure: str = "") -> InputError:
        return InputError(f"{self.name} {cause}", self.place, cure)


def exported(entities: list[Entity]) -> list[Entity]:
    """Without what lies in a layer that is marked "Omit from export", however deep in groups."""
    members: dict[tuple[str, str], list[Entity]] = {}
    for entity in entities:
        if entity.kind != "worldspawn" and entity.word("_tb_type") != "_tb_layer":
            key = "_tb_group" if entity.word("_tb_group") else "_tb_layer"
            members.setdefault((key, entity.word(key)), []).append(entity)
    omitted = [entity for entity in entities if entity.word("_tb_layer_omit_from_export") == "1"]
    for holder in omitted:  # which grows as groups are met
        # The worldspawn stands for the default layer, whose members name none.
        group = holder.word("_tb_type"), holder.word("_tb_id")
        omitted += members.pop(("_tb_layer", "") if holder.kind == "worldspawn" else group, [])
    gone = set(omitted)
    return [entity for entity in entities if entity not in gone]
