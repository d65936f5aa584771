"""The orders that go by direction: to steer, to turn, and to fire along the view."""

import math

import pytest
from support.contract_pilot import heading

from fireteam.game.events import Hit
from fireteam.game.orders import Face, Fire, Move, Respawn, Shoot, Steer, Turn
from fireteam.physics.movement import Motion


def open_way(duel):
    """The direction in which the walk to a node is longest."""
    here, graph = duel.me(duel.red).position, duel.level.graph
    node = duel.level.anchor(here).node
    duel.travel(duel.red, graph.nodes[node], lambda: duel.me(duel.red).motion == Motion.ARRIVED)
    duel.wait(0.5)
    walks = [edge.link for edge in graph.edges_from(node) if edge.link.kind.name == "WALK"]
    return max(((link.end - link.start).flat() for link in walks), key=lambda way: way.length).unit()


def shots(duel):
    return duel.world.tallies()[duel.red].shots


@pytest.mark.parametrize("ending", [Move(), Steer(heading(0) * 0)])
def test_steering_stands_until_it_is_ended(duel, ending):
    way, full = open_way(duel), duel.rules.movement.run_speed
    duel.order(duel.red, Steer(way * 1000))
    duel.wait(0.25)
    me = duel.me(duel.red)
    assert 0.8 * full < me.velocity.dot(way) < 1.05 * full
    assert me.velocity.unit().dot(way) > 0.98
    assert me.motion == Motion.IDLE
    duel.order(duel.red, ending)
    duel.wait(1.5)
    assert duel.me(duel.red).velocity.length < 1


@pytest.mark.uses("pace")
def test_a_short_direction_is_a_slow_pace_and_the_view_follows_it(duel):
    way = open_way(duel)
    duel.order(duel.red, Steer(way * 0.4))
    duel.wait(0.75)
    me = duel.me(duel.red)
    assert me.velocity.dot(way) == pytest.approx(0.4 * duel.rules.movement.run_speed, rel=0.15)
    assert heading(me.yaw).dot(way) > 0.99


def test_a_turn_reaches_its_angle_and_a_face_replaces_it(duel):
    me = duel.me(duel.red)
    duel.order(duel.red, Turn(me.yaw + 2 + math.tau))
    duel.wait(1.5)
    assert heading(duel.me(duel.red).yaw).dot(heading(me.yaw + 2)) > 0.999
    assert duel.me(duel.red).position.distance(me.position) < 1
    duel.order(duel.red, Face(me.position + heading(me.yaw) * 1000))
    duel.wait(1.5)
    assert heading(duel.me(duel.red).yaw).dot(heading(me.yaw)) > 0.999


@pytest.mark.uses("facing a place on the run")
def test_a_bot_steers_one_way_and_looks_another(duel):
    way = open_way(duel)
    duel.order(duel.red, Turn(way.yaw + 2))
    duel.wait(1)
    duel.order(duel.red, Steer(way))
    duel.wait(0.25)
    me = duel.me(duel.red)
    assert me.velocity.unit().dot(way) > 0.98
    assert heading(me.yaw).dot(heading(way.yaw + 2)) > 0.99


def test_fire_hits_only_what_the_view_is_on(duel):
    red, blue = duel.red, duel.blue
    duel.meet(red, blue)
    eye = duel.me(red).position.raised(duel.rules.movement.eye_height)
    line = duel.me(blue).position - eye
    pitch = math.atan2(line.z, line.flat().length)
    for wide in (Turn(line.yaw + 1, pitch), Turn(line.yaw, pitch + 1)):
        duel.order(red, wide, Shoot())
        duel.wait(1)
        before = shots(duel)
        duel.order(red, Fire())
        duel.wait(1)
        assert shots(duel) > before
    assert not duel.told(red, Hit)
    duel.order(red, Turn(line.yaw, pitch))
    duel.until(lambda: duel.told(red, Hit), 3)
    duel.order(red, Shoot())
    duel.wait(1)
    assert not duel.me(red).firing


def test_fire_while_facing_a_player_hits_it(duel):
    duel.meet(duel.red, duel.blue)
    duel.order(duel.red, Face(duel.blue), Fire())
    duel.until(lambda: duel.told(duel.red, Hit), 3)


def test_death_ends_all_three(duel):
    duel.order(duel.red, Steer(heading(1)), Turn(2), Fire())
    duel.order(duel.red, Respawn())
    duel.until(lambda: duel.red not in duel.percepts, 1)
    duel.until(lambda: duel.red in duel.percepts, 10)
    born, before = duel.me(duel.red), shots(duel)
    duel.wait(1.5)
    me = duel.me(duel.red)
    assert (me.position - born.position).flat().length < 1
    assert heading(me.yaw).dot(heading(born.yaw)) > 0.999
    assert shots(duel) == before
