"""Things that happened to a bot, or were announced to it, since its last percept. Players go by their ids."""

from typing import Literal

from msgspec import Struct

from fireteam.geometry.vec import Vec

FlagChange = Literal["taken", "dropped", "returned", "captured"]


class Event(Struct, frozen=True, gc=False):
    pass


class Spawned(Event, frozen=True):
    """The bot has a new body, and no orders."""


class Kill(Event, frozen=True):
    """Anybody's death, the bot's own included."""

    victim: int
    killer: int | None  # None for a fall that nobody caused
    cause: str  # a weapon, or "fall", "hazard", "telefrag", "suicide" or "mode"


class Damaged(Event, frozen=True):
    amount: int  # health lost
    attacker: int | None  # only if in view
    direction: Vec | None  # towards where it came from


class Hit(Event, frozen=True):
    """The bot hurt somebody."""

    victim: int
    amount: int


class PickedUp(Event, frozen=True):
    type: str
    spot: int | None  # None for a dropped weapon
    gone: bool  # false if the item stays for others


class FlagChanged(Event, frozen=True):
    side: str  # whose flag
    change: FlagChange


class PointTaken(Event, frozen=True):
    point: str
    side: str  # its new owner
