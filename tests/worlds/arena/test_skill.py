"""What skill sets: speed, view, turning and aim. And hearing, which it does not."""

import math

import pytest
from pytest import approx
from support.contract_pilot import heading, walk
from support.firing_range import BLUE, FAR_EAST, RED, STEP, Range, at, facing_a_dummy

from fireteam.game.orders import Face, Move, Shoot
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.kernels.aim import error_bound, yaw_error

RU = math.tau / 65536  # radians
SKILLS = [  # share of the run speed, field of view and turn rate in degrees, mean factor on the aim error
    (0, 0.6, 91, 165, 3.20),
    (1, 0.7, 91, 187, 2.82),
    (2, 0.8, 106, 209, 2.44),
    (3, 0.9, 133, 231, 2.06),
    (4, 1, 157, 258, 1.68),
    (5, 1, 180, 313, 1.30),
    (6, 1, 203, 368, 0.92),
    (7, 1, 203, 423, 0.54),
]
SHOCK_BEAM, SHOCK_BALL, LIGHTNING = 6, 7, 16  # indices of fire modes


def sees_blue(scene, position):
    scene.place(BLUE, position)
    return BLUE in [player.id for player in scene.percept().players]


@pytest.mark.parametrize(("skill", "speed", "view", "turn"), [row[:4] for row in SKILLS])
def test_skill_sets_view_turning_and_speed(skill, speed, view, turn):
    scene = Range(skill=skill)
    for degrees in (view / 2 - 1, 1 - view / 2, view / 2 + 1, -1 - view / 2):
        assert sees_blue(scene, at(0) + heading(math.radians(degrees)) * 500) == (abs(degrees) < view / 2)
    scene.order(RED, Face(at(-1000, 1)))
    assert math.degrees(scene.me().yaw) / STEP == approx(turn, abs=0.6)
    scene.order(RED, Move((walk(at(0), at(1500)),)))
    scene.wait(1)
    assert scene.me().velocity.length == approx(440 * speed)


def test_sight_ends_at_12000_units_and_at_walls():
    scene = Range()
    assert [sees_blue(scene, at(x)) for x in (11_990, 12_010)] == [True, False]
    scene.place(RED, at(-1300, 1100))
    assert [sees_blue(scene, at(-700, y)) for y in (1100, 300)] == [False, True]


@pytest.mark.parametrize(
    ("degrees", "distance", "seen"),
    [
        (41, 1000, True),
        (44, 1000, False),
        (180, 290, True),
        (180, 310, False),
        (0, 4990, True),
        (0, 5010, False),
    ],
)
def test_items_are_seen_in_a_narrower_cone_and_less_far(degrees, distance, seen):
    scene = Range()
    scene.cheats.place_item("health_pack", at(0) + heading(math.radians(degrees)) * distance)
    assert bool(scene.percept().loose_items) == seen


@pytest.mark.parametrize(("kind", "reach"), [("shot", 2800), ("pickup", 1400), ("step", 560)])
def test_a_sound_carries_its_distance_whichever_way_the_listener_faces(kind, reach):
    def heard(distance):
        scene = Range()
        scene.place(BLUE, at(distance))
        if kind == "shot":
            scene.fire(FAR_EAST, id=BLUE)
        elif kind == "pickup":
            scene.cheats.place_item("health_vial", at(distance))
            scene.step()
        else:
            scene.order(BLUE, Move((walk(at(distance), at(distance, 1000)),)))
            scene.wait(0.15)
        return [sound.kind for sound in scene.percept().sounds]

    assert (heard(reach - 20), heard(reach + 20)) == ([kind], [])


def test_a_bot_opens_fire_within_21_degrees_of_its_target():
    scene = Range(skill=0)
    scene.fire(at(0, 1000))
    assert 90 - 21.6 < math.degrees(scene.me().yaw) < 90 - 21.6 + 165 * STEP


def mean_bound(scene, mode=SHOCK_BEAM):
    arena = scene.arena
    point = tuple(arena.scene.bodies[BLUE].position)
    return sum(error_bound(arena, RED, arena.fire_modes[mode], BLUE, point) for _ in range(300)) / 300


def running_duel(skill):
    """Both run along the line between them, so that only skill bears on the aim."""
    scene = Range(true_aim=False, skill=skill)
    scene.place(BLUE, at(1500))
    for id in (RED, BLUE):
        scene.arena.scene.bodies[id].velocity[0] = 100.0
    return scene


@pytest.mark.parametrize(("skill", "factor"), [(row[0], row[4]) for row in SKILLS])
def test_skill_scales_the_aim_error(skill, factor):
    assert mean_bound(running_duel(skill)) / (700 * RU) == approx(factor, abs=0.02)


def test_each_mode_has_its_base_error():
    wider = {"shock_rifle": [700, 600], "assault_rifle": [800, 600], "minigun": [900, 900]}
    wider |= {"lightning_gun": [850], "sniper_rifle": [850], "shield_gun": [600]}
    for name, weapon in Range().rules.weapons.items():
        errors = [round(mode.aim_error / RU) for mode in weapon.modes if mode.damage]
        assert errors == wider.get(name, [600, 600])


@pytest.mark.parametrize(
    ("who", "field", "value", "mode", "factor"),
    [
        (BLUE, "velocity", (0, 0, 0), SHOCK_BEAM, 0.3),
        (BLUE, "velocity", (100, 250, 0), SHOCK_BEAM, 12 - 11 * math.cos(math.atan2(300, 1520))),
        (BLUE, "velocity", (0, 9000, 0), SHOCK_BEAM, 5),
        (BLUE, "old_velocity", (100, 0, 0), SHOCK_BEAM, 0.8),
        (BLUE, "on_ground", False, SHOCK_BEAM, 1.36),
        (RED, "on_ground", False, SHOCK_BEAM, 1.36),
        (RED, "hurt_at", 10, SHOCK_BEAM, 1.15),
        (RED, "quarry_found_at", 9.1, SHOCK_BEAM, 2.25),
        (RED, "quarry_found_at", 9.1, SHOCK_BALL, 1.5),
        (RED, "quarry_found_at", 8.9, SHOCK_BEAM, 1),
        (RED, "velocity", (0, 0, 0), SHOCK_BEAM, 0.75 * 0.7),
        (RED, "velocity", (0, 0, 0), LIGHTNING, 0.75 * 0.3),
    ],
)
def test_circumstance_scales_the_aim_error_at_skill_six(who, field, value, mode, factor):
    scene = running_duel(6)
    scene.arena.time = 10.0
    usual, body, life = mean_bound(scene, mode), scene.arena.scene.bodies[who], scene.arena.fighters[who].life
    setattr(body if hasattr(body, field) else life, field, value)
    assert mean_bound(scene, mode) / usual == approx(factor, rel=0.03)


def test_an_invisible_target_is_harder_to_hit():
    scene = running_duel(5)
    usual = mean_bound(scene)
    scene.world._state.set_combo(scene.world._state.actors[BLUE], "invisibility")
    assert mean_bound(scene) / usual == approx(2.5, rel=0.03)


@pytest.mark.parametrize(("mode", "widest"), [(SHOCK_BEAM, 125), (SHOCK_BALL, 345)])
def test_a_wild_shot_is_cut_to_pass_near_the_target(mode, widest):
    arena = running_duel(0).arena
    errors = [yaw_error(arena, RED, arena.fire_modes[mode], BLUE, tuple(at(1500))) for _ in range(50)]
    arena.fighters[RED].life.quarry_found_at = arena.fighters[RED].life.hurt_at = 0.0
    errors += [yaw_error(arena, RED, arena.fire_modes[mode], BLUE, tuple(at(1500))) for _ in range(50)]
    assert (1500 * math.tan(min(errors)), 1500 * math.tan(max(errors))) == approx((-widest, widest), abs=1)


def test_a_higher_skill_hits_more_often():
    def hits(skill):
        scene = facing_a_dummy("shock_rifle", 1500, true_aim=False, skill=skill, tick=0.5)
        scene.order(RED, Shoot(BLUE))
        while scene.shots() < 100:
            scene.cheats.give(RED, "shock_ammo")
            scene.step()
        return len(scene.wounds())

    assert 5 < hits(0) < hits(3) < hits(5) < hits(7) == 100


@pytest.mark.parametrize(("skill", "leads"), [(3, False), (4, True)])
def test_leading_and_aiming_at_feet_begin_at_skill_four(skill, leads):
    scene = Range(skill=f"{skill}:7").arm("rocket_launcher")
    scene.place(BLUE, at(1350, -1000))
    scene.order(BLUE, Move((walk(at(1350, -1000), at(1350, 900)),)))
    heights, seconds_ahead = [], []
    for _ in range(3):
        scene.wait(0.5)
        scene.fire()
        missile, there = Vec(*scene.missiles()[-1].velocity), scene.me(BLUE).position
        flight = there.x / missile.x
        seconds_ahead.append((missile.y * flight - there.y) / 440 / (there.flat().length / 1350))
        heights.append(82 + missile.z * flight)
    assert all(0.69 < share < 1.01 if leads else abs(share) < 0.01 for share in seconds_ahead)
    assert (min(heights) < 1) == leads


@pytest.mark.parametrize(("skill", "share"), [(5, 0), (6, 1 / 6), (7, 1 / 3)])
def test_the_best_snipers_sometimes_go_for_the_head(skill, share):
    scene = facing_a_dummy("sniper_rifle", skill=skill, tick=1.3)
    scene.order(RED, Shoot(BLUE))
    while scene.shots() < 400:
        scene.cheats.give(RED, "sniper_ammo")
        scene.step()
    assert scene.wounds().count(120) / 400 == approx(share, rel=0.3)
