import math

import pytest
from pytest import approx
from support.proving_ground import EAST, FLOOR, Ground, block, standing

from fireteam.geometry.brushes import Box
from fireteam.physics.devices import LIFT_DELAY, jump
from fireteam.physics.stage import Device
from fireteam.physics.state import HAZARD, LIFT, NOTHING, PAD, TELEPORT

PLATFORM = Device(LIFT, Box((-100, -100, -16), (100, 100, 8)), seconds=1, wait=4, rise=300)
LEDGE = block((100, -500, 0), (1000, 500, 308))
TRIGGER = Box((160, -40, 0), (240, 40, 86))


def test_a_lift_rests_until_somebody_steps_on_it():
    ground = Ground(at=(-300, 0, 0), devices=[PLATFORM])
    ground.run(2)
    assert ground.scene.devices[0].height == 0


def test_a_lift_rises_in_a_second_waits_four_and_returns_with_its_rider():
    ground = Ground(at=(0, 0, 8), devices=[PLATFORM])
    ground.step()
    heights = []
    for seconds in (LIFT_DELAY, 0.5, 0.5, 4, 0.5, 0.5):
        ground.run(seconds)
        heights.append(ground.feet.z)
    assert heights == approx([8, 158, 308, 308, 158, 8], abs=0.1)


def test_a_raised_lift_lets_nobody_under_it():
    ground = Ground(at=(-300, 0, 0), devices=[PLATFORM])
    ground.add_body((0, 0, 8))
    ground.run(2)
    ground.run(1, EAST)
    assert ground.feet == approx((-125, 0, 0), abs=0.1)


def test_a_sinking_lift_leaves_a_body_that_is_partly_on_the_ledge():
    ground = Ground(FLOOR, LEDGE, at=(0, 0, 8), devices=[PLATFORM])
    ground.run(2)
    ground.body.position[0] = 90
    ground.run(5)
    assert ground.feet.z == approx(308, abs=0.1)


def test_a_rising_lift_pushes_nobody_into_an_overhanging_landing():
    landing = block((100, -500, 276), (1000, 500, 308))
    ground = Ground(FLOOR, landing, at=(110, 0, 8), devices=[PLATFORM])
    for _ in range(60):
        ground.step()
        beside = ground.feet.x <= 75
        assert beside or ground.feet.z + 88 <= 276 or ground.feet.z >= 308


def test_a_jump_from_a_rising_lift_adds_its_speed():
    ground = Ground(at=(0, 0, 8), devices=[PLATFORM])
    ground.step()
    ground.run(LIFT_DELAY + 0.5)
    jump(ground.scene, ground.body, False)
    assert ground.body.velocity[2] == approx(
        340 + 1.5 * 300, rel=0.01
    )  # eased travel peaks at 1.5 x its mean


@pytest.mark.parametrize("share", [0.6, 1.0, 1.4])
def test_a_pad_throws_a_body_to_its_target_at_any_running_speed(share):
    pad = Device(PAD, TRIGGER, standing(900, 300, 400), seconds=1.6)
    ground = Ground(FLOOR, block((800, 200, 0), (1000, 400, 400)), devices=[pad])
    ground.body.speed_scale = share
    for _ in range(40):
        if ground.body.on_ground:
            ground.step(EAST)
    assert ground.fly(EAST)[1] == approx(1.6, abs=0.06)
    assert ground.feet == approx((900, 300, 400), abs=1)


def test_a_teleporter_moves_a_body_and_turns_its_speed():
    ground = Ground(devices=[Device(TELEPORT, TRIGGER, standing(-2000, 700), yaw=math.pi / 2)])
    for _ in range(40):
        if ground.body.touched == NOTHING:
            ground.step(EAST)
    assert ground.feet == approx((-2000, 700, 0), abs=0.1)
    assert ground.body.velocity[:] == approx([0, 440, 0], abs=1e-6)


@pytest.mark.parametrize(("x", "doomed"), [(134, False), (136, True)])
def test_a_hazard_dooms_whoever_touches_it(x, doomed):
    ground = Ground(at=(x, 0, 0), devices=[Device(HAZARD, TRIGGER)])
    ground.step()
    assert ground.body.doomed == doomed


def test_a_fall_is_deadly_below_the_maps_limit():
    ground = Ground(at=(0, 0, 1000), deadly_below=500)
    for _ in range(30):
        ground.step()
        assert ground.body.doomed == (ground.body.position[2] < 500)
    assert ground.body.doomed


def test_devices_work_in_whatever_order_they_are_listed():
    ground = Ground(at=(0, 0, 8), devices=[Device(HAZARD, TRIGGER), PLATFORM])
    ground.run(2)
    assert ground.feet.z == approx(308, abs=0.1)
    assert not ground.body.doomed
