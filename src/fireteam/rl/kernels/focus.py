"""The few things, of all that a bot knows, that its observation describes and its actions refer to."""

import math
from typing import Annotated

import numpy as np

from fireteam.bots.kernels import tables as categories
from fireteam.bots.kernels.items import set_item
from fireteam.bots.kernels.search import search
from fireteam.bots.kernels.state import Found, ItemRecord, MindRecord, PointBeliefRecord
from fireteam.bots.kernels.tables import loaded, owned
from fireteam.common.kernel import routine
from fireteam.common.records import Record, Ref, Xyz, record
from fireteam.common.refs import array_at, copy_record, record_at
from fireteam.game.flat.records import MAX_POINTS, MAX_SPOTS
from fireteam.geometry.triples import length, load, sub
from fireteam.geometry.vec import Triple
from fireteam.physics.state import NOTHING
from fireteam.rl.layout import CATEGORIES, COMBOS, ENEMIES, MASK_SIZE, TEAMMATES, WEAPON_KINDS

ITEM_CATEGORIES = tuple(getattr(categories, name.upper()) for name in CATEGORIES)
KINDS = (1, 2, 0)  # WEAPON_KINDS, as the tables number them
_RETHINK = 1.0  # game seconds for which a choice of items holds, unless the bot takes or gives up one


@record
class Learner(Record):
    mind: Ref[MindRecord]
    found: Ref[Found]
    observation: Ref[np.float32]
    mask: Ref[np.int8]
    action: Ref[int]
    # Fixed for a match.
    centre: Xyz  # of the level
    reach: Xyz  # from there
    rank: float  # its number in its team, from 0 to 1
    seconds: float  # of the match
    rays: int
    combos: Annotated[list[int], len(COMBOS)]  # NOTHING for one that the game lacks
    # The positions that its mode has published, which stand in for points in a mode that has none.
    place_count: int
    places: Annotated[list[PointBeliefRecord], MAX_POINTS]
    # Its focus. Each list of players ends in NOTHING if there are too few.
    enemies: Annotated[list[int], ENEMIES]  # those in view first, then by distance
    teammates: Annotated[list[int], TEAMMATES]  # by distance
    projectile: int  # the nearest that is not its own
    open_point: int  # the nearest known one that is not ours
    weapons: Annotated[list[int], len(WEAPON_KINDS)]  # by kind, a bit for each loaded one
    items: Annotated[list[ItemRecord], len(CATEGORIES)]  # by category, the nearest useful one
    items_until: float
    items_version: int
    # Acting.
    allowed: Annotated[list[int], MASK_SIZE]  # as the mask was made, whatever has been done to that since
    legs_are_taken: bool
    roams: bool
    roam_to: Xyz


@routine
def count_points(learner: Learner, mind: MindRecord) -> int:
    return mind.point_count if mind.point_count else learner.place_count


@routine
def point_at(learner: Learner, mind: MindRecord, index: int) -> PointBeliefRecord:
    return mind.points[index] if mind.point_count else learner.places[index]


@routine
def update_focus(learner: Learner, mind: MindRecord) -> None:
    percept, tables = record_at(mind.percept), record_at(mind.tables)
    here = load(percept.me.look.position)
    _rank(mind, mind.recent & mind.enemies, mind.visible, here, learner.enemies)
    _rank(mind, mind.recent & ~mind.enemies, 0, here, learner.teammates)
    learner.projectile, least = NOTHING, math.inf
    for index in range(percept.projectile_count):
        distance = length(sub(load(percept.projectiles[index].position), here))
        if distance < least and not percept.projectiles[index].own:
            learner.projectile, least = index, distance
    learner.open_point, least = NOTHING, math.inf
    for index in range(count_points(learner, mind)):
        point = point_at(learner, mind, index)
        distance = length(sub(load(point.position), here))
        if distance < least and point.located and point.owner != mind.side:
            learner.open_point, least = index, distance
    if percept.time >= learner.items_until or mind.items.version != learner.items_version:
        learner.items_until, learner.items_version = percept.time + _RETHINK, mind.items.version
        _choose_items(learner, mind)
    options = loaded(tables, percept.me, owned(percept.me))
    for index, kind in enumerate(KINDS):
        learner.weapons[index] = 0
        for weapon in range(tables.weapon_count):
            if options >> 2 * weapon & 1 and tables.weapons[weapon].kind == kind:
                learner.weapons[index] |= 1 << weapon


@routine
def _rank(mind: MindRecord, players: int, first: int, here: Triple, ranked: list[int]) -> None:
    """The nearest of `players`, with those among `first` before the rest."""
    for place in range(len(ranked)):
        among = players & first if players & first else players
        ranked[place], least = NOTHING, math.inf
        for id in range(mind.player_count):
            distance = (
                length(sub(load(mind.contacts[id].look.position), here)) if among >> id & 1 else math.inf
            )
            if distance < least:
                ranked[place], least = id, distance
        if ranked[place] != NOTHING:
            players &= ~(1 << ranked[place])


@routine
def _choose_items(learner: Learner, mind: MindRecord) -> None:
    tables, found = record_at(mind.tables), record_at(learner.found)
    for index, category in enumerate(ITEM_CATEGORIES):
        types, item = 0, learner.items[index]
        for type in range(tables.type_count):
            types |= (tables.types[type].category == category) << type
        if not search(mind, found, types & mind.items.useful, 0, True, math.inf, 1):
            item.type = NOTHING
        elif found.items[0] >= MAX_SPOTS:
            copy_record(item, mind.items.loose[found.items[0] - MAX_SPOTS].item)
        else:
            spot = array_at(tables.spots)[found.items[0]]
            set_item(item, spot.type, found.items[0], load(spot.position))
