"""Make a layout from a BSP's entities: spawns, flags, items and devices."""

import itertools
import math
from collections.abc import Iterator, Mapping
from typing import TypeVar

from fireteam.common.errors import InputError
from fireteam.geometry.brushes import Box, box_around
from fireteam.geometry.vec import Vec
from fireteam.levels.layout import Landmark, Layout, Spawn, Spot
from fireteam.levels.limits import MAX_POINTS, MAX_SPAWNS, MAX_SPOTS
from fireteam.levels.quake.bsp import ANYTHING, LAVA, SLIME, Bsp
from fireteam.levels.quake.entities import FLAGS, POINT, Entity
from fireteam.levels.quake.game_maps import require_variant, starts, title_of
from fireteam.levels.quake.solid import door_role, load_solid
from fireteam.levels.reading.devices import QUAKE_LIFT_LIP, quake_lift, quake_pad
from fireteam.levels.terrain import Terrain
from fireteam.levels.variant import Variant
from fireteam.physics.movement import Movement
from fireteam.physics.stage import Device, Stage
from fireteam.physics.state import HAZARD, MAX_DEVICES, TELEPORT

# In Quake units.
PLAYER_RADIUS = 15.0
ORIGIN_HEIGHT = 24.0  # of a player's origin above the feet
_FALL = 4096.0  # the furthest that an item drops to its floor
_NUDGES = (0.0, 4.0, -4.0, 16.0, -16.0)  # sideways, to make room for a body where an item just fits
_LIFTS = (1.0, 10.0, 25.0, -8.0, 40.0)  # upwards, the same
_NUDGE_PAIRS = sorted(itertools.product(_NUDGES, _NUDGES), key=lambda pair: math.hypot(*pair))
_LIQUID_SKIN = 2.0  # under lava's surface, so that a floor level with it is safe

T = TypeVar("T")

_SUSPENDED = _STARTS_OFF = _FOR_SPECTATORS = 1  # bits of `spawnflags`: an item's, a hurt's, a teleporter's


def build_layout(
    bsp: Bsp,
    name: str,
    variant: Variant,
    movement: Movement,
    item_types: Mapping[str, str],
    *,
    swimming: bool,
) -> Layout:
    """The map is scaled so that `movement`'s body is as wide in it as Quake's player.

    A pad's target is the top of its flight. Items whose class is not in `item_types` are left out.
    """
    require_variant(bsp, name, variant)
    return _LayoutBuilder(bsp, variant, movement, swimming).layout(name, item_types)


class _LayoutBuilder:
    def __init__(self, bsp: Bsp, variant: Variant, movement: Movement, swimming: bool) -> None:
        self.bsp, self.variant, self.movement, self.swimming = bsp, variant, movement, swimming
        self.scale = movement.radius / PLAYER_RADIUS
        self.entities = [entity for entity in bsp.entities if entity.appears_in(variant)]
        self.named: dict[str, list[Entity]] = {}
        for entity in self.entities:
            if name := entity.keys.get("targetname"):
                self.named.setdefault(name.lower(), []).append(entity)
        self.solid = load_solid(bsp, variant, self.scale, swimming=swimming)
        self.terrain = Terrain(Stage(self.solid, movement))

    def layout(self, name: str, item_types: Mapping[str, str]) -> Layout:
        place, objectives = self.bsp.place, self.variant.objectives
        devices = self._limited(self._devices(), MAX_DEVICES, "lifts, hazards, pads and teleporters")
        stage = Stage(self.solid, self.movement, tuple(devices), self.solid.bounds.low[2])
        layout = Layout(name, title_of(self.bsp), f"{self.bsp.fingerprint} {self.variant.name}", stage)
        layout.device_places = [place] * len(devices)
        for entity, side in self._limited(iter(starts(self.entities, self.variant)), MAX_SPAWNS, "spawns"):
            layout.spawns.append(Spawn(self._stand(entity), entity.yaw, side))
            layout.landmarks.append(Landmark("spawn", layout.spawns[-1].position, place))
        for side, kind in FLAGS.items() if objectives == "flags" else ():
            layout.bases[side] = self._stand(next(each for each in self.entities if each.kind == kind))
            layout.landmarks.append(Landmark(f"{side} flag", layout.bases[side], place))
        points = (each for each in self.entities if each.kind == POINT and objectives == "points")
        for entity in self._limited(points, MAX_POINTS, "points"):
            layout.points.append(Landmark("point", self._stand(entity), place))
        # An item with a name is not in the world: something hands it out.
        items = (each for each in self.entities if each.kind in item_types and "targetname" not in each.keys)
        for entity in self._limited(items, MAX_SPOTS, "items"):
            position = self._centre(entity) if entity.has_flag(_SUSPENDED) else self._stand(entity)
            layout.spots.append(Spot(len(layout.spots), item_types[entity.kind], position))
            layout.landmarks.append(Landmark(item_types[entity.kind], position, place))
        return layout

    def _limited(self, things: Iterator[T], most: int, what: str) -> list[T]:
        found = list(itertools.islice(things, most + 1))
        if len(found) > most:
            raise InputError(f"the map has more {what} than the limit of {most}", self.bsp.place)
        return found

    def _centre(self, entity: Entity) -> Vec:
        """Of a body whose origin is the entity's."""
        return (entity.origin.raised(-ORIGIN_HEIGHT) * self.scale).raised(self.movement.half_height)

    def _stand(self, entity: Entity) -> Vec:
        """Where a body comes to stand under the entity; where none can, the entity's own place."""
        centre = self._centre(entity)
        for (x, y), z in itertools.product(_NUDGE_PAIRS, _LIFTS):
            start = centre + Vec(x, y, z) * self.scale
            floor = self.terrain.floor_below(start, _FALL * self.scale)
            if floor and self.terrain.can_see(start, floor) and self.terrain.has_footing(floor):
                return floor
        return centre

    def _boxes(self, entity: Entity) -> list[Box]:
        model = self.bsp.model_of(entity)
        brushes = self.bsp.brushes(model, ANYTHING, entity.origin, self.scale) if model else ()
        return [brush.bounds for brush in brushes]

    def _targets(self, entity: Entity) -> list[Entity]:
        return self.named.get(entity.keys.get("target", "").lower(), [])

    def _devices(self) -> Iterator[Device]:
        for brush in self.bsp.brushes(0, LAVA | SLIME, Vec(0.0, 0.0, 0.0), self.scale):
            low, high = brush.bounds
            yield Device(HAZARD, Box(low, Vec(*high).raised(-_LIQUID_SKIN * self.scale)))
        for entity in self.entities:
            if entity.kind == "trigger_hurt" and not entity.has_flag(_STARTS_OFF):
                yield from (Device(HAZARD, box) for box in self._boxes(entity))
            elif not self.swimming and (lift := door_role(self.bsp, entity, self.scale).lift):
                yield lift
            elif entity.kind.startswith(("trigger_", "func_plat")) and (boxes := self._boxes(entity)):
                bounds = box_around(corner for box in boxes for corner in box)
                make = self._lift if entity.kind == "func_plat" else self._trigger
                if device := make(entity, bounds):
                    yield device

    def _trigger(self, entity: Entity, bounds: Box) -> Device | None:
        """A pad or a teleporter, whether it acts by itself or through another entity."""
        for actor in (entity, *self._targets(entity)):
            target = next(iter(self._targets(actor)), None)
            if target is None:
                continue
            if actor.kind in ("trigger_push", "target_push"):
                middle = (Vec(*bounds.low) + bounds.high) * 0.5
                start = middle if actor is entity else actor.origin * self.scale
                flight = target.origin * self.scale - start
                if flight.z > 1.0:
                    return quake_pad(bounds, flight, self.terrain)
            elif actor.kind == "target_teleporter" or (
                actor.kind == "trigger_teleport" and not actor.has_flag(_FOR_SPECTATORS)
            ):
                return Device(TELEPORT, bounds, self._centre(target).raised(self.scale), yaw=target.yaw)
        return None

    def _lift(self, entity: Entity, raised: Box) -> Device | None:
        travel = (raised.high[2] - raised.low[2]) / self.scale - entity.number("lip", QUAKE_LIFT_LIP)
        return quake_lift(raised, entity.number("height", travel), entity.number("speed"), self.scale)
