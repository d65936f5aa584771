"""A game's rules of movement, and the ways in which a body can get from one place to another."""

import enum
from typing import NamedTuple

import msgspec

from fireteam.geometry.vec import Vec


class Movement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Lengths are in the game's own unit and times in game seconds. A position is the body's centre."""

    radius: float
    half_height: float
    eye_height: float  # above the position
    run_speed: float
    acceleration: float
    friction: float  # per second
    gravity: float
    terminal_speed: float
    air_control: float  # share of the acceleration, 0 to 1
    step_height: float
    floor_normal: float  # least upward part of a walkable surface's normal, 0 to 1
    jump_speed: float
    safe_fall_speed: float  # a faster landing hurts
    double_jump_speed: float = 0.0  # 0 where the game has no double jump
    double_jump_window: float = 0.0  # greatest vertical speed at which it can be made
    dodge_speed: float = 0.0  # 0 where the game has no dodge
    dodge_lift: float = 0.0  # upward speed
    dodge_interval: float = 0.0
    wall_dodge_reach: float = 0.0

    @property
    def dodge_distance(self) -> float:
        """How far a dodge carries on flat ground."""
        return self.dodge_speed * 2 * self.dodge_lift / self.gravity


class LinkKind(enum.IntEnum):
    WALK = 0
    DROP = 1  # off a ledge
    JUMP = 2
    DOUBLE_JUMP = 3
    LIFT = 4
    PAD = 5
    TELEPORT = 6


class Link(NamedTuple):
    """One directed stretch of a route. `via` is the take-off point, or the device to step on."""

    kind: LinkKind
    start: Vec
    end: Vec
    via: Vec


class Motion(enum.IntEnum):
    """How the current move order is going."""

    IDLE = 0
    MOVING = 1
    WAITING = 2  # for a lift, or on one
    ARRIVED = 3
    FAILED = 4
