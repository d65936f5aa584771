"""What a bot can tell its body to do. An order checks itself when it is made.

Three pairs stand until one of the same pair replaces them or the bot dies: Move and Steer, Face and Turn,
Shoot and Fire. The others happen once and leave standing orders alone.
"""

import math
from typing import Any

from msgspec import Struct

from fireteam.geometry.places import FAR, as_number, as_point
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Link, LinkKind
from fireteam.physics.state import MAX_LEGS

_ORIGIN = (0.0, 0.0, 0.0)


class Order(Struct, frozen=True, gc=False):
    pass


class Move(Order, frozen=True):
    """Legs: follow these links, then stand. With none, stop."""

    links: tuple[Link, ...] = ()

    def __post_init__(self) -> None:
        _check_type(self.links, tuple, "links")
        if len(self.links) > MAX_LEGS:
            raise ValueError(f"a move holds at most {MAX_LEGS} links, not {len(self.links)}")
        for link in self.links:
            if type(link) is not Link or type(link[0]) is not LinkKind:
                raise TypeError(f"a move is made of links, not of {link!r}")
            start, end, via = link[1], link[2], link[3]
            if not (
                type(start) is type(end) is type(via) is Vec
                and math.dist(start, _ORIGIN) + math.dist(end, _ORIGIN) + math.dist(via, _ORIGIN) < FAR
            ):
                for point in (start, end, via):
                    _check_point(point)


class Steer(Order, frozen=True):
    """Legs: run this way, whatever lies ahead. A horizontal length under 1 is a share of the full speed."""

    direction: Vec

    def __post_init__(self) -> None:
        _check_point(self.direction)


class Jump(Order, frozen=True):
    """Legs."""

    double: bool = False

    def __post_init__(self) -> None:
        _check_type(self.double, bool, "double")


class Dodge(Order, frozen=True):
    """Legs."""

    direction: Vec
    double: bool = False

    def __post_init__(self) -> None:
        _check_point(self.direction)
        _check_type(self.double, bool, "double")


class Respawn(Order, frozen=True):
    """Legs: give up this life."""


class Face(Order, frozen=True):
    """Hands: look at a player or a point while not shooting. With None, look where the legs go."""

    target: int | Vec | None = None

    def __post_init__(self) -> None:
        _check_target(self.target)


class Turn(Order, frozen=True):
    """Hands: look along these angles, in radians, while not shooting. A positive pitch looks up."""

    yaw: float
    pitch: float = 0.0

    def __post_init__(self) -> None:
        check_angles(self.yaw, self.pitch)


class Shoot(Order, frozen=True):
    """Hands: fire at a player whenever it is in view, or at a point. With None, cease fire."""

    target: int | Vec | None = None
    secondary: bool = False
    charge: float = 0.0  # seconds to hold each shot, for a mode that gains by it
    at_projectile: bool = False  # `target` is a projectile's id

    def __post_init__(self) -> None:
        _check_target(self.target)
        _check_type(self.secondary, bool, "secondary")
        _check_type(self.at_projectile, bool, "at_projectile")
        _check_charge(self.charge)


class Fire(Order, frozen=True):
    """Hands: fire along the view. While a Face holds that on something, this is a Shoot at it."""

    secondary: bool = False
    charge: float = 0.0

    def __post_init__(self) -> None:
        _check_type(self.secondary, bool, "secondary")
        _check_charge(self.charge)


class Switch(Order, frozen=True):
    """Hands. A weapon that the bot does not own is ignored."""

    weapon: str

    def __post_init__(self) -> None:
        _check_type(self.weapon, str, "weapon")


class Throw(Order, frozen=True):
    """Hands: toss the weapon in hand."""


class StartCombo(Order, frozen=True):
    """Hands. Ignored without full adrenaline."""

    combo: str

    def __post_init__(self) -> None:
        _check_type(self.combo, str, "combo")


class Say(Order, frozen=True):
    """Radio. It never reaches a world: the match hands it to teammates on the next tick."""

    message: Any
    to: int | None = None  # a teammate, or all of them

    def __post_init__(self) -> None:
        if self.to is not None:
            _check_type(self.to, int, "to")


def check_angles(yaw: float, pitch: float) -> None:
    if not abs(as_number(yaw, "yaw")) < FAR:
        raise ValueError(f"yaw must be a finite number of radians, not {yaw!r}")
    if not abs(as_number(pitch, "pitch")) <= math.pi / 2:
        raise ValueError(f"pitch must be in radians, from -pi/2 to pi/2, not {pitch!r}")


def _check_charge(charge: float) -> None:
    if not 0.0 <= as_number(charge, "charge") < FAR:
        raise ValueError(f"charge must be a number of seconds, not {charge!r}")


def _check_point(point: Vec) -> None:
    if type(point) is not Vec:
        raise TypeError(f"expected a Vec, not {point!r}")
    as_point(point)


def _check_target(target: int | Vec | None) -> None:
    if target is not None and type(target) is not int:
        _check_point(target)  # type: ignore[arg-type]


def _check_type(value: object, kind: type, what: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{what} must be of type {kind.__name__}, not {value!r}")
