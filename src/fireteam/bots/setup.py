"""Fill the records that the kernels start from."""

import functools
import math
import typing

import numpy as np

from fireteam.bots.combat.weapons import USUAL_PREFERENCES
from fireteam.bots.kernels.hands import reset_gunner
from fireteam.bots.kernels.navigation import reset_navigator
from fireteam.bots.kernels.state import NEVER, MindRecord
from fireteam.bots.kernels.tables import SpotRecord, Tables
from fireteam.bots.memory.level_tables import PARTS, LevelTables
from fireteam.common.records import allocate, copy_fields, refer, share
from fireteam.game.flat.names import Names
from fireteam.game.flat.records import MAX_WEAPONS
from fireteam.game.rules import Category, FireMode, Rules
from fireteam.game.sides import SIDES
from fireteam.game.world import Briefing, Seat
from fireteam.physics.state import NOTHING

WEAPON_KINDS = typing.get_args(FireMode.__annotations__["kind"])


def start_mind(mind: MindRecord, seat: Seat, briefing: Briefing, names: Names) -> None:
    settings, _, level, roster = briefing
    mind.id, mind.side, mind.player_count = seat.id, names.sides.number(seat.side), len(roster)
    mind.enemies = sum(1 << each.id for each in roster if each.side != seat.side)
    mind.tells_of_points = not settings.points_known
    for each in roster:
        contact = mind.contacts[each.id]
        contact.known_at = NEVER
        contact.look.weapon, contact.look.side = NOTHING, names.sides.number(each.side)
    if settings.traits.objectives == "flags":
        mind.flag_count = len(SIDES)
        for flag, side in zip(mind.flags, SIDES, strict=True):
            flag.located, flag.holder = True, NOTHING
            flag.position[:] = flag.base[:] = level.bases[side]
    share(mind)[0]["points"]["owner"] = NOTHING  # type: ignore[index]
    mind.items.errand.type, mind.items.weapons_stay = NOTHING, settings.weapons_stay
    mind.navigator.shaken_at = mind.navigator.dodged_at = NEVER
    reset_navigator(mind.navigator)
    reset_gunner(mind.gunner)


@functools.lru_cache(maxsize=32)
def compile_tables(source: LevelTables) -> tuple[Tables, object]:
    """Also the arrays that they refer to, which must be kept with them."""
    tables, level = allocate(Tables)[0], source.level
    tables.speed = source.speed
    _write_rules(tables, source.rules)
    parts = np.zeros(len(level.graph.nodes), np.int64)
    for number, part in enumerate(PARTS):
        parts[list(source.nodes_of_part[part])] |= 1 << number
    spots = np.zeros(len(level.spots), SpotRecord)
    distances = np.full((len(parts), len(spots)), math.inf, np.float32)
    for item, node in zip(source.items, level.spot_nodes, strict=True):
        spots[item.spot] = source.type_numbers[item.type], parts[node], item.position
        if source.is_safe[node]:  # or else the bot could not leave again
            distances[:, item.spot] = source.routes.distances_to(node)
    nearest = distances.argsort(axis=1, kind="stable")
    arrays = {
        "ground": level._ground,
        "is_safe": np.array(source.is_safe, bool),
        "node_parts": parts,
        "spots": spots,
        "prize_spots": np.array(
            [each.spot for each in source.items if each.type in source.rules.prizes], np.int64
        ),
        "nearest_spots": nearest.astype(np.int16),
        "spot_distances": np.take_along_axis(distances, nearest, axis=1),
    }
    for name, array in arrays.items():
        refer(getattr(tables, name), array)
    return tables, (source, arrays)


def _write_rules(tables: Tables, rules: Rules) -> None:
    weapons, kinds = list(rules.weapons), list(rules.max_ammo)
    copy_fields(rules.movement, tables.body)
    for name in ("hearing_range", "start_health", "max_health", "max_armor", "max_adrenaline"):
        setattr(tables, name, getattr(rules, name))
    tables.dodge_distance, tables.weapon_count = rules.movement.dodge_distance, len(weapons)
    for slot, weapon in zip(tables.weapons, rules.weapons.values(), strict=False):
        slot.kind, slot.mode_count = WEAPON_KINDS.index(weapon.modes[0].kind), len(weapon.modes)
        for index, mode in enumerate(weapon.modes):
            slot.ammo[index] = kinds.index(mode.ammo) if mode.ammo else 0
            slot.cost[index], slot.splash[index] = mode.ammo_cost, mode.splash
    for number, kind in enumerate(kinds):
        tables.max_ammo[number] = rules.max_ammo[kind]
        tables.ammo_users[number] = sum(1 << weapons.index(user) for user in rules.weapons_for_ammo[kind])
    for ranking, (far, choices, worths) in zip(
        tables.preferences, USUAL_PREFERENCES._rank(rules), strict=True
    ):
        ranking.far, ranking.count = far, len(choices)
        ranking.choices[: len(choices)], ranking.worths[: len(choices)] = choices, worths
    tables.type_count = len(rules.items)
    for row, (name, item) in zip(tables.types, rules.items.items(), strict=False):
        row.category = typing.get_args(Category).index(item.category)
        row.amount, row.cap, row.stacks, row.respawn = item.amount, item.cap, item.stacks, item.respawn
        row.weapon = weapons.index(name) if name in weapons else MAX_WEAPONS
        row.ammo_count, row.ammo[: len(item.ammo)] = len(item.ammo), [kinds.index(kind) for kind in item.ammo]
