"""Read an AAS file: the convex areas in which the game's own bots can be, and the ways between them."""

import enum
import hashlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fireteam.common.errors import InputError, Place
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.levels.quake.lumps import Lumps, read_version

WATER, LAVA, SLIME, TELEPORTER, JUMP_PAD, DO_NOT_ENTER = 1, 2, 4, 64, 128, 256  # bits of an area's contents

MAX_AREAS = 65_536
MAX_REACHES = 262_144
_MAX_ROWS = 2_000_000  # of any other table
_MAX_CORNERS = 1024  # of one face

_HEADER_BYTES, _SCRAMBLED_VERSION = 124, 5
_GROUND_FACE, _STANDING_ROOM = 4, 2  # bits of a face's flags, and of an area's presence
_AREA = [("number", "<i4"), ("faces", "<i4"), ("first_face", "<i4"), ("points", "<f4", (3, 3))]
_SETTINGS = [(name, "<i4") for name in ("contents", "flags", "presence", "cluster", "rank", "count", "first")]
_FACE = [("plane", "<i4"), ("flags", "<i4"), ("edges", "<i4"), ("first_edge", "<i4"), ("areas", "<i4", 2)]
_REACH = [("area", "<i4"), ("by", "V8"), ("points", "<f4", (2, 3)), ("travel", "<i4"), ("time", "V4")]


class Travel(enum.IntEnum):
    """The ways that our bots use. Ladders, crouching, grapples and jumps on a blast are left out."""

    WALK = 2
    BARRIER_JUMP = 4
    JUMP = 5
    LEDGE = 7
    SWIM = 8
    WATER_JUMP = 9
    TELEPORT = 10
    LIFT = 11
    PAD = 18


class Reach(NamedTuple):
    """A way into another area."""

    area: int
    travel: Travel
    start: Vec
    end: Vec


class Aas:
    """Points are those of a player's origin. Area 0 is a dummy."""

    def __init__(self, data: bytes, place: Place) -> None:
        version = read_version(data, "AAS", b"EAAS", _HEADER_BYTES, place)
        if version not in (4, _SCRAMBLED_VERSION):
            raise InputError(f"the AAS file is of version {version}; Quake III's are 4 and 5", place)
        header = data[8:_HEADER_BYTES]
        if version == _SCRAMBLED_VERSION:
            header = bytes(byte ^ (index * 119 & 255) for index, byte in enumerate(header))
        self.place, self.fingerprint = place, hashlib.sha256(data).hexdigest()
        lumps = Lumps(data, header[4:], "AAS", place)
        self._vertices = lumps.table(1, "vertices", ("<f4", 3), _MAX_ROWS)
        self._edges = lumps.table(3, "edges", ("<i4", 2), _MAX_ROWS)
        self._edge_list = lumps.table(4, "edges of faces", "<i4", _MAX_ROWS)  # negative runs backwards
        self._faces = lumps.table(5, "faces", _FACE, _MAX_ROWS)
        self._face_list = np.abs(lumps.table(6, "faces of areas", "<i4", _MAX_ROWS))
        self._areas = lumps.table(7, "areas", _AREA, MAX_AREAS)
        self._settings = lumps.table(8, "area settings", _SETTINGS, MAX_AREAS)
        self._reaches = lumps.table(9, "links", _REACH, MAX_REACHES)
        self._check(lumps)
        self.contents: list[int] = self._settings["contents"].tolist()

    def open_areas(self) -> list[int]:
        """Those with room to stand, a way out, and nothing that kills."""
        settings = self._settings
        roomy = (settings["presence"] & _STANDING_ROOM != 0) & (settings["count"] > 0)
        return [int(area) for area in np.flatnonzero(roomy & (settings["contents"] & (LAVA | SLIME) == 0))]

    def centre(self, area: int) -> Vec:
        return Vec(*self._areas[area]["points"][2].tolist())

    def bounds(self, area: int) -> Table:
        return np.asarray(self._areas[area]["points"][:2], dtype=np.float64)

    def reaches(self, area: int) -> Iterator[Reach]:
        first, count = self._settings[area][["first", "count"]]
        rows = self._reaches[first : first + count]
        travels = (rows["travel"] & 0xFFFFFF).tolist()
        areas, points = rows["area"].tolist(), rows["points"].tolist()
        for to, travel, (start, end) in zip(areas, travels, points, strict=True):
            if travel in _TRAVELS:
                yield Reach(to, Travel(travel), Vec(*start), Vec(*end))

    def grounds(self, area: int) -> Iterator[Table]:
        """The corners of each convex piece of the area's floor. A file may have had these stripped."""
        first, count = self._areas[area][["first_face", "faces"]]
        faces = self._faces[self._face_list[first : first + count]]
        for face in faces[(faces["flags"] & _GROUND_FACE != 0) & (faces["edges"] >= 3)]:
            edges = self._edge_list[face["first_edge"] : face["first_edge"] + face["edges"]]
            yield self._vertices[self._edges[np.abs(edges), (edges < 0).astype(int)]].astype(np.float64)

    def _check(self, lumps: Lumps) -> None:
        areas, settings, faces = self._areas, self._settings, self._faces
        if len(areas) != len(settings):
            raise lumps.damaged("its areas and their settings differ in number")
        lumps.check_indices(settings["first"], settings["count"], self._reaches, "links")
        lumps.check_indices(self._reaches["area"], 1, areas, "areas")
        lumps.check_indices(areas["first_face"], areas["faces"], self._face_list, "faces")
        lumps.check_indices(self._face_list, 1, faces, "faces")
        lumps.check_indices(faces["first_edge"], faces["edges"], self._edge_list, "edges")
        lumps.check_indices(np.abs(self._edge_list), 1, self._edges, "edges")
        lumps.check_indices(self._edges[1:], 1, self._vertices, "vertices")
        lumps.limit(int(settings["count"].sum()), MAX_REACHES, "links")
        lumps.limit(int(areas["faces"].sum()), _MAX_ROWS, "faces of areas")
        lumps.limit(int(faces["edges"].max(initial=0)), _MAX_CORNERS, "corners on one face")
        lumps.check_coordinates(self._vertices, "vertices")
        lumps.check_coordinates(areas["points"][1:], "areas")
        lumps.check_coordinates(self._reaches["points"], "links")


_TRAVELS = frozenset(Travel)
