"""Percepts and orders keep their meaning as records, and no number in a record can harm a world."""

import math

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fireteam as ft
from fireteam.common.records import bytes_of
from fireteam.game import events, orders
from fireteam.game.flat.names import Names
from fireteam.game.flat.reading import PerceptReader, read_orders
from fireteam.game.flat.records import MAX_EVENTS, MAX_ORDERS, TeamRecords
from fireteam.game.flat.writing import write_orders, write_percept
from fireteam.game.percept import Flag, LooseItem, Percept, Player, Point, Projectile, Self, Sound
from fireteam.game.settings import Settings
from fireteam.physics.movement import Link, LinkKind, Motion
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.arena.world import ArenaWorld

RULES = load_rules()[0]
numbers, yes = st.floats(-1e5, 1e5), st.booleans()
places, players, spots = st.builds(ft.Vec, numbers, numbers, numbers), st.integers(0, 3), st.integers(0, 9)
sides, weapons, items = (
    st.sampled_from(list(each)) for each in (("red", "blue"), RULES.weapons, RULES.items)
)
points, amounts = st.sampled_from(["A", "B"]), st.integers(0, 200)
look = players, sides, places, places, numbers, weapons, yes, yes


def few(strategy):
    return st.lists(strategy, max_size=3)


def maybe(strategy):
    return st.none() | strategy


ORDERS = st.one_of(
    st.builds(orders.Jump, yes),
    st.builds(orders.Dodge, places, yes),
    st.builds(orders.Face, maybe(players | places)),
    st.builds(orders.Shoot, maybe(players | places), yes, st.floats(0, 9)),
    st.builds(orders.Shoot, st.integers(0, 10**6), yes, st.just(0.0), st.just(True)),
    st.builds(orders.Switch, weapons),
    st.builds(orders.StartCombo, st.sampled_from(list(RULES.combos))),
    st.sampled_from([orders.Throw(), orders.Respawn()]),
)
MOVES = st.builds(
    orders.Move, few(st.builds(Link, st.sampled_from(LinkKind), places, places, places)).map(tuple)
)
EVENTS = st.one_of(
    st.just(events.Spawned()),
    st.builds(events.Kill, players, maybe(players), st.text(max_size=5)),
    st.builds(events.Damaged, amounts, maybe(players), maybe(places)),
    st.builds(events.Hit, players, amounts),
    st.builds(events.PickedUp, items, maybe(spots), yes),
    st.builds(events.FlagChanged, sides, st.sampled_from(["taken", "dropped", "returned", "captured"])),
    st.builds(events.PointTaken, points, sides),
)
STATES = st.sampled_from(["home", "taken", "dropped"])
PERCEPTS = st.builds(
    Percept,
    numbers,
    st.builds(
        Self,
        *(*look, amounts, amounts, amounts, yes, st.lists(weapons, unique=True).map(tuple)),
        st.fixed_dictionaries(dict.fromkeys(RULES.max_ammo, amounts)),
        *(maybe(st.just("speed")), numbers, st.sampled_from(Motion), players),
    ),
    few(st.builds(Player, *look)),
    few(st.builds(Projectile, amounts, weapons, yes, places, places, yes)),
    few(spots),
    few(spots),
    few(st.builds(LooseItem, amounts, items, places)),
    few(st.builds(Sound, st.sampled_from(["step", "pickup", "shot"]), places, maybe(players))),
    st.fixed_dictionaries(
        {
            side: st.builds(Flag, st.just(side), STATES, maybe(places), maybe(players), yes)
            for side in ("red", "blue")
        }
    ),
    st.fixed_dictionaries({"red": amounts, "blue": st.integers(-5, 5)}),
    few(EVENTS),
    st.fixed_dictionaries(
        {name: st.builds(Point, st.just(name), maybe(sides), maybe(places), yes, yes) for name in "AB"}
    ),
)


def through_a_record(percept):
    names, record = Names(RULES, ["red", "blue"] * 2, 10), TeamRecords([0]).percepts[0]
    write_percept(record, percept, names)
    return PerceptReader(record, names).read()


@given(PERCEPTS)
def test_a_percept_comes_back_as_it_was(percept):
    assert through_a_record(percept) == percept


@given(few(ORDERS), MOVES, few(ORDERS))
def test_orders_come_back_in_order(before, move, after):
    names, record = Names(RULES, ["red"], 0), TeamRecords([0]).orders[0]
    write_orders(record, [orders.Move(), *before, move, orders.Switch("spoon"), *after], names)
    assert read_orders(record, names) == [*before, move, *after]


@given(PERCEPTS, st.sampled_from([-2, 10, 10**9]))
def test_what_a_kernel_could_not_look_up_is_left_out(percept, wrong):
    me, here = percept.me, percept.me.position
    spoilt = msgspec.structs.replace(
        percept,
        players=[Player(wrong, "red", here, here, 0.0, me.weapon, False, False), *percept.players],
        projectiles=[*percept.projectiles, Projectile(1, "spoon", False, here, here, False)],
        stocked_spots=[wrong, *percept.stocked_spots],
        empty_spots=[*percept.empty_spots, wrong],
        loose_items=[LooseItem(1, "spoon", here), *percept.loose_items],
        events=[events.Kill(wrong, None, ""), events.PickedUp("minigun", wrong, True), *percept.events],
    )
    assert through_a_record(spoilt) == percept


@given(PERCEPTS)
def test_a_flood_of_events_does_not_hide_a_new_life(percept):
    told = through_a_record(
        msgspec.structs.replace(percept, events=[events.Spawned(), *[events.Hit(0, 1)] * 999])
    )
    assert len(told.events) == MAX_EVENTS and events.Spawned() in told.events


def test_a_game_too_large_for_the_records_is_refused():
    with pytest.raises(ft.InputError, match="65 players, and the limit is 64"):
        Names(RULES, ["red"] * 65, 0)


def test_the_arena_survives_any_bytes_as_orders():
    world, team = ArenaWorld(Settings().changed({"size": 2, "mode": "tdm"})), TeamRecords([0, 1, 2, 3])
    dice, words = np.random.default_rng(0), len(bytes_of(team.orders[0])) // 8
    pool = np.array([-(2**63), -2, -1, *range(9), 64, 2**40, 2**63 - 1])
    pool = np.concatenate([pool, np.array([math.nan, math.inf, 1e300, 100.0, -300.0]).view(np.int64)])
    for _ in range(400):
        for number, record in enumerate(team.orders):
            bytes_of(record)[:] = dice.choice(pool, words).tobytes()
            record.player, record.count = (
                dice.choice([number, number, -1, 64]),
                dice.choice([3, 99 * MAX_ORDERS]),
            )
        world.obey(team)
        world.advance()
        assert all(each.me.position.length < 1e5 for each in world.percepts().values())
    assert sum(tally.deaths for tally in world.tallies()) > 0  # some of it was obeyed
