"""What the legs of a bot in OpenArena ask for, frame by frame. The real game runs them in test_quake_game."""

import pytest
from support.quake_files import QUAKE

from fireteam.geometry.brushes import Box, Brush
from fireteam.geometry.solid import pack
from fireteam.geometry.vec import Vec
from fireteam.levels.terrain import Terrain
from fireteam.physics.movement import Link, LinkKind, Motion
from fireteam.physics.stage import Device, Stage
from fireteam.worlds.openarena.body.flight import correction, next_device
from fireteam.worlds.openarena.body.legs import Body, Legs

FLOOR = Box((-2000, -2000, -16), (2000, 2000, 0))
PAD = Device(LinkKind.PAD, Box((80, -20, 0), (120, 20, 8)))
EAST = (320.0, 0.0, 0.0)


def at(x, y=0, floor=0):
    return Vec(float(x), float(y), floor + 28.03)


def walk(start, end):
    return Link(LinkKind.WALK, start, end, start)


def legs_on(*links, boxes=(FLOOR,), devices=(), waters=()):
    stage = Stage(pack([Brush(box) for box in boxes]), QUAKE, tuple(devices))
    legs = Legs(Terrain(stage, [Brush(box) for box in waters]))
    legs.follow(links)
    return legs


def step(legs, position, velocity=EAST, on_ground=True):
    return legs.step(Body(position, velocity, on_ground, False, ()))


def test_a_runner_pushes_with_full_strength_and_brakes_on_arrival():
    legs = legs_on(walk(at(0), at(300)))
    assert step(legs, at(100)) == pytest.approx((1, 0, 0))
    assert step(legs, at(290)).x < 0
    assert legs.motion is Motion.ARRIVED


def test_a_body_that_gets_no_closer_hops_and_then_fails():
    legs = legs_on(walk(at(0), at(300)), boxes=[FLOOR, Box((115.1, -500, 0), (130, 500, 99))])
    ups = [step(legs, at(100), (0.0, 0.0, 0.0)).up for _ in range(25)]
    assert ups[0] == 0 < sum(ups)
    assert legs.motion is Motion.FAILED


def test_a_body_caught_on_a_corner_steps_round_it():
    legs = legs_on(walk(at(0), at(300)), boxes=[FLOOR, Box((115.1, -500, 0), (130, -13, 99))])
    strides = [step(legs, at(100), (0.0, 0.0, 0.0)) for _ in range(4)]
    assert strides[0].y == 0 < strides[-1].y


def test_a_jump_is_made_at_the_last_frame_before_its_take_off_point():
    legs = legs_on(Link(LinkKind.JUMP, at(0), at(400), at(200)))
    assert [step(legs, at(x)).up for x in (152, 168, 184)] == [0, 0, 1]


@pytest.mark.parametrize(("far_edge", "brakes"), [(2000, False), (280, True)])
def test_a_runner_slows_at_a_brink_only_if_it_would_fly_past_the_floor_below(far_edge, brakes):
    boxes = [Box((-500, -99, 0), (185, 99, 200)), Box((-500, -99, -16), (far_edge, 99, 0))]
    legs = legs_on(Link(LinkKind.DROP, at(0, floor=200), at(240), at(198, floor=200)), boxes=boxes)
    assert (step(legs, at(160, floor=200)).x < 0) == brakes


def test_a_fall_past_the_link_fails_before_the_landing():
    legs = legs_on(Link(LinkKind.JUMP, at(0, floor=900), at(400, floor=900), at(200, floor=900)))
    step(legs, at(300, floor=700), (100.0, 0.0, -500.0), on_ground=False)
    assert legs.motion is Motion.FAILED


def test_a_pad_that_kicks_early_ends_the_walk_to_it():
    legs = legs_on(walk(at(0), at(100, 60)), Link(LinkKind.PAD, at(100, 60), at(900), at(100)), devices=[PAD])
    step(legs, at(50))
    step(legs, at(70), (600.0, 0.0, 500.0))
    assert (legs.links_done, legs.goal) == (1, at(900))


@pytest.mark.parametrize(("goal", "up"), [(at(200, floor=290), 1), (at(200), -1)])
def test_a_swimmer_rises_or_dives_for_its_goal(goal, up):
    legs = legs_on(walk(at(0, floor=100), goal), waters=[Box((-500, -500, 0), (500, 500, 300))])
    assert step(legs, at(0, floor=100), (0.0, 0.0, 0.0), on_ground=False).up == up


def test_a_flight_is_corrected_towards_its_goal_unless_that_is_out_of_reach():
    assert correction(Vec(300, 50, 0), (300, 0, 400), QUAKE) == pytest.approx((0, 50, 0))
    assert correction(Vec(300, 0, 101), (300, 0, 400), QUAKE) is None


def test_a_flight_is_bound_for_a_device_on_its_way_unless_it_is_on_course_for_the_goal():
    ring = Device(LinkKind.TELEPORT, Box((240, -20, 100), (260, 60, 160)))
    stage = Stage(pack([Brush(FLOOR)]), QUAKE, (PAD, ring))
    assert next_device(stage, at(100), (300, 0, 400), at(-1500))[0] == (250, 20, 130)
    assert next_device(stage, at(100), (300, 0, 400), at(400)) is None
