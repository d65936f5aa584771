"""Move orders, followed in plain Python and by the compiled trials."""

import math

import numpy as np
import pytest
from support.proving_ground import FLOOR, MOVEMENT, Ground, block, standing

from fireteam.geometry.brushes import Box, wedge
from fireteam.geometry.solid import pack
from fireteam.levels.generate.prover import Prover
from fireteam.physics.movement import Link, LinkKind, Motion
from fireteam.physics.stage import Device, Stage


def link(kind, start, end, via=None):
    return Link(kind, standing(*start), standing(*end), standing(*(via or start)))


def walk(start, end):
    return link(LinkKind.WALK, start, end)


def gap(width):
    return block((-500, -500, -50), (200, 500, 0)), block((200 + width, -500, -50), (2000, 500, 0))


def test_a_route_is_followed_round_a_corner():
    ground = Ground(FLOOR, block((-500, 60, 0), (440, 900, 300)))
    assert ground.follow(walk((0, 0), (500, 0)), walk((500, 0), (500, 600))) == Motion.ARRIVED
    assert ground.feet.distance((500, 600, 0)) < MOVEMENT.radius


def test_a_walk_into_a_wall_fails():
    assert (
        Ground(FLOOR, block((200, -500, 0), (300, 500, 300))).follow(walk((0, 0), (600, 0))) == Motion.FAILED
    )


def test_a_walk_never_goes_over_a_ledge():
    ground = Ground(*gap(300))
    assert ground.follow(walk((0, 0), (800, 0))) == Motion.FAILED
    assert ground.body.on_ground


@pytest.mark.parametrize("other", [(300, 0, 0), (600, 0, 0)], ids=["on the way", "at the goal"])
def test_a_body_in_the_way_does_not_stop_a_walk(other):
    ground = Ground()
    ground.add_body(other)
    assert ground.follow(walk((0, 0), (600, 0))) == Motion.ARRIVED


def test_a_body_waits_for_a_lift_that_is_up_and_then_rides_it():
    lift = Device(LinkKind.LIFT, Box((-100, -100, -16), (100, 100, 8)), seconds=1, wait=2, rise=300)
    ground = Ground(FLOOR, block((100, -500, 0), (900, 500, 308)), at=(-300, 0, 0), devices=[lift])
    rider = ground.add_body((0, 0, 8))
    ground.run(1)
    rider.present = False
    assert ground.follow(link(LinkKind.LIFT, (-300, 0), (300, 0, 308), (0, 0, 8))) == Motion.ARRIVED
    assert ground.feet.distance((300, 0, 308)) < MOVEMENT.radius


def prove_leap(brushes, end):
    prover = Prover(Stage(pack(brushes), MOVEMENT, deadly_below=-2000))
    proof = prover.prove_leaps(np.array([standing(0, 0)]), np.array([standing(*end)]))
    return (LinkKind(int(proof.kinds[0])), proof.speeds[0]) if math.isfinite(proof.seconds[0]) else None


# A jump carries 315 and a double jump 558, times the share of the run speed.
@pytest.mark.parametrize(
    ("width", "expected"),
    [
        (150, (LinkKind.JUMP, 0.6)),
        (280, (LinkKind.JUMP, 1.0)),
        (420, (LinkKind.DOUBLE_JUMP, 0.8)),
        (650, None),
    ],
)
def test_a_gap_is_crossed_by_the_gentlest_leap_that_is_long_enough(width, expected):
    assert prove_leap(gap(width), (400 + width, 0)) == expected


# A jump rises 61, a double jump 131, and a drop of more than 917 hurts.
@pytest.mark.parametrize(
    ("height", "kind"),
    [(55, LinkKind.JUMP), (120, LinkKind.DOUBLE_JUMP), (140, None), (-900, LinkKind.DROP), (-930, None)],
)
def test_a_ledge_is_passed_by_the_gentlest_leap_that_is_high_enough(height, kind):
    floors = block((-500, -500, -1000), (300, 500, 0)), block((300, -500, -1000), (2000, 500, height))
    proved = prove_leap(floors, (600, 0, height))
    assert (proved[0] if proved else None) == kind


def test_compiled_and_interpreted_movement_take_the_same_time():
    brushes = FLOOR, block((200, -500, 0), (900, 500, 30))
    way = walk((0, 0), (700, 100, 30))
    seconds = Prover(Stage(pack(brushes), MOVEMENT)).seconds(
        way.kind, np.array([way.start]), np.array([way.end])
    )
    ground = Ground(*brushes)
    ground.body.dodge_wait = 0.0  # it counts down in every step, so it serves as a clock
    assert ground.follow(way) == Motion.ARRIVED
    assert -ground.body.dodge_wait == pytest.approx(seconds[0] + 0.05)


def test_a_move_fails_where_the_body_is_wedged_between_steep_faces():
    slopes = (
        wedge(Box((0, -500, 0), (200, 500, 400)), 0, 1),
        wedge(Box((-200, -500, 0), (0, 500, 400)), 0, -1),
    )
    ground = Ground(*slopes, at=(0, 0, 52))
    start = standing(0, 0, 52)
    assert ground.follow(Link(LinkKind.DROP, start, standing(300, 0), start)) == Motion.FAILED
