"""Movement against UT2004's figures, which are worked out from ideal parabolas."""

import math
import random

import pytest
from pytest import approx
from support.proving_ground import EAST, FLOOR, MOVEMENT, STILL, WEST, Ground, block

from fireteam.geometry.brushes import Box, prism, wedge
from fireteam.geometry.trace import trace
from fireteam.physics.body import dodge, take_off
from fireteam.physics.devices import jump
from fireteam.physics.state import STEP


def running():
    ground = Ground()
    ground.run(1, EAST)
    return ground


def test_full_speed_comes_after_about_a_fifth_of_a_second():
    ground = Ground()
    ground.run(0.2, EAST)
    assert ground.speed == approx(2048 * 0.2)
    ground.step(EAST)
    assert ground.speed == approx(440)


@pytest.mark.parametrize(
    ("share", "wish", "speed"), [(1, 1, 440), (0.6, 1, 264), (1.4, 1, 616), (1, 0.4, 176)]
)
def test_top_speed_follows_skill_and_wish(share, wish, speed):
    ground = Ground()
    ground.body.speed_scale = share
    ground.run(1, (wish * 0.6, wish * 0.8, 0.0))
    assert ground.speed == approx(speed)


def test_a_body_left_alone_stops_within_its_own_width():
    ground = running()
    start = ground.feet
    ground.run(0.5)
    assert ground.speed == 0
    assert ground.feet.distance(start) < 2 * MOVEMENT.radius


@pytest.mark.parametrize(
    ("move", "double", "rise", "seconds", "distance"),
    [
        ("jump", False, 60.8, 0.72, 315),
        ("jump", True, 131.0, 1.27, 558),
        ("dodge", False, 23.2, 0.44, 292),
        ("dodge", True, 93.3, 1.05, 692),
    ],
)
def test_leaps_match_the_check_values(move, double, rise, seconds, distance):
    ground = running()
    if move == "jump":
        jump(ground.scene, ground.body, double)
    else:
        dodge(ground.solid, ground.scene, ground.body, EAST, double)
    # The second jump falls on the step nearest to the apex, up to half a step off.
    slack = ground.speed * STEP / 2 if double else 1
    assert ground.fly(EAST) == (approx(rise, abs=1), approx(seconds, abs=STEP), approx(distance, abs=slack))


def test_a_second_jump_works_only_near_the_apex_and_only_once():
    ground = Ground()
    body = ground.body
    jump(ground.scene, body, False)
    ground.step()
    jump(ground.scene, body, False)
    assert body.velocity[2] == approx(340 - 950 * STEP)
    ground.run(0.25)
    jump(ground.scene, body, False)
    assert body.velocity[2] == 365
    ground.run(0.35)
    jump(ground.scene, body, False)
    assert body.velocity[2] == approx(365 - 950 * 0.35)


def test_a_dodge_must_wait_for_the_interval():
    ground = Ground()
    dodge(ground.solid, ground.scene, ground.body, EAST, False)
    ground.run(MOVEMENT.dodge_interval - STEP)
    dodge(ground.solid, ground.scene, ground.body, EAST, False)
    assert ground.body.on_ground
    ground.step()
    dodge(ground.solid, ground.scene, ground.body, EAST, False)
    assert ground.speed == approx(660)


@pytest.mark.parametrize(("gap", "speed"), [(30, 660), (34, 0)])
def test_a_dodge_in_the_air_needs_a_wall_within_32_units(gap, speed):
    ground = Ground(FLOOR, block((-200, -500, 0), (-25 - gap, 500, 500)))
    jump(ground.scene, ground.body, False)
    ground.run(0.2)
    dodge(ground.solid, ground.scene, ground.body, EAST, False)
    assert ground.speed == approx(speed)


@pytest.mark.parametrize("height", [10, 100, 758, 916, 918, 2000])
def test_a_drop_lands_at_the_speed_of_free_fall_and_hurts_beyond_917(height):
    ground = Ground(at=(0, 0, height))
    ground.fly()
    assert ground.body.landing_speed == approx(math.sqrt(2 * 950 * height), abs=2)
    assert (ground.body.landing_speed > MOVEMENT.safe_fall_speed) == (height > 917)


@pytest.mark.parametrize("height", [8000, 8040, 8080])
def test_no_fall_is_faster_than_terminal_speed(height):
    ground = Ground(at=(0, 0, height))
    ground.run(3)
    before = ground.feet.z
    ground.step()
    assert (before - ground.feet.z) / STEP == approx(2500)
    assert ground.body.velocity[2] == approx(-2500)
    ground.fly()
    assert 2500 - 950 * STEP / 2 <= ground.body.landing_speed <= 2500


def test_air_control_is_a_share_of_the_acceleration():
    ground = Ground(at=(0, 0, 2000))
    ground.run(0.3, EAST)
    assert ground.speed == approx(0.35 * 2048 * 0.3)


@pytest.mark.parametrize(("height", "climbed"), [(16, True), (34, True), (35, True), (36, False)])
def test_steps_up_to_35_are_climbed(height, climbed):
    ground = Ground(FLOOR, block((100, -500, 0), (1000, 500, height)))
    ground.run(1, EAST)
    assert ground.feet.z == approx(height if climbed else 0, abs=0.1)
    assert (ground.feet.x > 100) == climbed


def ramp(degrees):
    run = 300 / math.tan(math.radians(degrees))
    return (
        FLOOR,
        wedge(Box((100, -500, 0), (100 + run, 500, 300)), 0, 1),
        block((100 + run, -500, 0), (4000, 500, 300)),
    )


@pytest.mark.parametrize(
    ("degrees", "climbed"), [(20, True), (45, True), (45.5, True), (45.7, False), (60, False)]
)
def test_slopes_up_to_45_6_degrees_are_walked(degrees, climbed):
    ground = Ground(*ramp(degrees))
    ground.run(3, EAST)
    assert ground.feet.z == approx(300 if climbed else 0, abs=0.1)


def test_running_down_a_slope_keeps_the_feet_on_it():
    ground = Ground(*ramp(45), at=(500, 0, 300))
    for _ in range(30):
        ground.step(WEST)
        assert ground.body.on_ground
    assert ground.feet.z == approx(0, abs=0.1)


def test_a_body_slides_off_a_steep_slope():
    ground = Ground(*ramp(60), at=(220, 0, 400))
    ground.fly()
    assert ground.feet.z == approx(0, abs=0.1)


def test_a_body_wedged_between_steep_faces_can_jump_again():
    sides = wedge(Box((0, -500, 0), (100, 500, 300)), 0, 1), wedge(Box((-100, -500, 0), (0, 500, 300)), 0, -1)
    ground = Ground(*sides, at=(20, 0, 300))
    ground.fly()
    jump(ground.scene, ground.body, False)
    assert ground.fly()[0] == approx(60.8, abs=1)


@pytest.mark.parametrize("clear", [False, True])
def test_a_wall_stops_a_body_and_lets_it_slide(clear):
    ground = Ground(FLOOR, block((100, -2000, 0), (101, 2000, 500), clear))
    ground.run(2, (0.6, 0.8, 0.0))
    assert ground.feet.x == approx(75, abs=0.5)
    assert ground.feet.y > 500


def test_a_ceiling_ends_a_jump():
    ground = Ground(FLOOR, block((-500, -500, 108), (500, 500, 200)))
    jump(ground.scene, ground.body, False)
    assert ground.fly()[0] == approx(20, abs=1)


def test_bodies_block_each_other():
    ground = Ground()
    other = ground.add_body((300, 0, 0))
    ground.run(2, EAST, WEST)
    assert other.position[0] - ground.feet.x == approx(50, abs=0.1)


@pytest.mark.parametrize("why", ["absent", "overhead"])
def test_a_body_that_is_not_in_the_way_does_not_block(why):
    ground = Ground(FLOOR, block((200, -100, 95), (400, 100, 100)))
    ground.add_body((300, 0, 100 if why == "overhead" else 0)).present = why != "absent"
    ground.run(2, EAST)
    assert ground.feet.x > 800


def test_bodies_in_one_place_are_eased_apart():
    ground = Ground()
    other = ground.add_body((0, 0, 0))
    ground.run(1)
    assert math.dist(other.position, ground.body.position) >= 50 - 1e-6


@pytest.mark.parametrize("seed", range(4))
def test_no_blow_puts_a_body_inside_a_wall_or_through_it(seed):
    room = Box((-400, -400, 0), (400, 400, 400))
    walls = [block(*box) for box in room.grown(1).without(room)]
    rock = prism([(100, 100), (400, 150), (250, 400)], 0, 150)
    ground = Ground(*walls, rock, wedge(Box((-400, -400, 0), (-100, 0, 380)), 0, -1))
    dice, wish = random.Random(seed), STILL
    for step in range(400):
        if step % 20 == 0:
            take_off(ground.body)
            ground.body.velocity[:] = [
                dice.uniform(-2500, 2500),
                dice.uniform(-2500, 2500),
                dice.uniform(-500, 900),
            ]
            wish = math.cos(angle := dice.uniform(0, math.tau)), math.sin(angle), 0.0
        ground.step(wish)
        here = tuple(ground.body.position)
        assert all(low < value < high for low, value, high in zip(room.low, here, room.high, strict=True))
        assert trace(ground.solid, here, here, MOVEMENT.radius, MOVEMENT.half_height)[0] == 1
