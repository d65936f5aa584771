"""Lifts, jump pads, teleporters and hazards, from a map's entities and liquids."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from fireteam.geometry.brushes import Box, box_around
from fireteam.geometry.vec import Vec
from fireteam.levels.quake.layout import ORIGIN_HEIGHT
from fireteam.levels.reading.devices import QUAKE_LIFT_LIP, pad_between, quake_lift, quake_pad, trigger_at
from fireteam.levels.reading.doors import DOOR, role_of
from fireteam.levels.trenchbroom.classes import OWN_DEVICES, SCENERY
from fireteam.levels.trenchbroom.contents import Contents, contents_of
from fireteam.levels.trenchbroom.entities import Entity, Shape
from fireteam.levels.trenchbroom.hull import hull_or_none
from fireteam.levels.trenchbroom.placement import Placement
from fireteam.levels.trenchbroom.scenery import boxes_of
from fireteam.physics.stage import Device
from fireteam.physics.state import HAZARD, LIFT, TELEPORT

ARC = 150.0  # of the editor's units, by which a pad's flight rises above its higher end
LIFT_SECONDS, LIFT_WAIT = 1.0, 4.0

_LIQUID_SKIN = 3.0  # units under lava's surface, so that a floor level with it is safe

# Quake's own figures, in its units and seconds.
_GRAVITY, _TOP_SPEED, _PUSH_SPEED = 800.0, 2000.0, 1000.0
_UP = -1.0  # as an `angle`
_STARTS_OFF = _FOR_SPECTATORS = 1  # bits of `spawnflags`: a hurt's, and a Quake 3 teleporter's


class FoundDevice(NamedTuple):
    device: Device
    source: Entity | Shape
    landing: Entity | None = None  # which stands on a floor at the device's target


class DeviceReader:
    def __init__(self, entities: list[Entity], placement: Placement) -> None:
        self.placement, self.scale = placement, placement.scale
        self.named: dict[str, list[Entity]] = {}
        for entity in entities:
            if name := entity.word("targetname"):
                self.named.setdefault(name, []).append(entity)

    def devices(self, entity: Entity) -> Iterator[FoundDevice]:
        """None for what is no device, nor for one of Quake's that has no like in the arena."""
        if entity.kind in SCENERY:
            for shape in entity.shapes:
                is_deadly = shape.faces and contents_of(shape.surfaces) is Contents.DEADLY
                if is_deadly and (brush := hull_or_none(shape, self.scale)):
                    low, high = brush.bounds
                    yield FoundDevice(Device(HAZARD, Box(low, Vec(*high).raised(-_LIQUID_SKIN))), shape)
        elif entity.kind not in OWN_DEVICES and entity.shapes and not boxes_of(entity, self.scale):
            return
        elif entity.kind == DOOR and entity.shapes:
            if device := role_of(entity, self._bounds(entity), self.scale).lift:
                yield FoundDevice(device, entity)
        elif entity.kind == "device_hazard" or (
            entity.kind == "trigger_hurt" and not entity.has_flag(_STARTS_OFF)
        ):
            yield from (FoundDevice(Device(HAZARD, box), entity) for box in self._boxes(entity))
        elif entity.kind == "device_lift":
            yield FoundDevice(self._lift(entity), entity)
        elif entity.kind in ("device_pad", "device_teleporter", "misc_teleporter"):
            yield self._on_floor(entity)
        elif entity.kind == "func_plat" and (device := self._plat(entity)):
            yield FoundDevice(device, entity)
        elif entity.kind.startswith("trigger_") and entity.shapes and (found := self._trigger(entity)):
            yield found

    def _boxes(self, entity: Entity) -> list[Box]:
        if boxes := boxes_of(entity, self.scale):
            return boxes
        cause = "has no brushes" + " that enclose anything" * bool(entity.shapes)
        raise entity.error(cause, "Select a brush, and make the entity from it")

    def _bounds(self, entity: Entity) -> Box:
        return box_around(corner for box in self._boxes(entity) for corner in box)

    def _lift(self, entity: Entity) -> Device:
        if not entity.word("rise"):
            raise entity.error("has no rise", "Set the key rise to how far it goes up")
        seconds = entity.number("seconds", LIFT_SECONDS, 0.1, 10.0)
        wait, rise = entity.number("wait", LIFT_WAIT, 0.1, 10.0), entity.number("rise", low=1.0)
        return Device(LIFT, self._bounds(entity), seconds=seconds, wait=wait, rise=rise * self.scale)

    def _plat(self, entity: Entity) -> Device | None:
        raised = self._bounds(entity)
        travel = (raised.high[2] - raised.low[2]) / self.scale - entity.number("lip", QUAKE_LIFT_LIP)
        return quake_lift(raised, entity.number("height") or travel, entity.number("speed"), self.scale)

    def _target(self, entity: Entity) -> Entity | None:
        """Of several, Quake picks one by chance."""
        return next(iter(self.named.get(entity.word("target"), ())), None)

    def _on_floor(self, entity: Entity) -> FoundDevice:
        name, rules = entity.word("target"), self.placement.movement
        if not (target := self._target(entity)):
            cause = f"aims at {name[:60]!r}, which is no entity's targetname" if name else "has no target"
            raise entity.error(cause, "Give a device_target a targetname, and this entity that as its target")
        if entity.kind in OWN_DEVICES and len(namesakes := self.named[name]) > 1:  # as copying leaves them
            lines = " and ".join(str(each.place.line) for each in namesakes[:2])
            cause = f"aims at {name[:60]!r}, which is the targetname of the entities of lines {lines}"
            raise entity.error(cause, "Give each its own")
        start, end = self.placement.stand(entity), self.placement.stand(target)
        if entity.kind != "device_pad":
            device = Device(TELEPORT, trigger_at(start, rules), end, yaw=target.yaw)
            return FoundDevice(device, entity, target)
        arc = entity.number("arc", ARC, low=1.0) * self.scale
        return FoundDevice(pad_between(start, end, arc, rules), entity, target)

    def _trigger(self, entity: Entity) -> FoundDevice | None:
        """A pad or a teleporter of Quake's, whether it acts by itself or through another entity."""
        acts = entity.kind in ("trigger_push", "trigger_teleport")
        relay = None if acts else self._target(entity)
        actor = relay if relay and relay.kind in ("target_push", "target_teleporter") else entity
        target = self._target(actor)
        if actor.kind in ("trigger_push", "target_push"):
            bounds = self._bounds(entity)
            if target:
                middle = (Vec(*bounds.low) + bounds.high) * 0.5
                start = middle if actor is entity else actor.origin * self.scale
                flight = target.origin * self.scale - start
            else:
                flight = _thrown(actor) * self.scale
            terrain = self.placement.terrain
            return FoundDevice(quake_pad(bounds, flight, terrain), entity) if flight.z > 1.0 else None
        if not target or actor.kind not in ("trigger_teleport", "target_teleporter"):
            return None
        # In the first Quake, whose exits are of this class, that bit shuts out monsters.
        is_first_quake = target.kind == "info_teleport_destination"
        if actor is entity and entity.has_flag(_FOR_SPECTATORS) and not is_first_quake:
            return None
        feet = target.origin.raised(1.0 if is_first_quake else 1.0 - ORIGIN_HEIGHT)
        half_height = self.placement.movement.half_height
        end, floor = (feet * self.scale).raised(half_height), self.placement.footing(target)
        if floor and floor.z > end.z - half_height:  # else the exit is meant to be aloft
            end = floor
        return FoundDevice(Device(TELEPORT, self._bounds(entity), end, yaw=target.yaw), entity)


def _thrown(entity: Entity) -> Vec:
    """To the top of the flight, for a push that has a direction and a speed in place of a target."""
    if entity.word("angles"):
        pitch = -math.radians(entity.numbers("angles", 3)[0])
    else:
        pitch = math.pi / 2 if entity.number("angle") == _UP else 0.0
    speed = (entity.number("speed") or _PUSH_SPEED) * (10.0 if entity.kind == "trigger_push" else 1.0)
    speed = min(speed, _TOP_SPEED)
    seconds = max(speed * math.sin(pitch), 0.0) / _GRAVITY
    far = speed * math.cos(pitch) * seconds
    return Vec(far * math.cos(entity.yaw), far * math.sin(entity.yaw), _GRAVITY * seconds**2 / 2)
