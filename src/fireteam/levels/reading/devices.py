"""Pads, teleporters and lifts as the formats of map describe them."""

import math

from fireteam.geometry.brushes import Box
from fireteam.geometry.vec import Vec
from fireteam.levels.terrain import Terrain
from fireteam.physics.movement import Movement
from fireteam.physics.stage import Device
from fireteam.physics.state import LIFT, PAD

QUAKE_LIFT_LIP = 8.0  # Quake units of a lift's height by which it does not sink, unless it says

_QUAKE_LIFT_SPEED = 200.0  # Quake units a second, unless it says
_QUAKE_LIFT_WAIT = 1.0  # seconds
_TRIGGER_RADIUS, _TRIGGER_HEIGHT = 40.0, 86.0  # units


def trigger_at(position: Vec, movement: Movement) -> Box:
    """Of a pad or a teleporter that is given as a place to stand."""
    feet, reach = position.raised(-movement.half_height), _TRIGGER_RADIUS
    return Box(feet - (reach, reach, 0.0), feet + Vec(reach, reach, _TRIGGER_HEIGHT))


def pad_between(start: Vec, end: Vec, arc: float, movement: Movement) -> Device:
    """The flight peaks `arc` above its higher end."""
    apex = max(start.z, end.z) + arc
    seconds = sum(math.sqrt(2 * (apex - z) / movement.gravity) for z in (start.z, end.z))
    return Device(PAD, trigger_at(start, movement), end, seconds)


def quake_pad(bounds: Box, flight: Vec, terrain: Terrain) -> Device:
    """`flight` leads up to the top. Quake pushes while a body touches the trigger, so it begins outside."""
    rules, entry = terrain.stage.movement, terrain.entry_of(bounds)
    heading, sizes = flight.raised(flight.z), (rules.radius, rules.radius, rules.half_height)
    share = min(
        ((high + size if way > 0.0 else low - size) - at) / way
        for low, high, size, at, way in zip(*bounds, sizes, entry, heading, strict=True)
        if way
    )
    flight += heading * max(share, 0.0)
    return Device(PAD, bounds, entry + flight, math.sqrt(2 * flight.z / rules.gravity))


def quake_lift(raised: Box, travel: float, speed: float, scale: float) -> Device | None:
    """A map holds it in its upper position. `travel` and `speed`, 0 for the usual, are in Quake's units."""
    if travel < 1.0:
        return None
    rise, seconds = travel * scale, travel / max(speed or _QUAKE_LIFT_SPEED, 1.0)
    bounds = Box(Vec(*raised.low).raised(-rise), Vec(*raised.high).raised(-rise))
    return Device(LIFT, bounds, seconds=seconds, wait=_QUAKE_LIFT_WAIT, rise=rise)
