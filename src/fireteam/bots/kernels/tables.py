"""What a team's kernels look up about the rules and the level. Nothing here changes during a match."""

from typing import Annotated

import numpy as np

from fireteam.common.kernel import routine
from fireteam.common.records import Record, Ref, Xyz, record
from fireteam.game.flat.names import MAX_ITEM_TYPES
from fireteam.game.flat.records import MAX_AMMO_KINDS, MAX_WEAPONS, SelfRecord
from fireteam.levels.ground import Ground
from fireteam.physics.state import NOTHING, MovementRecord

WEAPON, AMMO, HEALTH, ARMOR, POWERUP, ADRENALINE = range(6)  # categories of item
RANGES = 5  # of the usual weapon preferences


@record
class WeaponRecord(Record):
    kind: int  # of its first mode
    mode_count: int
    ammo: Annotated[list[int], 2]  # by mode
    cost: Annotated[list[int], 2]
    splash: Annotated[list[float], 2]


@record
class ItemTypeRecord(Record):
    category: int
    amount: float
    cap: float
    stacks: bool
    respawn: float
    weapon: int  # that it is
    ammo_count: int
    ammo: Annotated[list[int], MAX_AMMO_KINDS]  # the kinds that it gives


@record
class SpotRecord(Record):
    type: int
    parts: int  # a bit for each part of the map that it lies in
    position: Xyz


@record
class Ranking(Record):
    """The choices of weapon for one range, the best first. Weapon w's modes are the choices 2w and 2w + 1."""

    far: float
    count: int
    choices: Annotated[list[int], 2 * MAX_WEAPONS]
    worths: Annotated[list[float], 2 * MAX_WEAPONS]


@record
class Tables(Record):
    body: MovementRecord
    speed: float  # at the team's skill
    dodge_distance: float
    hearing_range: float
    start_health: int
    max_health: int
    max_armor: int
    max_adrenaline: int
    weapon_count: int
    weapons: Annotated[list[WeaponRecord], MAX_WEAPONS]
    max_ammo: Annotated[list[int], MAX_AMMO_KINDS]
    ammo_users: Annotated[list[int], MAX_AMMO_KINDS]  # a bit for each weapon
    preferences: Annotated[list[Ranking], RANGES]
    type_count: int
    types: Annotated[list[ItemTypeRecord], MAX_ITEM_TYPES]
    ground: Ref[Ground]
    is_safe: Ref[bool]  # by node: a route leads from it to a spawn
    node_parts: Ref[int]
    spots: Ref[SpotRecord]
    prize_spots: Ref[int]  # those worth listening for
    # For each node: the spots, nearest first, and how far each is. Those out of reach are infinitely far.
    nearest_spots: Ref[np.int16]
    spot_distances: Ref[np.float32]


@routine
def owned(me: SelfRecord) -> int:
    """A bit for each weapon."""
    found = 0
    for slot in range(MAX_WEAPONS):
        if me.weapons[slot] == NOTHING:
            break
        found |= 1 << me.weapons[slot]
    return found


@routine
def loaded(tables: Tables, me: SelfRecord, weapons: int) -> int:
    """A bit for each choice among `weapons` for which the bot has the ammunition."""
    found = 0
    for number in range(tables.weapon_count):
        weapon = tables.weapons[number]
        for mode in range(weapon.mode_count if weapons >> number & 1 else 0):
            if weapon.cost[mode] == 0 or me.ammo[weapon.ammo[mode]] >= weapon.cost[mode]:
                found |= 1 << (2 * number + mode)
    return found
