"""One hit: armour, the order of its steps, splash, headshots, knock-back and falls."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from support.firing_range import BLUE, EYE, RED, RED_2, STANDING, STEP, Range, at, facing_a_dummy

from fireteam.game.events import Damaged, Hit, Kill
from fireteam.game.orders import Jump, Shoot
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.kernels.damage import absorb
from fireteam.worlds.arena.kernels.state import Life

HEAD = STANDING + 39.6
ARMOUR_VECTORS = [  # damage, total and small-pack armour before, health lost, armour after
    (45, 50, 50, 22, 27.5),
    (140, 50, 50, 90, 0),
    (45, 100, 0, 11, 66.25),
    (140, 100, 0, 40, 0),
    (45, 150, 50, 0, 105),
    (90, 150, 50, 10, 70),
    (200, 150, 50, 100, 50),
]


@pytest.mark.parametrize(("damage", "total", "small", "lost", "left"), ARMOUR_VECTORS)
def test_armour_absorbs_as_the_test_vectors_say(damage, total, small, lost, left):
    life = Life(armor=total, small_armor=small)
    assert (int(absorb(life, damage)), life.armor) == (lost, left)


@pytest.mark.parametrize(("damage", "total", "small", "lost", "left"), ARMOUR_VECTORS[:-1])
def test_the_test_vectors_hold_for_real_packs_and_shots(damage, total, small, lost, left):
    scene = facing_a_dummy("lightning_gun" if damage == 140 else "shock_rifle")
    for pack in ["shield_pack"] * (small > 0) + ["super_shield"] * (total > small):
        scene.cheats.give(BLUE, pack)
    if damage > 45:
        scene.cheats.give(RED, "double_damage")
    scene.fire(at(500))
    assert (scene.wounds(), scene.me(BLUE).armor) == ([lost], int(left))


@given(st.floats(0, 150), st.floats(0, 1), st.lists(st.floats(0, 400), max_size=5))
def test_armour_loses_just_what_it_absorbs(total, share, blows):
    life = Life(armor=total, small_armor=min(total, 50) * share)
    for damage in blows:
        before = life.armor
        left = absorb(life, damage)
        assert -1e-9 <= left <= damage
        assert before - life.armor == approx(damage - left, abs=1e-9)
        assert -1e-9 <= life.small_armor <= life.armor + 1e-9


def shocked(victim=BLUE, height=0, **changes):
    """A level beam, whose push of 600 is all eastward."""
    scene = Range(size=2, **changes).arm("shock_rifle")
    scene.place(victim, at(500, 0, height))
    scene.fire(Vec(500.0, 0.0, EYE))
    return scene


def test_a_push_lifts_a_victim_off_the_ground_but_adds_no_lift_in_the_air():
    me = shocked().me(BLUE)
    assert (me.velocity, me.on_ground) == (approx((600, 0, 240)), False)
    assert shocked(height=30).me(BLUE).velocity == approx((600, 0, -950 * STEP))


def test_bullets_do_not_push():
    scene = Range()
    scene.place(BLUE, at(100))
    scene.fire()
    assert (scene.wounds(), scene.me(BLUE).velocity.length, scene.me(BLUE).on_ground) == ([7], 0, True)


@pytest.mark.parametrize(("share", "wounds"), [(0, []), (0.5, [22]), (1, [45])])
def test_a_teammate_takes_a_share_of_the_damage_and_three_tenths_of_the_push(share, wounds):
    scene = shocked(RED_2, friendly_fire=share)
    assert scene.wounds(RED_2) == wounds
    assert scene.me(RED_2).velocity == approx((180, 0, 72))
    assert scene.world.tallies()[RED].hits == 0


def test_spawn_protection_cancels_the_damage_but_not_the_push():
    scene = shocked(spawn_protection=2)
    assert (scene.wounds(), scene.me(BLUE).velocity.x) == ([], approx(600))
    scene.dummy(BLUE, at(500))
    scene.fire()
    assert scene.time > 2
    assert scene.wounds() == [45]


@pytest.mark.parametrize("deed", ["fires", "takes the flag"])
def test_spawn_protection_ends_early_for_a_player_that(deed):
    scene = Range(spawn_protection=60)
    scene.place(BLUE, at(100))
    if deed == "fires":
        scene.fire(at(1000), id=BLUE)
    else:
        scene.cheats.place_flag("red", BLUE)
    scene.fire()
    assert scene.wounds() == [7]


@pytest.mark.parametrize(("doubled", "wound"), [(False, 82), (True, 164)])
def test_self_damage_is_full_and_can_be_doubled_but_its_push_is_less(doubled, wound):
    scene = Range(spawn_protection=60).arm("rocket_launcher")
    scene.vitals(RED, health=199)
    if doubled:
        scene.cheats.give(RED, "double_damage")
    scene.fire(Vec(0.0, 0.0, 0.0))
    scene.until(lambda: scene.wounds(RED))
    assert scene.told(RED, Damaged) == [Damaged(wound, None, None)]
    assert scene.me().velocity.z == approx(0.6 * 500 * (1 - 19 / 220), abs=1)
    assert not scene.told(RED, Hit)


def test_an_upward_push_is_halved_for_a_body_that_is_rising_fast():
    def gain(combo):
        scene = Range().arm("shield_gun").combo(combo)
        scene.order(RED, Jump(), Shoot(Vec(0.0, 0.0, -100.0)))
        return scene.me().velocity.z + 950 * STEP - (510 if combo == "speed" else 340)

    assert (gain("invisibility"), gain("speed")) == approx((390, 195))


@pytest.mark.parametrize("aside", [30, 100, 200, 235, 250])
def test_splash_falls_off_with_distance_and_pushes_away(aside):
    scene = Range().arm("rocket_launcher")
    scene.place(BLUE, at(600, aside))
    scene.fire(Vec(600.0, 0.0, 0.0))
    scene.until(lambda: not scene.missiles())
    share = 1 - (math.hypot(aside, STANDING) - 25) / 220
    assert sum(scene.wounds()) == approx(max(0, 90 * share - 0.5), abs=0.6)
    assert scene.me(BLUE).velocity.y == approx(
        max(0, 500 * share * aside / math.hypot(aside, STANDING)), abs=2
    )


def test_splash_needs_a_clear_line():
    scene = Range(size=2, friendly_fire=1).arm("rocket_launcher")
    scene.place(RED, at(0, 1100), math.pi)
    scene.place(BLUE, at(-1040, 1100))
    scene.place(RED_2, at(-950, 1200))
    scene.fire(at(-990, 1100))
    scene.wait(1)
    assert scene.wounds(RED_2)
    assert not scene.wounds(BLUE)


@pytest.mark.parametrize(
    ("weapon", "below", "wound"),
    [
        ("lightning_gun", 8, 140),
        ("lightning_gun", 10, 70),
        ("sniper_rifle", 0, 120),
        ("sniper_rifle", 40, 60),
        ("shock_rifle", 0, 45),
    ],
)
def test_only_the_sniping_weapons_do_double_within_nine_units_of_the_head(weapon, below, wound):
    scene = facing_a_dummy(weapon)
    scene.fire(Vec(500.0, 0.0, HEAD - below))
    assert scene.wounds() == [wound]
    assert scene.told(RED, Hit) == [Hit(BLUE, wound)]


def dropped(height, scene=None):
    scene = scene or Range()
    scene.place(RED, at(0, 0, height))
    scene.until(lambda: scene.me().on_ground)
    return sum(scene.wounds(RED))


@pytest.mark.parametrize("height", [500, 915, 1000, 2000, 3000])
def test_a_fall_hurts_by_the_landing_speed_above_1320(height):
    assert dropped(height) == approx(max(0, 100 * (math.sqrt(2 * 950 * height) - 1320) / 1320 - 0.5), abs=0.6)


def test_armour_and_a_raised_shield_soften_a_fall():
    armoured, shielded = Range(), Range().arm("shield_gun")
    armoured.cheats.give(RED, "shield_pack")
    shielded.order(RED, Shoot(at(1000), secondary=True))
    assert (dropped(2000), dropped(2000, armoured), dropped(2000, shielded)) == (47, 23, 27)


@pytest.mark.parametrize("landed_since", [False, True])
def test_a_death_by_the_world_goes_to_whoever_hurt_the_victim_since_it_last_landed(landed_since):
    scene = Range()
    scene.place(BLUE, at(100))
    scene.fire()
    if landed_since:
        scene.order(BLUE, Jump())
    scene.wait(1)
    scene.place(BLUE, at(1200, 1200))
    scene.step()
    assert scene.told(RED, Kill) == [Kill(BLUE, None if landed_since else RED, "hazard")]


def test_a_fall_can_kill():
    scene = Range()
    scene.vitals(BLUE, health=10)
    scene.place(BLUE, at(500, 0, 2000))
    scene.until(lambda: not scene.alive(BLUE))
    assert scene.told(RED, Kill) == [Kill(BLUE, None, "fall")]


def test_a_teleporter_kills_an_enemy_on_its_exit_whatever_its_armour():
    scene = Range(spawn_protection=60)
    scene.place(BLUE, at(1500, -1400))
    scene.vitals(BLUE, health=199, armor=150)
    scene.place(RED, at(1000, -1000))
    scene.step()
    assert scene.told(RED, Kill) == [Kill(BLUE, RED, "telefrag")]
    assert scene.me().yaw == approx(math.pi / 2)


def test_a_teammate_on_a_teleporters_exit_is_eased_aside():
    scene = Range(size=2)
    scene.place(RED_2, at(1500, -1400))
    scene.place(RED, at(1000, -1000))
    scene.wait(1)
    assert 49 < scene.me().position.distance(scene.me(RED_2).position) < 150
