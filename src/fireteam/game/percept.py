"""What a bot gets to know on one tick: only what a player in its place could."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from fireteam.game.events import Event
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Motion

FlagState = Literal["home", "taken", "dropped"]


class Fact(Struct, frozen=True, gc=False):
    pass


class Player(Fact, frozen=True):
    """What shows of a player to anybody who looks."""

    id: int
    side: str
    position: Vec
    velocity: Vec
    yaw: float  # radians, from +x towards +y
    weapon: str
    firing: bool
    has_flag: bool


class Self(Player, frozen=True):
    health: int
    armor: int
    adrenaline: int
    on_ground: bool
    weapons: tuple[str, ...]
    ammo: Mapping[str, int]  # by kind of ammunition
    combo: str | None
    powerup_seconds: float  # the time left of its power-up
    motion: Motion
    links_done: int  # how many links of the current move order it has crossed


class Projectile(Fact, frozen=True):
    id: int
    weapon: str
    secondary: bool
    position: Vec
    velocity: Vec
    own: bool  # the bot fired it


class LooseItem(Fact, frozen=True):
    """An item that lies at no spot, such as a dropped weapon."""

    id: int
    type: str
    position: Vec


class Sound(Fact, frozen=True):
    kind: Literal["shot", "pickup", "step"]
    position: Vec
    player: int | None  # who made it, where the world tells


class Flag(Fact, frozen=True):
    side: str
    state: FlagState
    position: Vec | None  # known at home, and while the flag is in view
    holder: int | None  # known while the holder is in view
    visible: bool


class Point(Fact, frozen=True):
    """A point of Domination. Everybody is told who owns it, as a player is by the display."""

    name: str
    owner: str | None
    position: Vec | None  # known in view, and always if the level holds it
    visible: bool
    resting: bool = False  # out of play after a score, in Double Domination


class Percept(Fact, frozen=True):
    """What a bot sees, hears and feels on one tick. Ticks may be uneven, and a dead bot gets none."""

    time: float  # game seconds since the match began
    me: Self
    players: Sequence[Player]  # in view, of any side
    projectiles: Sequence[Projectile]
    stocked_spots: Sequence[int]  # the item spots in view that have their item
    empty_spots: Sequence[int]  # the item spots in view that do not
    loose_items: Sequence[LooseItem]
    sounds: Sequence[Sound]
    flags: Mapping[str, Flag]  # by side
    scores: Mapping[str, int]
    events: Sequence[Event]
    points: Mapping[str, Point] = {}  # by name
