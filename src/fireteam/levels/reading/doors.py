"""Quake's doors count as open, except those that a map's author meant to be stood on."""

from typing import NamedTuple, Protocol

from fireteam.geometry.brushes import Box
from fireteam.geometry.vec import Vec
from fireteam.levels.reading.devices import QUAKE_LIFT_LIP, quake_lift
from fireteam.physics.stage import Device

DOOR = "func_door"

# In Quake's units.
_NARROWEST = 32.0  # of a platform
_STEP = 18.0
_SPEED = 100.0  # a second, unless it says
_UP, _DOWN = -1.0, -2.0  # as an `angle`
_STARTS_OPEN = 1  # a bit of `spawnflags`


class _Entity(Protocol):
    @property
    def keys(self) -> dict[str, str]: ...
    def number(self, key: str, default: float = ...) -> float: ...
    def has_flag(self, bit: int) -> bool: ...


class Role(NamedTuple):
    is_floor: bool = False
    lift: Device | None = None


def role_of(door: _Entity, bounds: Box, scale: float) -> Role:
    """A slab that rises is a lift. One that stays shut until somebody opens it on purpose is a floor."""
    low, high = Vec(*bounds.low), Vec(*bounds.high)
    width, depth, height = (high - low) * (1.0 / scale)
    if min(width, depth) < max(_NARROWEST, 2 * height):
        return Role()
    angle, starts_open = door.number("angle"), door.has_flag(_STARTS_OPEN)
    travel = height - door.number("lip", QUAKE_LIFT_LIP)
    if angle == (_DOWN if starts_open else _UP) and travel > _STEP:
        rise = 0.0 if starts_open else travel * scale
        raised = Box(low.raised(rise), high.raised(rise))
        return Role(lift=quake_lift(raised, travel, door.number("speed") or _SPEED, scale))
    return Role(is_floor=not starts_open and bool(door.keys.get("targetname") or door.number("health")))
