"""Read LEVEL.obj, and the three files beside it, into a layout."""

import hashlib
import itertools
import math
from collections.abc import Collection
from pathlib import Path

import numpy as np

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_bytes, read_text
from fireteam.geometry.brushes import box_around
from fireteam.geometry.vec import Vec
from fireteam.levels.layout import Landmark, Layout, NavPoint, Spawn, Spot
from fireteam.levels.limits import MAX_POINTS, MAX_SPAWNS, MAX_SPOTS, POINTS_APART, VOID
from fireteam.levels.mesh import devices, obj, points_file
from fireteam.levels.mesh.dealing import deal_items
from fireteam.levels.mesh.points_file import (
    COMPANIONS,
    PointsFile,
    kind_of,
    mesh_files,
    parse_points,
    place_of,
)
from fireteam.levels.mesh.solid import HANG, load_solid
from fireteam.levels.rays import cast
from fireteam.levels.reading.devices import trigger_at
from fireteam.levels.reading.placement import find_footing, with_headroom
from fireteam.levels.terrain import Terrain
from fireteam.physics.movement import Movement
from fireteam.physics.stage import Device, Stage
from fireteam.physics.state import LIFT, MAX_DEVICES, TELEPORT

_SPAWN, _SPOT = "playerstart", "inventoryspot"
_FLAGS = {"xredflagbase": "red", "xblueflagbase": "blue"}
_POINTS = ("xdompointa", "xdompointb", "controlpoint")
_OUTSKIRTS = 3000.0  # units round the nav points; a sky box may lie far beyond


def read_mesh(path: Path, movement: Movement, item_types: Collection[str]) -> Layout:
    data, (_, scale_path, centre_path, points_path) = read_bytes(path, obj.MAX_BYTES), mesh_files(path)
    for each in (scale_path, centre_path, points_path):
        if not each.exists():
            raise InputError(
                f"{each.name} is missing beside the mesh", Place(str(path)), COMPANIONS[each.suffix]
            )
    (scale,) = obj.parse_numbers(read_text(scale_path, obj.MAX_NUMBERS_BYTES), scale_path, 1)
    if scale <= 0.0:
        raise InputError(f"the scale must be above 0, not {scale:g}", Place(str(scale_path), 1))
    centre = Vec(*obj.parse_numbers(read_text(centre_path, obj.MAX_NUMBERS_BYTES), centre_path, 3))
    text = read_text(points_path, points_file.MAX_BYTES)
    file = parse_points(text, points_path, item_types)
    if not any(kind_of(id) == _SPAWN for id, *_ in file.navpoints):
        raise InputError("the level has no spawns", Place(str(points_path)), "Add a nav point PlayerStart0")
    points = np.array([position for _, *position in file.navpoints])
    shape = hashlib.sha256(data + repr((scale, *centre)).encode() + points.tobytes()).hexdigest()
    solid, triangles = load_solid(data, path, scale, centre, points, movement, shape)
    floor = float(points[:, 2].min()) - VOID if file.deadly_below is None else file.deadly_below
    # Items and teams do not bear on the graph, so they can be edited with no wait.
    ids = [id for id, *_ in file.navpoints]
    used = shape, ids, file.links, file.targets, file.yaws, floor
    fingerprint = hashlib.sha256(repr(used).encode()).hexdigest()
    layout = Layout(
        file.map or path.stem, "", fingerprint, Stage(solid, movement, (), floor), triangles=triangles
    )
    _LayoutBuilder(layout, file, {id: place_of(id, text, points_path) for id in ids}).build()
    layout.stage = with_headroom(layout)
    layout.field_of_play = box_around(layout.places()).grown(_OUTSKIRTS)
    return layout


class _LayoutBuilder:
    def __init__(self, layout: Layout, file: PointsFile, places: dict[str, Place]) -> None:
        self.layout, self.file, self.places = layout, file, places
        self.terrain, self.whole = Terrain(layout.stage), Place(next(iter(places.values())).file)
        self.given = {id: Vec(x, y, z) for id, x, y, z in file.navpoints}
        self.stands: dict[str, Vec] = {}  # of the points that are kept
        self._taken: set[Vec] = set()  # by one of those
        self.devices: dict[str, Device] = {}

    def build(self) -> None:
        layout = self.layout
        for id in self.given:
            self._stand(id)
        self._add_devices()
        self._add_flags()
        self._add_points()
        self._add_spawns()
        self._add_items()
        for id, position in self.stands.items():
            layout.nav_points.append(NavPoint(id, position, self.file.item_ids.get(id, "")))
            if id not in self.devices and kind_of(id) not in _POINTS:
                layout.landmarks.append(Landmark(self._label(id), position, self.places[id]))
        self._add_links()

    def _label(self, id: str) -> str:
        kind = kind_of(id)
        return "spawn" if kind == _SPAWN else f"{_FLAGS[kind]} flag" if kind in _FLAGS else f"nav point {id}"

    def _of(self, kinds: Collection[str], most: int, what: str) -> list[str]:
        ids = [id for id in self.stands if kind_of(id) in kinds]
        if len(ids) > most:
            raise InputError(
                f"{ids[most]} brings the {what} over the limit of {most}", self.places[ids[most]]
            )
        return ids

    def _stand(self, id: str) -> None:
        point, stage = self.given[id], self.layout.stage
        under = cast(stage.solid, point.raised(stage.movement.step_height / 2), point.raised(-2 * HANG))
        position = find_footing(self.terrain, under.end if under.hit else point, 2 * HANG)
        if kind_of(id) == devices.LIFT_CENTRE:  # the mesh may have only a pit there
            position = position if position and position.z > point.z - stage.movement.half_height else point
        if position is None:
            self._leave_out(id, f"is at {point}, where nobody can stand")
        elif position.z < stage.deadly_below:
            self._leave_out(id, f"is at {point}, which is lower than `deadly_below`")
        else:
            while position in self._taken:  # each needs a node of its own
                position = position.raised(0.01)
            self.stands[id] = position
            self._taken.add(position)

    def _leave_out(self, id: str, cause: str) -> None:
        if kind_of(id) in (*_FLAGS, *_POINTS):
            raise InputError(f"{id} {cause}", self.places[id])
        self.stands.pop(id, None)
        self.layout.left_out.append(f"{self.places[id]}: {id} {cause}")

    def _add_devices(self) -> None:
        layout, kinds = self.layout, (*devices.PADS, devices.TELEPORTER, devices.LIFT_CENTRE)
        for id in self._of(kinds, MAX_DEVICES, "lifts, pads and teleporters"):
            if device := self._device(id):
                self.devices[id] = device
            elif id not in self.file.targets.values():
                cause = "leads nowhere: a lift needs links to its exits, and any other device a target"
                layout.left_out.append(f"{self.places[id]}: {id} {cause}")
        layout.stage = layout.stage._replace(devices=tuple(self.devices.values()))
        layout.device_places = [self.places[id] for id in self.devices]
        for id, position in list(self.stands.items()):
            for source, device in self.devices.items() if id not in self.devices else ():
                if device.kind != LIFT and device.touches(position, layout.stage.movement):
                    self._leave_out(id, f"touches {source}")
                    break

    def _device(self, id: str) -> Device | None:
        start, rules = self.stands[id], self.layout.stage.movement
        if kind_of(id) == devices.LIFT_CENTRE:
            ends = (end for link in self.file.links if id in link for end in link if end != id)
            return devices.lift(start, [self.stands[end] for end in ends if end in self.stands], self.terrain)
        if (target := self.file.targets.get(id, id)) == id or target not in self.stands:
            return None
        end, yaw = self.stands[target], math.radians(self.file.yaws.get(target, 0.0))
        if kind_of(id) != devices.TELEPORTER:
            return devices.pad(start, end, self.terrain)
        if target in self.file.targets:  # two that lead to each other: come out clear of the other
            trigger = Device(TELEPORT, trigger_at(end, rules))
            ways = (
                Vec(math.cos(yaw + turn), math.sin(yaw + turn), 0.0) for turn in np.arange(8) * math.pi / 4
            )
            beside = (find_footing(self.terrain, end + way * 5 * rules.radius, HANG) for way in ways)
            clear = [
                at for at in beside if at and self.terrain.can_see(end, at) and not trigger.touches(at, rules)
            ]
            if not clear:
                return None
            end = clear[0]
        return Device(TELEPORT, trigger_at(start, rules), end, yaw=yaw)

    def _add_flags(self) -> None:
        flags = self._of(_FLAGS, len(_FLAGS), "flags")
        self.layout.bases = {_FLAGS[kind_of(id)]: self.stands[id] for id in flags}
        if len(self.layout.bases) == 1:
            cure = "A level has one xRedFlagBase and one xBlueFlagBase, or neither"
            raise InputError(f"{flags[0]} has no counterpart", self.places[flags[0]], cure)

    def _add_points(self) -> None:
        ids = sorted(self._of(_POINTS, MAX_POINTS, "points"), key=kind_of)
        for one, other in itertools.combinations(ids, 2):
            if self.stands[one].distance(self.stands[other]) < POINTS_APART:
                raise InputError(f"{other} is within {POINTS_APART:.0f} of {one}", self.places[other])
        self.layout.points = [Landmark("point", self.stands[id], self.places[id]) for id in ids]

    def _add_links(self) -> None:
        links, stands = self.file.links, self.stands
        self.layout.likely_links = [(stands[a], stands[b]) for a, b in links if a in stands and b in stands]
        if unknown := [id for link in links for id in link if id not in self.given]:
            cause = f"{len(unknown)} of the ids in `links` are no nav points, such as {unknown[0][:80]!r}"
            self.layout.left_out.append(f"{self.whole}: {cause}")

    def _add_spawns(self) -> None:
        layout, file, ids = self.layout, self.file, self._of([_SPAWN], MAX_SPAWNS, "spawns")
        middle = sum(self.given.values(), Vec(0.0, 0.0, 0.0)) * (1.0 / len(self.given))
        for id in ids:
            position = self.stands[id]
            gaps = {side: position.distance(base) for side, base in layout.bases.items()}
            side = file.teams[id] if id in file.teams else min(gaps, key=gaps.__getitem__, default=None)
            yaw = math.radians(file.yaws[id]) if id in file.yaws else (middle - position).yaw
            layout.spawns.append(Spawn(position, yaw, side))
        if side := layout.side_without_spawn():
            cure = "Add a PlayerStart on a floor, and give its side under `teams`"
            raise InputError(f"the level has no spawn for {side}", self.whole, cure)
        if layout.bases and (dealt := sum(id not in file.teams for id in ids)):
            layout.notes.append(
                f"{self.whole}: {dealt} of the {len(ids)} spawns have no entry in `teams`, "
                "so each belongs to the side of the nearer flag."
            )

    def _add_items(self) -> None:
        layout, items = self.layout, self.file.items
        ids = [id for id in self.stands if items.get(id, kind_of(id) == _SPOT)]
        if len(ids) > MAX_SPOTS:
            raise InputError(f"the level has more items than the limit of {MAX_SPOTS}", self.whole)
        unknown = {id: self.stands[id] for id in ids if id not in items}
        dealt = deal_items(unknown, [spawn.position for spawn in layout.spawns], layout.bases)
        layout.spots = [Spot(n, items.get(id) or dealt[id], self.stands[id]) for n, id in enumerate(ids)]
        if dealt:
            layout.notes.append(
                f"{self.whole}: {len(dealt)} of the {len(ids)} item spots have no entry in `items`, "
                "so their items were dealt. `fireteam maps show` draws them."
            )
