"""The memory of one bot, and the news that its team shares. A set of players has a bit for each id."""

import math
from typing import Annotated

from fireteam.bots.kernels.tables import Tables
from fireteam.common.records import Record, Ref, Xyz, record
from fireteam.game.flat.names import MAX_ITEM_TYPES
from fireteam.game.flat.records import (
    MAX_PLAYERS,
    MAX_POINTS,
    MAX_SEEN_LOOSE,
    MAX_SPOTS,
    FlagRecord,
    OrderRecord,
    OrdersRecord,
    PerceptRecord,
    PlayerRecord,
    Target,
)
from fireteam.levels.routes import RoutesRecord
from fireteam.physics.state import MAX_LEGS, Leg

NEVER = -math.inf
RECENT = 7.0  # seconds for which a player's last known position is worth acting on
OFF_GRAPH = -1  # in place of a link's number

MAX_LOOSE = 2 * MAX_SEEN_LOOSE  # remembered at once
MAX_TABOOS = 16  # the newest
MAX_ONCE = 24  # orders that happen once, in one tick; the legs and hands need room for theirs
MAX_TAKEN = 128  # reports of taken items that wait to be sent or heard

POSITION, ENEMIES, FLAGS, ITEMS, POINTS = 1, 2, 4, 8, 16  # the automatic reports, as bits
EVERYTHING = POSITION | ENEMIES | FLAGS | ITEMS | POINTS


@record
class ContactRecord(Record):
    look: PlayerRecord  # with the latest position, which may have come from a sound
    known_at: float
    visible: bool


@record
class FlagBeliefRecord(Record):
    state: int
    since: float
    known_at: float
    holder: int
    visible: bool
    located: bool
    position: Xyz
    base: Xyz
    missed: bool  # it should be in view, and is not


@record
class PointBeliefRecord(Record):
    owner: int
    since: float
    visible: bool
    resting: bool
    located: bool
    position: Xyz


@record
class ItemRecord(Record):
    type: int  # NOTHING for no item
    spot: int
    position: Xyz


@record
class LooseMemory(Record):
    item: ItemRecord
    id: int
    forget_at: float


@record
class SpotMemory(Record):
    returns_at: float
    shunned_until: float


@record
class Taken(Record):
    sender: int
    spot: int
    returns_at: float


@record
class TakenList(Record):
    count: int
    reports: Annotated[list[Taken], MAX_TAKEN]


@record
class ItemsRecord(Record):
    version: int  # goes up when earlier choices of item may no longer hold
    errand: ItemRecord  # that the bot is going for
    errand_at: float  # when it was last still on its way
    weapons_stay: bool
    owned_once: int  # types that do not stack, taken in this life
    useful: int  # types that would add something
    gains: Annotated[list[float], MAX_ITEM_TYPES]  # points, or else a share of 1
    spots: Ref[SpotMemory]
    loose_count: int
    loose: Annotated[list[LooseMemory], MAX_LOOSE]


@record
class Course(Record):
    """The links of one move order."""

    count: int
    complete: bool  # it leads all the way
    numbers: Annotated[list[int], MAX_LEGS]  # in the graph
    legs: Annotated[list[Leg], MAX_LEGS]


@record
class TabooPlace(Record):
    place: Xyz
    until: float


@record
class NavigatorRecord(Record):
    routes: Ref[RoutesRecord]
    has_target: bool
    target: Xyz
    goal: int  # the target's node
    goal_floor: Xyz
    link: int  # which of the course's is under way
    number: int  # of that link in the graph
    replan: bool
    escaping: bool
    tack: float  # the side of the last zigzag
    shaken_at: float
    dodged_at: float
    wish: Xyz  # the direction that the bot steers in, instead of having a target; or zero
    wish_sent: Xyz  # that of the standing order
    # For this tick alone.
    weaves: bool
    threat: Xyz
    swerves: bool
    swerve: Xyz
    shortcut: int  # a link whose end the next order makes straight for
    # Noticing that it is stuck.
    place: Xyz
    moved_at: float
    least_to_go: float
    gained_at: float
    leap_place: Xyz  # as `place`, but leaving the ground does not renew it
    leap_moved_at: float
    alarms: int  # in one place
    was_stuck: bool  # until the bot has been told
    ban_ends: float  # when the first of the links that it has given up gets another chance
    taboo_count: int  # so far
    course: Course  # the standing order
    taboos: Annotated[list[TabooPlace], MAX_TABOOS]


@record
class GunnerRecord(Record):
    target: Target
    secondary: int  # NOTHING leaves the mode to the chooser
    charge: float
    weapon: int  # the author's own choice
    facing: Target
    glance: Xyz
    glance_until: float
    seen_at: float
    # Choosing a weapon.
    has_own_chooser: bool  # which Python must ask; else it goes by the usual preferences
    favoured: int  # weapons to which those are held, if any is loaded
    chosen_at: float
    distance: float  # of the last choice
    options: int  # the choices that were loaded then
    choice: int  # from Python
    # The standing orders.
    shooting: OrderRecord
    faced: Target
    asked_for: int


@record
class Sighting(Record):
    sender: int
    time: float
    look: PlayerRecord


@record
class FlagReport(Record):
    sender: int
    side: int
    time: float
    flag: FlagRecord


@record
class News(Record):
    """The automatic reports of one tick."""

    tick: int
    players: int  # of whom there is a sighting; a teammate's is its own
    points: int  # a bit for each that was found
    flag_count: int
    sightings: Annotated[list[Sighting], MAX_PLAYERS]
    point_places: Annotated[list[PointBeliefRecord], MAX_POINTS]
    flags: Annotated[list[FlagReport], 2 * MAX_PLAYERS]
    taken: TakenList


@record
class RadioRecord(Record):
    tick: int  # counts from 1
    news: Annotated[list[News], 2]  # this tick's and the last's, by turns


@record
class MindRecord(Record):
    id: int
    side: int
    player_count: int
    percept: Ref[PerceptRecord]
    orders: Ref[OrdersRecord]
    tables: Ref[Tables]
    radio: Ref[RadioRecord]
    tick: int  # of the radio, on which it last listened
    stage: int  # of giving this tick's orders
    event_kinds: int  # a bit for each kind among this tick's
    # Sets of players.
    enemies: int
    recent: int  # seen, heard or reported lately
    visible: int
    # The automatic reports.
    always_reports: bool  # for a bot with no code to ask for that
    tells_of_points: bool
    to_report: int  # on this tick
    points_found: int  # on this tick
    flag_count: int
    flags: Annotated[list[FlagBeliefRecord], 2]
    point_count: int
    once_count: int
    navigator: NavigatorRecord
    gunner: GunnerRecord
    items: ItemsRecord
    points: Annotated[list[PointBeliefRecord], MAX_POINTS]
    contacts: Annotated[list[ContactRecord], MAX_PLAYERS]
    once: Annotated[list[OrderRecord], MAX_ONCE]
    picked_up: TakenList  # on this tick
    heard_taken: TakenList  # while it was dead, too


@record
class Found(Record):
    """The answer to a search for items, the nearest first."""

    distances: Annotated[list[float], MAX_SPOTS + MAX_LOOSE]
    items: Annotated[list[int], MAX_SPOTS + MAX_LOOSE]  # a spot, or MAX_SPOTS more than a loose item's index
