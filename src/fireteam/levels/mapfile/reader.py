"""Read a TOML map into a layout."""

import hashlib
import math
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import msgspec

from fireteam.common.errors import InputError, Place, choose
from fireteam.common.read_only import ReadOnlyDict
from fireteam.common.toml import TomlFile
from fireteam.geometry.brushes import Box, Brush, box_around, carve, prism, steps, wedge
from fireteam.geometry.solid import pack
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.layout import Landmark, Layout, LinkEdit, Mark, Spawn, Spot
from fireteam.levels.limits import MAX_POINTS, MAX_SPAWNS, MAX_SPOTS, POINTS_APART, VOID
from fireteam.levels.mapfile.mirror import SIGNS, with_image
from fireteam.levels.mapfile.schema import MAX_ROWS, VERSION, Item, MapFile, Volume
from fireteam.levels.reading.devices import pad_between, trigger_at
from fireteam.levels.terrain import Terrain
from fireteam.physics.movement import Movement
from fireteam.physics.stage import Device, Stage
from fireteam.physics.state import HAZARD, LIFT, MAX_DEVICES, TELEPORT

MAX_BRUSHES = 20_000
MAX_BOX_CUTS = 200_000  # boxes times holes
MAX_PIECE_CUTS = 500_000  # the pieces that each hole leaves, summed

_ROCK = 64.0  # units of wall around the rooms
_RISER = 16.0  # units, the highest step of a flight of stairs
_SETTLE = 128.0  # units by which `at` may be above the floor


def read_map(path: Path, movement: Movement, item_types: Collection[str]) -> Layout:
    return _Reader(TomlFile(path), movement).read(path.stem, item_types)


class _Reader:
    def __init__(self, file: TomlFile, movement: Movement) -> None:
        self.file, self.movement = file, movement
        file.check_version("map", VERSION)
        self.map = file.read(MapFile)
        self.solid = pack(self._brushes())
        self.terrain = Terrain(Stage(self.solid, movement))
        self.landmarks: list[Landmark] = []

    def read(self, name: str, item_types: Collection[str]) -> Layout:
        floor = self.solid.bounds.low[2] - VOID if self.map.deadly_below is None else self.map.deadly_below
        devices = list(self._devices())
        if len(devices) > MAX_DEVICES:
            cause = f"more lifts, hazards, pads and teleporters than the limit of {MAX_DEVICES}"
            raise InputError(cause, devices[MAX_DEVICES][1])
        layout = Layout(
            name=name,
            about=self.map.about,
            fingerprint=hashlib.sha256(self.file.text.encode()).hexdigest(),
            stage=Stage(self.solid, self.movement, tuple(device for device, _ in devices), floor),
            signs=SIGNS[self.map.mirror],
            landmarks=self.landmarks,
            device_places=[place for _, place in devices],
            added_links=list(self._link_edits("add_links")),
            removed_links=list(self._link_edits("remove_links")),
        )
        self._add_spawns(layout)
        self._add_objectives(layout)
        self._add_marks(layout)
        self._add_items(layout, item_types)
        _refuse_lost_landmarks(layout)
        return layout

    def _rows(self, key: str) -> Iterator[tuple[Any, Place]]:
        """Each row of a list and its mirror image, with the place to blame."""
        rows = getattr(self.map, key)
        self._limit(len(rows), MAX_ROWS, key, key)
        for index, row in enumerate(rows):
            place = self.file.place(key, index)
            if isinstance(row, Volume) and any(a >= b for a, b in zip(row.min, row.max, strict=True)):
                raise InputError("min must be less than max on every axis", place)
            for single in _spread(row) if isinstance(row, Item) else [row]:
                for each in with_image(single, SIGNS[self.map.mirror]):
                    yield each, place

    def _limit(self, count: int, limit: int, what: str, key: str) -> None:
        if count > limit:
            raise InputError(f"more {what} than the limit of {limit:,}", self.file.place(key))

    def _carve(self, boxes: list[Box], holes: list[Box], key: str) -> list[Box]:
        self._limit(len(boxes) * len(holes), MAX_BOX_CUTS, "cuts (boxes times holes)", key)
        work = 0
        for hole in holes:
            boxes = carve(boxes, [hole])
            work += len(boxes)
            self._limit(work, MAX_PIECE_CUTS, "cuts (pieces times holes)", key)
        return boxes

    def _brushes(self) -> list[Brush]:
        rooms = [Box(row.min, row.max) for row, _ in self._rows("rooms")]
        holes = [Box(row.min, row.max) for row, _ in self._rows("holes")]
        blocks = [row for row, _ in self._rows("boxes")]
        boxes = [Box(row.min, row.max) for row in blocks if not row.clear]
        if rooms:
            rock = box_around(corner for room in rooms for corner in room).grown(_ROCK)
            boxes += self._carve([rock], rooms, "rooms")
        brushes = [Brush(box) for box in self._carve(boxes, holes, "holes")]
        brushes += [Brush(Box(row.min, row.max), clear=True) for row in blocks if row.clear]
        for row, _ in self._rows("ramps"):
            shape = Box(row.min, row.max), "xy".index(row.rises[1]), 1 if row.rises[0] == "+" else -1
            brushes += map(Brush, steps(*shape, _RISER)) if row.stairs else [wedge(*shape)]
            self._limit(len(brushes), MAX_BRUSHES, "brushes", "ramps")
        for row, place in self._rows("prisms"):
            if row.bottom >= row.top:
                raise InputError("bottom must be less than top", place)
            try:
                brushes.append(prism(row.outline, row.bottom, row.top))
            except ValueError as error:
                raise InputError(str(error), place, "List the corners in order, or use two prisms") from None
        self._limit(len(brushes), MAX_BRUSHES, "brushes", "boxes")
        if not brushes:
            raise InputError("the map has nothing to stand on", self.file.place(), "Add rooms or boxes")
        return brushes

    def _stand(self, at: Triple, label: str, place: Place, *, landmark: bool = True) -> Vec:
        """The position of a body that stands at a point on the floor."""
        rules = self.movement
        for lift in (1.0, rules.step_height, 2 * rules.step_height):  # a body stands higher on a slope
            position = self.terrain.floor_below(Vec(*at).raised(rules.half_height + lift), _SETTLE + lift)
            if position is not None and self.terrain.has_footing(position):
                if landmark:
                    self.landmarks.append(Landmark(label, position, place))
                return position
        cure = f"It needs a floor at most {_SETTLE:.0f} below and {rules.radius:.0f} of room on every side"
        raise InputError(f"nobody can stand at the {label} at {Vec(*at)}", place, cure)

    def _devices(self) -> Iterator[tuple[Device, Place]]:
        for row, place in self._rows("lifts"):
            platform = Box(row.min, row.max)
            yield Device(LIFT, platform, seconds=row.seconds, wait=row.wait, rise=row.rise), place
        for row, place in self._rows("hazards"):
            yield Device(HAZARD, Box(row.min, row.max)), place
        for row, place in self._rows("pads"):
            start = self._stand(row.at, "jump pad", place, landmark=False)
            end = self._stand(row.to, "jump pad's landing", place)
            yield pad_between(start, end, row.arc, self.movement), place
        for row, place in self._rows("teleporters"):
            start = self._stand(row.at, "teleporter", place, landmark=False)
            end = self._stand(row.to, "teleporter's exit", place)
            yield Device(TELEPORT, trigger_at(start, self.movement), end, yaw=math.radians(row.yaw)), place

    def _link_edits(self, key: str) -> Iterator[LinkEdit]:
        for row, place in self._rows(key):
            start, end = (
                self._stand(point, "link's end", place, landmark=key == "add_links")
                for point in (row.start, row.end)
            )
            if key == "add_links" and start.distance(end) < self.movement.radius:
                raise InputError("the link ends where it starts", place)
            within = getattr(row, "within", 0.0)
            yield LinkEdit(start, end, place, within)
            if row.both_ways:
                yield LinkEdit(end, start, place, within)

    def _add_spawns(self, layout: Layout) -> None:
        for row, place in self._rows("spawns"):
            layout.spawns.append(Spawn(self._stand(row.at, "spawn", place), math.radians(row.yaw), row.side))
        self._limit(len(layout.spawns), MAX_SPAWNS, "spawns", "spawns")
        if side := layout.side_without_spawn():
            raise InputError(f"the map has no spawn for {side}", self.file.place("spawns"))

    def _add_objectives(self, layout: Layout) -> None:
        for row, place in self._rows("flags"):
            if row.side in layout.bases:
                raise InputError(f"a second {row.side} flag", place, "A mirrored map lists one flag only")
            layout.bases[row.side] = self._stand(row.at, f"{row.side} flag", place)
        if len(layout.bases) == 1:
            raise InputError("only one side has a flag", self.file.place("flags"))
        for row, place in self._rows("posts"):
            layout.posts.setdefault(row.side, []).append(self._stand(row.at, f"{row.side} post", place))
        for row, place in self._rows("points"):
            position = self._stand(row.at, "point", place, landmark=False)
            if any(position.distance(other.position) < POINTS_APART for other in layout.points):
                cause = f"the point at {Vec(*row.at)} is within {POINTS_APART:.0f} of another"
                raise InputError(cause, place, "A mirrored map lists one of each pair")
            layout.points.append(Landmark("point", position, place))
            self._limit(len(layout.points), MAX_POINTS, "points", "points")

    def _add_marks(self, layout: Layout) -> None:
        for row, place in self._rows("marks"):
            position = self._stand(row.at, f"{row.kind} mark", place)
            layout.marks.append(Mark(row.kind, position, math.radians(row.yaw), ReadOnlyDict(row.values)))

    def _add_items(self, layout: Layout, item_types: Collection[str]) -> None:
        placed = set()  # a row that crosses the mirror line meets its own image
        for row, place in self._rows("items"):
            kind = choose("item", row.type, item_types, place)
            if (kind, row.at) in placed:
                continue
            placed.add((kind, row.at))
            layout.spots.append(Spot(len(layout.spots), kind, self._stand(row.at, kind, place)))
            self._limit(len(layout.spots), MAX_SPOTS, "items", "items")


def _refuse_lost_landmarks(layout: Layout) -> None:
    """A body would die or vanish there at once; between two teleporters it would bounce for ever."""
    rules = layout.stage.movement
    for label, position, place in (*layout.landmarks, *layout.points):
        if position.z < layout.stage.deadly_below:
            raise InputError(f"the {label} at {position} is lower than `deadly_below`", place)
        for device, source in zip(layout.stage.devices, layout.device_places, strict=True):
            if device.kind in (HAZARD, TELEPORT) and device.touches(position, rules):
                name = "hazard" if device.kind == HAZARD else "teleporter"
                cause = f"the {label} at {position} touches the {name} of line {source.line}"
                raise InputError(cause, place, "Move them apart")


def _spread(row: Item) -> list[Item]:
    points = (Vec(*row.at) + Vec(*row.step) * index for index in range(row.count))
    return [
        msgspec.structs.replace(row, at=(round(point.x, 6), round(point.y, 6), point.z)) for point in points
    ]
