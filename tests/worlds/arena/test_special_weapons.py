"""What each weapon does beyond its row in the table."""

import math

import pytest
from pytest import approx
from support.firing_range import (
    BLUE,
    BLUE_2,
    EYE,
    FAR_EAST,
    RED,
    RED_2,
    RED_3,
    STEP,
    Range,
    at,
    facing_a_dummy,
)

from fireteam.game.events import Kill
from fireteam.game.orders import Shoot
from fireteam.geometry.vec import Vec

UNDERFOOT = Vec(0.0, 0.0, -100.0)


def velocities(scene):
    return [Vec(*missile.velocity) for missile in scene.missiles()]


@pytest.mark.parametrize(("held", "damage", "push"), [(0.3, 40, 650), (1.45, 95, 825), (4, 150, 1000)])
def test_the_shield_gun_charges_and_goes_off_when_its_target_is_in_reach(held, damage, push):
    scene = Range().arm("shield_gun")
    scene.place(BLUE, at(140))
    scene.vitals(BLUE, health=199)
    scene.order(RED, Shoot(BLUE))
    scene.wait(held - STEP)
    assert scene.shots() == 0
    scene.place(BLUE, at(135))
    scene.step()
    assert scene.wounds() == [damage]
    assert scene.me(BLUE).velocity == approx((push, 0, push / 2), abs=1)


@pytest.mark.parametrize(
    ("held", "combo", "cost", "speed"), [(0, "", 20, 390), (2.5, "", 53, 600), (0, "berserk", 20, 780)]
)
def test_a_shield_jump_costs_health(held, combo, cost, speed):
    scene = Range().arm("shield_gun").combo(combo)
    scene.fire(UNDERFOOT, charge=held)
    assert (scene.wounds(RED), scene.me().velocity.z) == ([cost], approx(speed))


def charge(scene):
    return scene.arena.fighters[BLUE].life.ammo[0]


def shielded(weapon, degrees=0):
    """Blue holds its shield up, turned this far away from red."""
    scene = Range().arm(weapon).arm("shield_gun", BLUE)
    yaw = math.pi + math.radians(degrees)
    scene.place(BLUE, at(500), yaw)
    scene.order(BLUE, Shoot(at(500 + 1e5 * math.cos(yaw), 1e5 * math.sin(yaw)), secondary=True))
    return scene


def test_the_shield_costs_charge_to_raise_and_to_hold_and_regains_it():
    scene = shielded("assault_rifle")
    assert charge(scene) == 85
    scene.wait(4)
    assert charge(scene) == approx(65)
    scene.order(BLUE, Shoot())
    scene.wait(2)
    assert charge(scene) == approx(75)
    scene.wait(10)
    assert charge(scene) == 100


@pytest.mark.parametrize(("degrees", "wounds"), [(0, []), (66, []), (-66, []), (70, [60]), (180, [60])])
def test_the_shield_covers_68_degrees_either_side(degrees, wounds):
    scene = shielded("sniper_rifle", degrees)
    scene.fire(at(500))
    assert scene.wounds() == wounds


@pytest.mark.parametrize(
    ("before", "flag", "lost", "after"), [(80, False, 40, 30), (10, False, 120, 0), (100, True, 40, 0)]
)
def test_the_shield_cancels_at_most_100_and_twice_its_charge(before, flag, lost, after):
    scene = shielded("lightning_gun")
    scene.vitals(BLUE, health=199)
    scene.arena.fighters[BLUE].life.ammo[0] = before
    if flag:
        scene.cheats.place_flag("red", BLUE)
    scene.fire(Vec(500.0, 0.0, EYE))  # at the head, for 140
    assert (sum(scene.wounds()), charge(scene)) == (approx(lost, abs=1), approx(after, abs=0.3))


def test_the_shield_acts_before_double_damage_and_adds_to_the_push():
    scene = shielded("rocket_launcher")
    scene.cheats.give(RED, "double_damage")
    scene.fire(at(500))
    scene.until(lambda: not scene.missiles())
    assert (scene.wounds(), scene.me(BLUE).velocity.x) == ([], approx(625, rel=0.02))


@pytest.mark.parametrize(
    ("weapon", "secondary", "damage"),
    [("shock_rifle", False, 45), ("shock_rifle", True, 45), ("link_gun", False, 30)],
)
def test_the_shield_sends_back_shock_and_plasma(weapon, secondary, damage):
    scene = shielded(weapon)
    scene.vitals(RED, health=1)
    raised_at = scene.time
    scene.fire(at(500), secondary)
    scene.until(lambda: not scene.alive(RED), 2)
    assert scene.told(BLUE, Kill) == [Kill(RED, BLUE, weapon)]
    assert charge(scene) == approx(85 - 5 * (scene.time - raised_at) - damage / 4)
    assert not scene.wounds(BLUE)


@pytest.mark.parametrize("secondary", [False, True])
def test_a_shot_sent_back_does_not_turn_an_earlier_miss_into_a_hit(secondary):
    scene = shielded("shock_rifle")
    scene.arena.fighters[BLUE].shots = 1
    scene.fire(at(500), secondary)
    scene.until(lambda: scene.wounds(RED), 2)
    assert scene.world.tallies()[BLUE].hits == 0


def test_a_shock_combo_waits_for_an_enemy_and_takes_five_rounds():
    scene = Range().arm("shock_rifle")
    scene.dummy(BLUE, at(1500, 100))
    scene.fire(FAR_EAST, secondary=True)
    scene.order(RED, Shoot(scene.percept().projectiles[0].id, at_projectile=True))
    scene.until(lambda: scene.shots() == 2, 2)
    distance = at(1500, 100).distance((1150 * (scene.time - 1.6), 0, EYE))
    assert scene.wounds() == [approx(200 * (1 - (distance - 25) / 275), abs=1)]
    assert (scene.me().ammo["shock"], scene.missiles()) == (15, [])


def test_the_beams_owner_gets_the_credit_for_a_combo_on_an_enemys_ball():
    scene = Range().arm("shock_rifle").arm("shock_rifle", BLUE)
    scene.place(BLUE, at(1000), math.pi)
    scene.fire(Vec(0.0, 0.0, EYE), secondary=True, id=BLUE)
    scene.fire(Vec(1000.0, 0.0, EYE))
    assert scene.told(RED, Kill) == [Kill(BLUE, RED, "shock_rifle")]


def test_a_bot_cannot_aim_at_anothers_projectile_that_it_does_not_see():
    scene = Range().arm("rocket_launcher", BLUE)
    scene.place(BLUE, at(-500), math.pi)
    scene.fire(at(-2000), id=BLUE)
    scene.order(RED, Shoot(scene.missiles()[0].id, at_projectile=True))
    scene.wait(0.5)
    assert scene.me().yaw == 0


@pytest.mark.parametrize(
    ("links", "beam", "plasma", "reach"), [(0, 9, 30, 1100), (1, 22, 60, 1350), (2, 36, 90, 1600)]
)
def test_linked_teammates_add_damage_and_range_and_do_no_harm(links, beam, plasma, reach):
    scene = facing_a_dummy("link_gun", reach + 20, size=3, friendly_fire=1)
    for id, y in [(RED_2, 300), (RED_3, -300)][:links]:
        scene.arm("link_gun", id).place(id, at(0, y), -math.copysign(math.pi / 2, y))
        scene.order(id, Shoot(RED, secondary=True))
    scene.fire(secondary=True)
    scene.fire(at(reach))
    scene.wait(1)
    scene.dummy(BLUE, at(reach + 30))
    scene.fire(secondary=True)
    assert (scene.wounds(), scene.wounds(RED)) == ([beam, plasma], [])


def test_flak_is_nine_chunks_in_a_square_pattern():
    scene, angles = Range().arm("flak_cannon"), []
    for _ in range(10):
        scene.fire(FAR_EAST)
        assert [v.length for v in velocities(scene)] == approx([2500] * 9)
        angles += [abs(angle) for v in velocities(scene) for angle in (v.yaw, math.asin(v.z / 2500))]
        scene.wait(2.8)
    assert 3.7 < math.degrees(max(angles)) < 3.85


@pytest.mark.parametrize(("distance", "damage"), [(200, 13), (2400, 13), (5300, 7), (6700, 5), (7000, None)])
def test_flak_chunks_fade_after_a_second_and_count_as_one_hit(distance, damage):
    scene = facing_a_dummy("flak_cannon", distance).no_spread()
    scene.fire(at(distance))
    scene.wait(3)
    assert scene.wounds() == ([damage] * 9 if damage else [])
    assert scene.world.tallies()[RED].hits == bool(damage)


def test_three_in_four_chunks_bounce_and_can_then_hit_the_shooter():
    scene = Range().no_spread().arm("flak_cannon")
    scene.dummy(RED, at(-1700), math.pi)
    for _ in range(15):
        scene.fire(Vec(-2000.0, 0.0, EYE))
        scene.wait(0.15)
        assert all(v.x == approx(0.65 * 2500) and v.z < 0 for v in velocities(scene))
        scene.wait(0.5)
    assert len(scene.wounds(RED)) / (15 * 9) == approx(0.75, abs=0.1)


def test_a_flak_shell_leaves_six_chunks():
    scene = Range().arm("flak_cannon")
    scene.fire(Vec(800.0, 0.0, 0.0), secondary=True)
    scene.until(lambda: len(scene.missiles()) != 1)
    assert [v.length for v in velocities(scene)] == approx([2500] * 6)


@pytest.mark.parametrize(("held", "load"), [(0, 1), (0.25, 2), (1, 5), (2.25, 10), (9, 10)])
def test_a_charged_glob_is_stronger_and_slower(held, load):
    scene = facing_a_dummy("bio_rifle", 400)
    assert scene.fire(at(400), True, held) == approx(min(held, 2.25))
    assert velocities(scene)[0].length == approx(2000 * (load + 0.4) / (1.4 * load), rel=0.01)
    scene.until(scene.wounds)
    assert scene.wounds() == [approx((20 + 19 * load) * (1 - 10 / 120), rel=0.03)]
    assert scene.me().ammo["bio"] == 20 - load


def test_a_glob_sticks_and_bursts_after_a_while_or_at_a_touch():
    scene = Range().arm("bio_rifle")
    for touched in (False, True):
        scene.fire(Vec(600.0, 0.0, 0.0))
        scene.until(lambda: velocities(scene)[0].length == 0)
        if touched:
            scene.place(BLUE, at(600))
        assert scene.until(lambda: not scene.missiles()) == approx(0 if touched else 2.25, abs=STEP + 1e-6)
        assert len(scene.wounds()) == touched


def test_a_big_glob_keeps_two_to_four_units_and_scatters_the_rest():
    kept = set()
    for seed in range(12):
        scene = Range(seed=seed).arm("bio_rifle")
        scene.fire(Vec(600.0, 0.0, 0.0), True, 2.25)
        scene.until(lambda scene=scene: len(scene.missiles()) > 1)
        loads = [missile.load for missile in scene.missiles()]
        assert loads[1:] == [1] * (10 - int(loads[0]))
        kept.add(loads[0])
    assert kept == {2, 3, 4}


def test_a_grenade_bounces_and_bursts_two_seconds_later():
    scene = Range()
    scene.fire(Vec(400.0, 0.0, 0.0), secondary=True)
    while (before := velocities(scene)[0]).z < 0:
        falling = before
        scene.step()
    assert (before.x, before.z) == approx((0.8 * falling.x, -0.5 * (falling.z - 950 * STEP)))
    assert scene.until(lambda: not scene.missiles()) == approx(2, abs=2 * STEP + 1e-6)


@pytest.mark.parametrize(("held", "rockets"), [(0.9, 1), (0.95, 2), (1.85, 2), (1.9, 3), (9, 3)])
def test_rockets_load_one_by_one(held, rockets):
    scene = Range().arm("rocket_launcher")
    scene.fire(FAR_EAST, True, held)
    assert (len(scene.missiles()), scene.me().ammo["rockets"]) == (rockets, 12 - rockets)


def test_a_volley_is_a_fan_or_more_often_tight():
    scene, gaps = Range(tick=0.5).arm("rocket_launcher"), []
    for _ in range(400):
        scene.cheats.give(RED, "rocket_ammo")
        scene.fire(FAR_EAST, True, 0.95)
        *_, left, right = velocities(scene)
        gaps.append(round(math.degrees(right.yaw - left.yaw), 1))
    assert set(gaps) == {0.6, 5.5}
    assert gaps.count(0.6) / 400 == approx(0.65, abs=0.08)


def test_loaded_rockets_leave_by_themselves_when_the_target_is_lost():
    scene = facing_a_dummy("rocket_launcher")
    scene.order(RED, Shoot(BLUE, True, 1.9))
    scene.dummy(BLUE, at(-1500))
    assert scene.until(scene.missiles) == approx(2.3)
    assert len(scene.missiles()) == 3


def test_lightning_arcs_spare_the_victim_and_the_shooter_and_reach_300_units():
    scene = facing_a_dummy("lightning_gun", 100, size=3)
    scene.dummy(BLUE_2, at(75, 55))
    scene.dummy(5, at(75, -330))
    for _ in range(15):
        scene.fire(at(100))
    assert (set(scene.wounds()), set(scene.wounds(BLUE_2))) == ({70}, {35})
    assert scene.wounds(RED) == scene.wounds(5) == []
