"""Earning adrenaline, and the four combos."""

import math

import pytest
from pytest import approx
from support.contract_pilot import walk
from support.firing_range import BLUE, FAR_EAST, RED, RED_2, STEP, Range, at, facing_a_dummy

from fireteam.game.orders import Jump, Move, Respawn, Shoot, StartCombo


def gain(scene, deed, id=RED):
    scene.vitals(id, adrenaline=50)
    deed()
    scene.until(lambda: scene.alive(id))
    return scene.me(id).adrenaline - 50


@pytest.mark.parametrize(("mode", "each"), [("ctf", 2), ("tdm", 5), ("dm", 5)])
def test_kills_pay_with_more_for_first_blood_and_sprees(mode, each):
    scene = Range(mode=mode)
    bonuses = [gain(scene, lambda: scene.kill(BLUE)) - each for _ in range(35)]
    assert bonuses == [10 * (number in (1, 5, 10, 15, 20, 25, 30)) for number in range(1, 36)]
    assert gain(scene, lambda: scene.kill(RED, BLUE), BLUE) == each + 10
    assert gain(scene, lambda: scene.kill(BLUE)) == each


def test_flags_pills_suicides_and_team_kills_have_their_prices():
    scene = Range(size=2, friendly_fire=1)
    bases = scene.world.briefing.level.bases

    def touch(position):
        scene.place(RED, position)
        scene.wait(0.3)

    assert gain(scene, lambda: scene.cheats.give(RED, "adrenaline")) == 2
    scene.cheats.place_flag("red", BLUE)
    assert gain(scene, lambda: scene.kill(BLUE)) == 2 + 10 + 10
    assert gain(scene, lambda: touch(scene.percept().flags["red"].position)) == 5
    assert gain(scene, lambda: (touch(bases["blue"]), touch(bases["red"]))) == 25
    assert gain(scene, lambda: scene.kill(RED_2)) == -5
    assert gain(scene, lambda: scene.order(RED, Respawn())) == -2


def test_a_combo_needs_a_full_bar_and_no_other_running():
    scene = Range()
    scene.vitals(RED, adrenaline=99)
    scene.order(RED, StartCombo("speed"))
    assert scene.me().combo is None
    assert scene.combo("speed").combo("booster").me().combo == "speed"


@pytest.mark.parametrize("flag", [False, True])
@pytest.mark.parametrize(
    ("name", "seconds"), [("speed", 16), ("berserk", 30), ("booster", 30), ("invisibility", 30)]
)
def test_a_combo_drains_in_its_time_or_in_half_of_it_for_a_carrier(name, seconds, flag):
    scene = Range(tick=0.25)
    if flag:
        scene.cheats.place_flag("blue", RED)
    scene.combo(name).until(lambda: scene.me().combo is None, 40)
    assert (scene.time, scene.me().adrenaline) == (seconds / (1 + flag), 0)


def test_gains_extend_a_combo_and_death_empties_the_bar():
    scene = Range().combo("speed")
    scene.wait(8)
    for _ in range(25):
        scene.cheats.give(RED, "adrenaline")
    scene.wait(15)
    assert scene.me().combo == "speed"
    scene.vitals(RED, adrenaline=90)
    scene.order(RED, Respawn())
    scene.until(lambda: scene.alive(RED))
    assert (scene.me().combo, scene.me().adrenaline) == (None, 0)


def test_speed_quickens_the_run_and_the_jump_while_it_lasts():
    scene = Range().combo("speed")
    scene.order(RED, Jump())
    assert scene.me().velocity.z + 950 * STEP == approx(510)
    scene.order(RED, Move((walk(at(0), at(17000)),)))
    scene.wait(3)
    assert scene.me().velocity.length == approx(616)
    scene.wait(14)
    assert scene.me().velocity.length == approx(440)


@pytest.mark.parametrize(
    ("weapon", "secondary", "refire", "damages"),
    [
        ("shock_rifle", False, 0.7 * 0.75, {45}),
        ("link_gun", False, 0.2 * 0.75, {30}),
        ("assault_rifle", False, 0.16, {9}),
        ("link_gun", True, 0.12, {11}),
        ("minigun", False, 1 / 15, {9, 10}),
    ],
)
def test_berserk_quickens_a_weapon_or_strengthens_a_rapid_one(weapon, secondary, refire, damages):
    scene = facing_a_dummy(weapon, 100).combo("berserk")
    scene.order(RED, Shoot(BLUE, secondary))
    scene.until(scene.shots)
    assert scene.until(lambda: scene.shots() == 19) == approx(18 * refire, abs=STEP + 1e-6)
    assert set(scene.wounds()) == damages


def test_berserk_quickens_loading():
    scene = Range().arm("rocket_launcher").combo("berserk")
    assert scene.fire(FAR_EAST, True, 1.9) == approx(1.9 * 0.75, abs=STEP)
    assert len(scene.missiles()) == 3


def test_booster_heals_to_199_and_then_adds_armour():
    scene = Range()
    assert scene.combo("booster").me().health == 105
    scene.wait(9)
    assert (scene.me().health, scene.me().armor) == (155, 0)
    scene.wait(25)
    assert (scene.me().health, scene.me().armor) == (199, 5 * (34 - 20))


@pytest.mark.parametrize(
    ("distance", "flag", "seen"), [(1400, False, True), (1600, False, False), (1600, True, True)]
)
def test_invisibility_hides_a_distant_player_without_a_flag(distance, flag, seen):
    scene = Range().combo("invisibility", BLUE)
    scene.place(BLUE, at(distance), math.pi)
    if flag:
        scene.cheats.place_flag("red", BLUE)
    assert bool(scene.percept().players) == seen


def test_adrenaline_can_be_turned_off():
    scene = Range(adrenaline=False)
    scene.kill(BLUE)
    scene.cheats.give(RED, "adrenaline")
    assert (scene.me().adrenaline, scene.rules.combos) == (0, {})
    assert scene.combo("speed").me().combo is None
