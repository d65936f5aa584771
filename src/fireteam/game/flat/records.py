"""The records. They mirror `game.percept`, `game.events` and `game.orders`, and hold nothing but numbers.

A word, such as a side or a weapon, is its number in the match's `Names`. Where an object has None, a number
is NOTHING, and a position is marked as not `located`. A list has a count, and what lies past that is stale.
"""

from collections.abc import Sequence
from typing import Annotated

from fireteam.common.records import Record, Xyz, allocate, record, share
from fireteam.game.published import UNPUBLISHED
from fireteam.physics.state import MAX_BODIES, MAX_LEGS, Leg

MAX_PLAYERS = MAX_BODIES
MAX_WEAPONS = 16
MAX_AMMO_KINDS = 16
MAX_SPOTS = 1024
MAX_POINTS = 16
# Of these, a percept holds the first so many.
MAX_SEEN_PROJECTILES = 32
MAX_SEEN_LOOSE = 64
MAX_SOUNDS = 3 * MAX_PLAYERS
MAX_EVENTS = 256  # and the last
MAX_ORDERS = 32  # from one bot in one tick

HOME, TAKEN, DROPPED = range(3)  # states of a flag
FLAG_TAKEN = 0  # the first of a flag's changes
SPAWNED, KILL, DAMAGED, HIT, PICKED_UP, FLAG_CHANGED, POINT_TAKEN = range(7)  # kinds of event
MOVE, JUMP, DODGE, RESPAWN, FACE, SHOOT, SWITCH, THROW, START_COMBO, STEER = range(10)  # kinds of order
# Kinds of target. A Turn is a FACE that is AT_ANGLES, with yaw, pitch and 0 as its point. A Fire is a SHOOT
# that is ALONG_VIEW.
NOWHERE, AT_PLAYER, AT_POINT, AT_PROJECTILE, AT_ANGLES, ALONG_VIEW = range(6)


@record
class PlayerRecord(Record):
    id: int
    side: int
    position: Xyz
    velocity: Xyz
    yaw: float
    weapon: int
    firing: bool
    has_flag: bool


@record
class SelfRecord(Record):
    look: PlayerRecord
    health: int
    armor: int
    adrenaline: int
    on_ground: bool
    combo: int
    powerup_seconds: float
    motion: int
    links_done: int
    weapons: Annotated[list[int], MAX_WEAPONS]  # in the order of getting them, and then NOTHING
    ammo: Annotated[list[int], MAX_AMMO_KINDS]


@record
class ProjectileRecord(Record):
    id: int
    weapon: int
    secondary: bool
    own: bool
    position: Xyz
    velocity: Xyz


@record
class LooseRecord(Record):
    id: int
    type: int
    position: Xyz


@record
class SoundRecord(Record):
    noise: int  # as `game.senses` has them
    player: int
    position: Xyz


@record
class FlagRecord(Record):
    state: int
    holder: int
    visible: bool
    located: bool
    position: Xyz


@record
class PointRecord(Record):
    owner: int
    visible: bool
    resting: bool
    located: bool
    position: Xyz


@record
class ScoreRecord(Record):
    side: int
    score: int


@record
class EventRecord(Record):
    kind: int
    subject: int  # the victim, the item's spot, the flag's side or the point
    by: int  # the killer, the attacker or the point's new side
    what: int  # the cause, the amount, the item's type or the flag's change
    mark: bool  # the item is gone, or the direction is known
    direction: Xyz


@record
class PerceptRecord(Record):
    player: int  # whose it is
    alive: bool  # if not, the rest is as on the bot's last tick
    time: float
    me: SelfRecord
    player_count: int
    projectile_count: int
    stocked_count: int
    empty_count: int
    loose_count: int
    sound_count: int
    flag_count: int
    point_count: int
    score_count: int
    event_count: int
    flags: Annotated[list[FlagRecord], 2]  # by side
    points: Annotated[list[PointRecord], MAX_POINTS]
    scores: Annotated[list[ScoreRecord], MAX_PLAYERS]
    players: Annotated[list[PlayerRecord], MAX_PLAYERS]
    projectiles: Annotated[list[ProjectileRecord], MAX_SEEN_PROJECTILES]
    loose: Annotated[list[LooseRecord], MAX_SEEN_LOOSE]
    sounds: Annotated[list[SoundRecord], MAX_SOUNDS]
    stocked: Annotated[list[int], MAX_SPOTS]
    empty: Annotated[list[int], MAX_SPOTS]
    events: Annotated[list[EventRecord], MAX_EVENTS]


@record
class Target(Record):
    kind: int
    id: int
    point: Xyz


@record
class OrderRecord(Record):
    kind: int
    name: int  # of a weapon or a combo
    second: bool  # a second jump, or the secondary mode
    charge: float
    target: Target  # the point of a DODGE or a STEER is its direction


@record
class OrdersRecord(Record):
    """One bot's, on one tick, in the order given. At most one is a move."""

    player: int
    count: int
    leg_count: int  # of the move
    legs: Annotated[list[Leg], MAX_LEGS]
    orders: Annotated[list[OrderRecord], MAX_ORDERS]


class TeamRecords:
    """A percept and orders for each of a team's bots. The team owns them, and lends them to the world."""

    def __init__(self, players: Sequence[int]) -> None:
        self.players = tuple(players)
        # What the mode has told each bot. A world replaces the tuple when there is news, and only then.
        self.published = (UNPUBLISHED,) * len(players)
        percepts, orders = allocate(PerceptRecord, len(players)), allocate(OrdersRecord, len(players))
        self.percepts, self.orders = list(percepts), list(orders)
        self.shared_percepts, self.shared_orders = share(percepts), share(orders)  # for kernels
        for player, percept, given in zip(players, self.percepts, self.orders, strict=True):
            percept.player = given.player = player
