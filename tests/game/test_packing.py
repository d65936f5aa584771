"""Records as bytes for another process."""

import math
import struct

from hypothesis import given
from hypothesis import strategies as st
from support.map_making import RULES

from fireteam.common.records import bytes_of
from fireteam.game import orders
from fireteam.game.flat import records
from fireteam.game.flat.names import Names
from fireteam.game.flat.packing import Packer, mend_orders
from fireteam.game.flat.reading import PerceptReader, read_orders
from fireteam.game.flat.records import OrdersRecord, PerceptRecord, TeamRecords
from fireteam.game.flat.writing import write_orders
from fireteam.geometry.vec import Vec
from fireteam.match.match import Match

NAMES = Names(RULES, ["red", "blue"], 0)


def test_a_percept_arrives_whole_and_without_what_lies_past_its_counts():
    with Match("stock", "stock", {"minutes": 0.5}) as match:
        ours = match.sides["red"].records
        theirs = TeamRecords(ours.players)
        sender, receiver = (Packer(each.shared_percepts, PerceptRecord) for each in (ours, theirs))
        while not match.world.over:
            match.perceive()
            ours.percepts[0].players[-1].yaw = 1234.5
            assert receiver.unpack(data := sender.pack()) and struct.pack("d", 1234.5) not in data
            for pair in zip(ours.percepts, theirs.percepts, strict=True):
                sent, received = (PerceptReader(each, match.world.names).read() for each in pair)
                assert sent == received
            match.tick()


WORDS = st.integers(-2, 11).map(lambda n: struct.pack("q", n)) | st.floats().map(
    lambda x: struct.pack("d", x)
)


@given(st.lists(WORDS, max_size=60).map(b"".join) | st.binary(max_size=40))
def test_whatever_is_unpacked_the_counts_stay_within_their_limits(data):
    team = TeamRecords([0, 1])
    packer = Packer(team.shared_orders, OrdersRecord)
    if packer.unpack(data):
        assert packer.pack() == data
    assert all(
        0 <= each.count <= records.MAX_ORDERS and 0 <= each.leg_count <= len(each.legs)
        for each in team.orders
    )


@given(
    st.lists(st.tuples(st.integers(-1, 11), st.lists(WORDS, min_size=8, max_size=8)), max_size=6),
    st.lists(WORDS, min_size=10, max_size=10),
    st.booleans(),
)
def test_mended_orders_are_the_bots_own_and_any_world_can_read_them(given_orders, leg, is_alive):
    team = TeamRecords([1])
    record, team.percepts[0].alive = team.orders[0], is_alive
    record.player, record.count, record.leg_count = 0, len(given_orders), 1
    bytes_of(record.legs[0])[:] = b"".join(leg)
    for order, (kind, words) in zip(record.orders, given_orders, strict=False):
        bytes_of(order)[:] = struct.pack("q", kind) + b"".join(words)
    mend_orders(team, NAMES)
    found = read_orders(record, NAMES)
    assert record.player == 1 and (is_alive or not found)
    assert sum(type(each) is orders.Move for each in found) <= 1
    assert "nan" not in repr(found) and "inf" not in repr(found)
    for order in found:
        if type(order) in (orders.Face, orders.Shoot) and not getattr(order, "at_projectile", False):
            assert order.target in (None, 0, 1) or math.isfinite(order.target.x)


def test_a_turn_past_the_vertical_is_mended():
    team = TeamRecords([1])
    record, team.percepts[0].alive = team.orders[0], True
    sound = [orders.Turn(1.0, 0.5), orders.Steer(Vec(0.5, 0.0, 0.0)), orders.Fire(True, 1.0)]
    write_orders(record, [orders.Turn(1.0), *sound], NAMES)
    record.orders[0].target.point[1] = 2.0
    mend_orders(team, NAMES)
    assert read_orders(record, NAMES) == [orders.Face(), *sound]
