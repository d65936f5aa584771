"""Read what bears on play from a Quake III BSP file: entities, brushes and curved patches."""

import hashlib
from collections.abc import Iterator

import numpy as np

from fireteam.common.errors import InputError, Place
from fireteam.geometry.brushes import Box, Brush
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.levels.quake.entities import Entity, parse_entities
from fireteam.levels.quake.lumps import MAX_COORDINATE, Lumps, read_version

SOLID, LAVA, SLIME, WATER, PLAYER_CLIP = 1, 8, 16, 32, 0x10000  # bits of a shader's contents
ANYTHING = -1

MAX_BRUSHES = 32_768
MAX_SIDES = 500_000  # of all brushes together
MAX_PATCH_POINTS = 200_000
MAX_ENTITY_BYTES = 2_000_000
_MAX_ROWS = 1_000_000  # of any other table

_VERSION, _HEADER_BYTES, _PATCH = 46, 144, 2
_SHADER = [("name", "S64"), ("flags", "<i4"), ("contents", "<i4")]
_MODEL = [("box", "<f4", (2, 3)), ("surfaces", "<i4", 2), ("brushes", "<i4", 2)]  # runs: first, count
_VERTEX = [("position", "<f4", 3), ("looks", "V32")]
_SURFACE = [
    *[(name, "<i4") for name in ("shader", "fog", "type", "first", "count")],
    ("looks", "V76"),
    ("width", "<i4"),
    ("height", "<i4"),
]

# By how their files begin.
_OTHER_GAMES = {
    b"\x1d\0\0\0": "Quake 1",
    b"BSP2": "Quake 1",
    b"2PSB": "Quake 1",
    b"\x1e\0\0\0": "Half-Life",
    b"IBSP\x26\0\0\0": "Quake 2",
    b"QBSP": "Quake 2",
    b"IBSP\x2f\0\0\0": "Quake Live or Wolfenstein",
    b"RBSP": "Jedi Knight or Soldier of Fortune II",
    b"FBSP": "Warsow",
    b"VBSP": "a Source game",
}


def _refuse_other_games(data: bytes, place: Place) -> None:
    for start, game in _OTHER_GAMES.items():
        if data.startswith(start):
            cure = "" if start == b"VBSP" else "The .map file from which it was compiled can be played"
            raise InputError(f"the BSP file is from {game}, and only Quake III's are read", place, cure)


class Bsp:
    """Model 0 is the world. The others belong to entities: doors, lifts, triggers."""

    def __init__(self, data: bytes, place: Place) -> None:
        _refuse_other_games(data, place)
        version = read_version(data, "BSP", b"IBSP", _HEADER_BYTES, place)
        if version != _VERSION:
            cause = f"the BSP file is of version {version}, from another game; Quake III's is {_VERSION}"
            raise InputError(cause, place)
        self.place, self.fingerprint = place, hashlib.sha256(data).hexdigest()
        self._lumps = lumps = Lumps(data, data[8:_HEADER_BYTES], "BSP", place)
        text = lumps.table(0, "bytes of entities", "u1", MAX_ENTITY_BYTES).tobytes()
        self.entities = parse_entities(text.decode("latin-1"), place)
        self._contents = lumps.table(1, "shaders", _SHADER, _MAX_ROWS)["contents"]
        self._planes = lumps.table(2, "planes", ("<f4", 4), _MAX_ROWS)
        self._models = lumps.table(7, "models", _MODEL, _MAX_ROWS)
        self._brushes = lumps.table(8, "brushes", ("<i4", 3), MAX_BRUSHES)  # first side, count, shader
        self._sides = lumps.table(9, "brush sides", ("<i4", 2), MAX_SIDES)[:, 0]
        self._vertices = lumps.table(10, "vertices", _VERTEX, _MAX_ROWS)["position"]
        self._surfaces = lumps.table(13, "surfaces", _SURFACE, _MAX_ROWS)
        self._check()

    def model_of(self, entity: Entity) -> int | None:
        if not entity.keys.get("model", "").startswith("*"):
            return None
        model = int(entity.number("model"))
        if not 0 < model < len(self._models):
            raise self._lumps.damaged(f"a {entity.kind} refers to a model that it does not have")
        return model

    def brushes(self, model: int, contents: int, offset: Vec, scale: float) -> Iterator[Brush]:
        """Those with any of the bits in `contents`, moved by `offset` and then scaled."""
        first, count = self._models[model]["brushes"]
        rows = self._brushes[first : first + count]
        for side, sides, shader in rows.tolist():
            holds = int(self._contents[shader])
            if contents != ANYTHING and not holds & contents:
                continue
            low, high, slanted = [-MAX_COORDINATE] * 3, [MAX_COORDINATE] * 3, []
            for *normal, distance in self._planes[self._sides[side : side + sides]].tolist():
                x, y, z = normal
                distance = (distance + offset.dot((x, y, z))) * scale
                if normal.count(0.0) < 2:
                    slanted.append((x, y, z, distance))
                elif x + y + z > 0:
                    high[normal.index(max(normal))] = distance
                else:
                    low[normal.index(min(normal))] = -distance
            if all(-MAX_COORDINATE < a <= b < MAX_COORDINATE for a, b in zip(low, high, strict=True)):
                yield Brush(Box(Vec(*low), Vec(*high)), tuple(slanted), clear=not holds & SOLID)

    def patches(self, model: int, contents: int) -> Iterator[tuple[Table, bool]]:
        """Each patch's grid of control points, and whether it lets sight through."""
        first, count = self._models[model]["surfaces"]
        surfaces = self._surfaces[first : first + count]
        for patch in surfaces[surfaces["type"] == _PATCH]:
            holds = int(self._contents[patch["shader"]])
            if holds & contents:
                points = self._vertices[patch["first"] : patch["first"] + patch["count"]].astype(np.float64)
                yield points.reshape(patch["height"], patch["width"], 3), not holds & SOLID

    def _check(self) -> None:
        lumps, patches = self._lumps, self._surfaces[self._surfaces["type"] == _PATCH]
        if not len(self._models):
            raise lumps.damaged("it has no model of the world")
        for key, table in (("surfaces", self._surfaces), ("brushes", self._brushes)):
            lumps.check_indices(self._models[key][:, 0], self._models[key][:, 1], table, key)
        lumps.check_indices(self._brushes[:, 0], self._brushes[:, 1], self._sides, "brush sides")
        lumps.check_indices(self._brushes[:, 2], 1, self._contents, "shaders")
        lumps.check_indices(self._sides, 1, self._planes, "planes")
        lumps.check_indices(patches["shader"], 1, self._contents, "shaders")
        lumps.check_indices(patches["first"], patches["count"], self._vertices, "vertices")
        lumps.limit(int(self._brushes[:, 1].sum()), MAX_SIDES, "brush sides")
        lumps.limit(int(patches["count"].sum()), MAX_PATCH_POINTS, "control points of patches")
        width, height = patches["width"].astype(np.int64), patches["height"]
        if np.any((width * height != patches["count"]) | (np.minimum(width, height) < 3)):
            raise lumps.damaged("a patch's size does not match its points")
        lumps.check_coordinates(self._planes[self._sides], "planes")
        for first, count in zip(patches["first"].tolist(), patches["count"].tolist(), strict=True):
            lumps.check_coordinates(self._vertices[first : first + count], "vertices")
