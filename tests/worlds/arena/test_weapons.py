"""Every fire mode's figures. They are typed in here, and not read from the arena's rules."""

import math

import pytest
from pytest import approx
from support.firing_range import BLUE, EYE, FAR_EAST, RED, STEP, Range, at, facing_a_dummy

from fireteam.game.orders import Shoot, Switch
from fireteam.geometry.vec import Vec

PRIMARY, SECONDARY = False, True
RATES = [  # seconds from shot to shot, and before the first; the ammunition, and what a shot uses
    ("shield_gun", PRIMARY, 0.6, 0, "shield_charge", 0),
    ("assault_rifle", PRIMARY, 0.16, 0, "bullets", 1),
    ("assault_rifle", SECONDARY, 0.8125, 0, "grenades", 1),
    ("bio_rifle", PRIMARY, 0.33, 0, "bio", 1),
    ("bio_rifle", SECONDARY, 0.35, 0, "bio", 1),  # 0.33, but a charge begins on a step
    ("shock_rifle", PRIMARY, 0.7, 0, "shock", 1),
    ("shock_rifle", SECONDARY, 0.6, 0, "shock", 1),
    ("link_gun", PRIMARY, 0.2, 0, "link", 2),
    ("link_gun", SECONDARY, 0.12, 0, "link", 1),
    ("minigun", PRIMARY, 1 / 15, 0.27, "minigun", 1),
    ("minigun", SECONDARY, 0.2, 0.15, "minigun", 1),
    ("flak_cannon", PRIMARY, 0.8947, 0, "flak", 1),
    ("flak_cannon", SECONDARY, 1.11, 0, "flak", 1),
    ("rocket_launcher", PRIMARY, 0.9, 0, "rockets", 1),
    ("rocket_launcher", SECONDARY, 0.95, 0, "rockets", 1),
    ("lightning_gun", PRIMARY, 1.6, 0, "lightning", 1),
    ("sniper_rifle", PRIMARY, 1.33, 0, "sniper", 1),
]
RAYS = [  # the damages that a hit can do, the range, and the push
    ("assault_rifle", PRIMARY, {7}, 10_000, 0),
    ("shock_rifle", PRIMARY, {45}, 17_000, 600),
    ("link_gun", SECONDARY, {9}, 1100, 20),
    ("minigun", PRIMARY, {7, 8}, 10_000, 0),
    ("minigun", SECONDARY, {14, 15, 16}, 10_000, 0),
    ("lightning_gun", PRIMARY, {70}, 17_000, 0),
    ("sniper_rifle", PRIMARY, {60}, 17_000, 0),
]
PROJECTILES = [  # damage, splash radius, speed, whether it falls, push
    ("assault_rifle", SECONDARY, 70, 220, 1600, True, 750),
    ("bio_rifle", PRIMARY, 39, 120, 2000, True, 400),
    ("bio_rifle", SECONDARY, 39, 120, 2000, True, 400),
    ("shock_rifle", SECONDARY, 45, 150, 1150, False, 700),
    ("flak_cannon", SECONDARY, 90, 220, math.hypot(1200, 225), True, 750),
    ("rocket_launcher", PRIMARY, 90, 220, 1350, False, 500),
    ("rocket_launcher", SECONDARY, 90, 220, 1350, False, 500),
]


def shot_times(scene, order, count):
    start, times = scene.time, []
    scene.order(RED, order)
    while len(times) < count:
        scene.until(lambda: scene.shots() > len(times))
        times.append(scene.time - STEP - start)
    return times


@pytest.mark.parametrize(("weapon", "secondary", "refire", "spin_up", "ammo", "cost"), RATES)
def test_a_mode_fires_at_its_rate_until_its_ammunition_is_gone(
    weapon, secondary, refire, spin_up, ammo, cost
):
    scene = Range().arm(weapon)
    scene.dummy(RED, at(0))
    rounds = scene.me().ammo[ammo]
    count = rounds // cost if cost else 20
    times = shot_times(scene, Shoot(FAR_EAST, secondary), count)
    due = [spin_up + refire * number + STEP / 2 for number in range(count)]
    assert times == approx(due, abs=STEP / 2 + 1e-3)
    assert scene.me().ammo[ammo] == rounds - cost * count
    scene.wait(2)
    assert (scene.shots() == count) == (cost > 0)


@pytest.mark.parametrize(("weapon", "secondary", "damages", "reach", "push"), RAYS)
def test_an_instant_hit_does_its_damage_up_to_its_range(weapon, secondary, damages, reach, push):
    scene = Range().no_spread().arm(weapon)
    for distance, wounded in ((reach + 30, False), (reach + 20, True)):
        scene.place(BLUE, at(distance))
        scene.fire(at(distance), secondary)
        assert len(scene.wounds()) == wounded
    assert set(scene.wounds()) <= damages
    assert scene.me(BLUE).velocity.x == approx(push, rel=0.01)


@pytest.mark.parametrize(
    ("secondary", "shares"), [(PRIMARY, {7: 3, 8: 1}), (SECONDARY, {14: 4, 15: 1, 16: 1})]
)
def test_minigun_damage_varies(secondary, shares):
    scene = facing_a_dummy("minigun", 100, tick=2)
    scene.order(RED, Shoot(BLUE, secondary))
    while scene.shots() < 5000:
        scene.cheats.give(RED, "minigun_ammo")
        scene.step()
    wounds = scene.wounds()
    found = {damage: wounds.count(damage) / len(wounds) for damage in set(wounds)}
    assert found == approx(
        {damage: part / sum(shares.values()) for damage, part in shares.items()}, abs=0.025
    )


@pytest.mark.parametrize(
    ("weapon", "secondary", "spread"),
    [("assault_rifle", PRIMARY, 0.12), ("minigun", PRIMARY, 0.08), ("minigun", SECONDARY, 0.03)],
)
def test_spread_is_about_the_largest_miss(weapon, secondary, spread):
    def hits(distance):
        scene = facing_a_dummy(weapon, distance)
        shot_times(scene, Shoot(BLUE, secondary), 100)
        return len(scene.wounds())

    assert hits(24 / spread) == 100
    assert 30 < hits(100 / spread) < 85


def test_the_assault_rifles_spread_grows_and_a_pause_resets_it():
    scene, spreads = Range(), []
    for pause in (0, 0, 0, 0, 0, 0, 0.55, 0):
        scene.fire(FAR_EAST)
        spreads.append(scene.arena.fighters[RED].life.spread)
        scene.wait(pause)
    assert spreads == approx([0.02, 0.04, 0.06, 0.08, 0.1, 0.12, 0.12, 0.02])


@pytest.mark.parametrize(("weapon", "secondary", "damage", "splash", "speed", "falls", "push"), PROJECTILES)
def test_an_explosive_flies_and_bursts_by_its_figures(weapon, secondary, damage, splash, speed, falls, push):
    scene = Range(size=2, friendly_fire=1).arm(weapon)
    scene.place(BLUE, at(800))
    scene.place(2, at(775, 100))
    scene.fire(at(800), secondary)
    (seen,) = scene.percept().projectiles
    assert (seen.weapon, seen.secondary, seen.own) == (weapon, secondary, True)
    assert seen.velocity.length == approx(speed, rel=0.02)
    scene.step()
    assert scene.percept().projectiles[0].velocity.z - seen.velocity.z == approx(-950 * STEP * falls)
    scene.until(scene.wounds, 1)
    share = 1 - (10 if weapon in ("bio_rifle", "shock_rifle") else 0) / splash  # they touch with their skin
    assert scene.wounds()[0] == approx(damage * share - 0.5, abs=1)
    assert scene.me(BLUE).velocity.x == approx(push * share, rel=0.05)
    assert scene.wounds(2)[0] == approx(damage * (1 - 75 / splash) - 0.5, abs=1)


@pytest.mark.parametrize(
    ("weapon", "secondary", "life"),
    [("shock_rifle", SECONDARY, 10), ("link_gun", PRIMARY, 3), ("rocket_launcher", PRIMARY, 8)],
)
def test_a_projectile_that_meets_nothing_ends(weapon, secondary, life):
    scene = Range().arm(weapon)
    scene.fire(FAR_EAST, secondary)
    assert scene.until(lambda: not scene.missiles()) == approx(life, abs=STEP + 1e-6)


def test_plasma_gains_speed_and_has_no_splash():
    scene = facing_a_dummy("link_gun", 6000, size=2, friendly_fire=1)
    scene.place(2, at(5975, 60))
    scene.fire(Vec(6000.0, 0.0, EYE))
    speeds = []
    while scene.missiles():
        speeds.append(scene.missiles()[0].velocity[0])
        scene.step()
    assert speeds == approx([min(4000, 1000 + 3000 * STEP * (step + 1)) for step in range(len(speeds))])
    assert (speeds[-1], scene.wounds(), scene.wounds(2)) == (4000, [30], [])


@pytest.mark.parametrize("weapon", ["lightning_gun", "sniper_rifle"])
def test_a_zoom_fires_nothing(weapon):
    scene = facing_a_dummy(weapon)
    scene.order(RED, Shoot(BLUE, secondary=True))
    scene.wait(2)
    assert scene.shots() == 0


def test_the_two_modes_share_one_cooldown():
    scene = Range().arm("shock_rifle")
    scene.fire(FAR_EAST)
    assert scene.fire(FAR_EAST, SECONDARY) + STEP == approx(0.7)


@pytest.mark.parametrize(
    ("old", "new", "seconds"),
    [
        ("assault_rifle", "shock_rifle", 0.66),
        ("shock_rifle", "lightning_gun", 0.69),
        ("flak_cannon", "sniper_rifle", 0.93),
        ("sniper_rifle", "rocket_launcher", 0.91),
    ],
)
def test_a_switch_takes_the_lowering_and_the_raising(old, new, seconds):
    scene = Range().arm(old)
    scene.cheats.give(RED, new)
    scene.order(RED, Switch(new))
    assert seconds <= STEP + scene.fire(FAR_EAST) < seconds + STEP
    assert scene.me().weapon == new


@pytest.mark.parametrize(("weapon", "delay"), [("rocket_launcher", 0.45), ("lightning_gun", 0.4)])
def test_lowering_waits_for_a_part_of_the_refire_time(weapon, delay):
    scene = Range().arm(weapon)
    scene.fire(FAR_EAST)
    scene.order(RED, Switch("assault_rifle"))
    assert STEP + scene.until(lambda: scene.me().weapon != weapon) == approx(delay + 0.35)


def test_a_switch_waits_for_a_charging_shot():
    scene = Range().arm("rocket_launcher")
    scene.order(RED, Shoot(FAR_EAST, SECONDARY, 1.9))
    scene.order(RED, Switch("assault_rifle"))
    scene.until(lambda: scene.me().weapon == "assault_rifle")
    assert scene.me().ammo["rockets"] == 9


def test_a_second_assault_rifle_quickens_the_fire_and_doubles_the_caps():
    scene = Range()
    for kind in ["assault_rifle"] + ["assault_ammo"] * 9:
        scene.cheats.give(RED, kind)
    assert (scene.me().ammo["bullets"], scene.me().ammo["grenades"]) == (400, 16)
    assert shot_times(scene, Shoot(FAR_EAST), 101)[-1] == approx(100 * 0.16 * 0.55, abs=STEP)
