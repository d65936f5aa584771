"""What a spectator sees: the whole truth, as far as the world knows it. Teams never get this."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from fireteam.game.events import FlagChange
from fireteam.game.percept import Flag, LooseItem, Player, Point, Self
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Motion


class Happening(Struct, frozen=True, gc=False):
    time: float  # game seconds, which may lie between ticks


class Fired(Happening, frozen=True):
    player: int
    shot: int  # counts the player's shots from 1; pellets and volleys are one shot
    weapon: str
    secondary: bool
    start: Vec
    end: Vec | None  # where an instant shot stopped; None for a projectile or a melee attack


class Hurt(Happening, frozen=True):
    victim: int
    attacker: int | None  # may be the victim
    shot: int | None  # the attacker's, where one is known to have done it
    cause: str  # as for `Kill`
    damage: float  # before armour, and whatever health the victim had left


class Died(Happening, frozen=True):
    victim: int
    killer: int | None
    cause: str
    position: Vec | None


class Took(Happening, frozen=True):
    player: int
    type: str
    spot: int | None


class FlagMoved(Happening, frozen=True):
    side: str  # whose flag
    change: FlagChange
    player: int | None  # None where the clock did it, or the world does not tell


class PointWon(Happening, frozen=True):
    point: str
    side: str
    player: int | None


class Announced(Happening, frozen=True):
    text: str  # the mode's


class Drawn(Struct, frozen=True, gc=False):
    """One of a mode's markers."""

    name: str
    kind: str  # "zone", "target" or "marker"
    position: Vec
    radius: float
    side: str | None
    label: str
    progress: float | None  # from 0 to 1
    player: int | None  # whom it follows


class Missile(Struct, frozen=True, gc=False):
    id: int
    owner: int | None
    weapon: str
    secondary: bool
    position: Vec
    velocity: Vec


class Overview(Struct, frozen=True, gc=False):
    """What a world cannot know of a player, such as a stranger's ammunition, is zero or empty."""

    time: float
    players: Sequence[Self]  # the living, whoever drives them
    missiles: Sequence[Missile]
    empty_spots: Sequence[int]  # item spots without their item
    loose_items: Sequence[LooseItem]
    flags: Mapping[str, Flag]
    points: Mapping[str, Point]
    scores: Mapping[str, int]
    happenings: Sequence[Happening]  # during the last step, in order
    markers: Sequence[Drawn] = ()
    published: Sequence[Mapping[str, object]] = ()  # by player; the same object until something changes
    player_scores: Sequence[int] = ()  # by player; empty while the mode has given none
    lifts: Sequence[float] = ()  # the height of each above its rest, in the level's order; empty if unknown
    pitches: Mapping[int, float] = {}  # by player, of those who do not look level


def seen_from_outside(player: Player, on_ground: bool, weapons: tuple[str, ...] = ()) -> Self:
    """For an overview that does not know the player's vitals."""
    vitals: dict[str, Any] = dict(health=0, armor=0, adrenaline=0, ammo={}, combo=None, powerup_seconds=0.0)
    known: dict[str, Any] = asdict(player) | {"on_ground": on_ground, "weapons": weapons}
    return Self(**known, **vitals, motion=Motion.IDLE, links_done=0)
