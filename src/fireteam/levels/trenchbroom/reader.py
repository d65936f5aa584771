"""Read a .map file into a layout."""

import hashlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_text
from fireteam.common.release import other_version
from fireteam.geometry.brushes import box_around
from fireteam.geometry.vec import Vec
from fireteam.levels.layout import Landmark, Layout, Spawn, Spot
from fireteam.levels.limits import MAX_POINTS, MAX_SPAWNS, MAX_SPOTS, POINTS_APART, VOID
from fireteam.levels.quake.layout import PLAYER_RADIUS
from fireteam.levels.reading.placement import with_headroom
from fireteam.levels.trenchbroom import classes
from fireteam.levels.trenchbroom.devices import DeviceReader, FoundDevice
from fireteam.levels.trenchbroom.entities import Entity, exported
from fireteam.levels.trenchbroom.placement import FLOOR_UNDER, Placement
from fireteam.levels.trenchbroom.scenery import fixed_shapes, is_fixed
from fireteam.levels.trenchbroom.solid import load_solid
from fireteam.levels.trenchbroom.syntax import MAX_BYTES, parse
from fireteam.levels.variant import FREE_FOR_ALL, WITH_FLAGS, WITH_POINTS, Variant
from fireteam.physics.movement import Movement
from fireteam.physics.stage import Stage
from fireteam.physics.state import HAZARD, MAX_DEVICES, TELEPORT

VERSION = 1  # of our classes and keys
MAX_POSTS = 128

_OUTSKIRTS = 3000.0  # units round a Quake map's spawns and items; its sky box may be many times as large
# Classes with no bearing on play, or which only serve another entity.
_UNREPORTED = ("light", "ambient_", "info_", "target_", "path_", "misc_", "device_target", "_")


@dataclass
class DrawnLayout(Layout):
    scale: float = 1.0  # of the editor's units to ours
    culprits: dict[Place, str] = field(default_factory=dict)  # the entity or brush at each place


def read_drawn_map(
    path: Path, variant: Variant | None, movement: Movement, item_types: Collection[str]
) -> DrawnLayout:
    """With no `variant`, the map as in CTF if it has flags, in Domination if points, or in deathmatch."""
    text = read_text(path, MAX_BYTES)
    entities = parse(text, str(path))
    world = next((entity for entity in entities if entity.kind == "worldspawn"), None)
    if not world:
        raise InputError("the map has no worldspawn entity", Place(str(path), 1), "Save it from the editor")
    if (version := world.number("fireteam_version", VERSION)) != VERSION:
        raise other_version("map", f"{version:g}", VERSION, world.place)
    entities = exported(entities)
    classes.refuse_unknown(entities, item_types)
    kinds = {entity.kind for entity in entities}
    if variant is None and not kinds.isdisjoint(classes.FLAGS):
        variant = WITH_FLAGS
    variant = variant or (WITH_POINTS if classes.POINT in kinds else FREE_FOR_ALL)
    entities = [entity for entity in entities if classes.appears_in(entity, variant)]
    spawns = classes.spawns_among(entities, variant)
    if not spawns:
        has_others = kinds & {*classes.OWN_SPAWNS, *classes.QUAKE_SPAWNS}
        cause = f"the map has no spawns for {variant.name}" if has_others else "the map has no spawns"
        cure = f"Beside {world.name} it needs a spawn_red and a spawn_blue, a spawn_any"
        raise InputError(cause, world.place, cure + " or an info_player_deathmatch")
    quake_sized = not kinds.isdisjoint(classes.QUAKE_SPAWNS)
    scale = world.number("fireteam_scale", movement.radius / PLAYER_RADIUS if quake_sized else 1.0, 0.1, 10.0)
    # Modes that use the same entities share a graph.
    used = [entity.index for entity in (*entities, *spawns)]
    fingerprint = hashlib.sha256(f"{used} {sorted(item_types)} {text}".encode()).hexdigest()
    solid, skipped = load_solid(fixed_shapes(entities), scale, fingerprint, world.place)
    floor = world.number("deadly_below", (solid.bounds.low[2] - VOID) / scale) * scale
    about = " ".join("".join(filter(str.isprintable, world.keys.get("message", "")[:200])).split())
    layout = DrawnLayout(path.stem, about, fingerprint, Stage(solid, movement, (), floor), scale=scale)
    layout.left_out += skipped
    if skipped:
        others = f", and so are {len(skipped) - 1} more" if len(skipped) > 1 else ""
        layout.notes.append(f"{skipped[0]}. It is skipped{others}.")
    _LayoutBuilder(layout, entities).build_layout(spawns, item_types)
    layout.stage = with_headroom(layout)
    layout.field_of_play = box_around(layout.places()).grown(_OUTSKIRTS) if quake_sized else None
    return layout


class _LayoutBuilder:
    def __init__(self, layout: DrawnLayout, entities: list[Entity]) -> None:
        self.layout, self.entities = layout, entities
        self.placement = Placement(layout.stage.solid, layout.stage.movement, layout.scale)
        self.devices: list[FoundDevice] = []
        self.used: set[Entity] = set()

    def build_layout(self, spawns: list[Entity], item_types: Collection[str]) -> None:
        self._add_devices()
        self._add_spawns(spawns)
        self._add_flags()
        self._add_points()
        for entity in self._limited(self._of(classes.POSTS), MAX_POSTS, "posts"):
            side = classes.POSTS[entity.kind]
            self.layout.posts.setdefault(side, []).append(self._mark(entity, f"{side} post"))
        self._add_items(item_types)
        self._note_unused()

    def _of(self, kinds: Collection[str]) -> list[Entity]:
        return [entity for entity in self.entities if entity.kind in kinds]

    def _limited(self, entities: list[Entity], most: int, what: str) -> list[Entity]:
        if len(entities) > most:
            raise entities[most].error(f"brings the {what} over the limit of {most}")
        return entities

    def _stand(self, entity: Entity) -> Vec:
        """Not where a body would die or vanish at once; between two teleporters it would bounce for ever."""
        self.used.add(entity)
        self.layout.culprits[entity.place] = entity.name
        position, stage = self.placement.stand(entity), self.layout.stage
        aloft = (entity.origin * self.layout.scale).raised(stage.movement.half_height)
        if position.z < stage.deadly_below:
            if aloft.z >= stage.deadly_below:
                raise entity.error("hangs over nothing: a body would fall past deadly_below", FLOOR_UNDER)
            raise entity.error("is lower than the worldspawn's deadly_below")
        for device, source, _ in self.devices:
            if device.kind in (HAZARD, TELEPORT) and device.touches(position, stage.movement):
                what = (
                    f"the {'hazard' if device.kind == HAZARD else 'teleporter'} of line {source.place.line}"
                )
                if not device.touches(aloft, stage.movement):
                    raise entity.error(f"hangs over nothing: a body would fall into {what}", FLOOR_UNDER)
                raise entity.error(f"touches {what}", "Move them apart")
        return position

    def _mark(self, entity: Entity, label: str) -> Vec:
        position = self._stand(entity)
        self.layout.landmarks.append(Landmark(label, position, entity.place))
        return position

    def _mark_if_possible(self, entity: Entity, label: str) -> Vec | None:
        """A map made for Quake has things under water and in mid-air, and can be played without them."""
        try:
            return self._mark(entity, label)
        except InputError as error:
            if entity.kind in classes.OWN_SPAWNS or entity.kind.startswith(classes.PICKUP):
                raise
            self.layout.left_out.append(f"{error.place}: {error.cause}")
            return None

    def _add_devices(self) -> None:
        layout, reader = self.layout, DeviceReader(self.entities, self.placement)
        for entity in self.entities:
            for found in reader.devices(entity):
                if len(self.devices) == MAX_DEVICES:
                    what = "lifts, hazards, pads and teleporters"
                    raise found.source.error(f"brings the {what} over the limit of {MAX_DEVICES}")
                self.devices.append(found)
                self.used.add(entity)
        layout.stage = layout.stage._replace(devices=tuple(each.device for each in self.devices))
        for _, source, landing in self.devices:
            layout.device_places.append(source.place)
            layout.culprits[source.place] = source.name
            if landing and landing not in self.used:
                self._mark(landing, "target")

    def _add_spawns(self, spawns: list[Entity]) -> None:
        sides = classes.OWN_SPAWNS | classes.QUAKE_SPAWNS
        for entity in self._limited(spawns, MAX_SPAWNS, "spawns"):
            if position := self._mark_if_possible(entity, "spawn"):
                self.layout.spawns.append(Spawn(position, entity.yaw, sides[entity.kind]))
        if side := self.layout.side_without_spawn():
            for entity in spawns:
                if sides[entity.kind] in (side, None):
                    self._stand(entity)  # which says why it was left out
            cure = f"Add a spawn_{side} or a spawn_any"
            raise spawns[0].error(f"is a spawn for one side, and the map has none for {side}", cure)

    def _add_flags(self) -> None:
        flags = self._of(classes.FLAGS)
        for entity in flags:
            side = classes.FLAGS[entity.kind]
            if side in self.layout.bases:
                raise entity.error(f"is a second {side} flag", "Keep one")
            self.layout.bases[side] = self._mark(entity, f"{side} flag")
        if len(flags) == 1:
            raise flags[0].error("is the only flag", "Add the other side's")

    def _add_points(self) -> None:
        for entity in self._limited(self._of([classes.POINT]), MAX_POINTS, "points"):
            position = self._stand(entity)
            for other in self.layout.points:
                if position.distance(other.position) < POINTS_APART:
                    apart = POINTS_APART / self.layout.scale
                    raise entity.error(f"is within {apart:.0f} of the point of line {other.place.line}")
            self.layout.points.append(Landmark("point", position, entity.place))

    def _add_items(self, item_types: Collection[str]) -> None:
        # An item of Quake's that has a name is not in the world: something hands it out.
        items = [
            each
            for each in self.entities
            if each.kind.startswith(classes.PICKUP) or not each.word("targetname")
        ]
        for entity in self._limited([each for each in items if classes.item_of(each)], MAX_SPOTS, "items"):
            kind = classes.item_of(entity)
            if kind and kind in item_types and (position := self._mark_if_possible(entity, kind)):
                self.layout.spots.append(Spot(len(self.layout.spots), kind, position))

    def _note_unused(self) -> None:
        unused = [
            entity
            for entity in self.entities
            if entity not in self.used
            and entity.kind not in classes.QUAKE_SPAWNS
            and not is_fixed(entity)
            and not entity.kind.startswith(_UNREPORTED)
        ]
        counts = Counter(entity.kind for entity in unused)
        for entity in unused:
            if count := counts.pop(entity.kind, 0):
                others = f", nor have {count - 1} more of its class" if count > 1 else ""
                self.layout.left_out.append(f"{entity.place}: {entity.name} has no part in the arena{others}")
