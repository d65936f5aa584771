"""Items, their caps and timers, and weapons that lie about."""

import pytest
from pytest import approx
from support.firing_range import BLUE, RED, STEP, Range, at

from fireteam.game.events import PickedUp
from fireteam.game.orders import Respawn, Switch, Throw
from fireteam.geometry.vec import Vec


def spot(scene, kind):
    return next(spot for spot in scene.world.briefing.level.spots if spot.type == kind)


def visit(scene, kind, id=RED):
    """Whether the player takes the item from its spot."""
    before = len(scene.told(id, PickedUp))
    scene.place(id, spot(scene, kind).position)
    scene.wait(0.5)
    scene.place(id, at(0, 200 * id))
    return len(scene.told(id, PickedUp)) > before


def stocked(**changes):
    scene = Range(tick=0.5, **changes)
    scene.wait(30)
    return scene


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [
        ("health_vial", 100, 105),
        ("health_vial", 197, 199),
        ("health_vial", 199, 199),
        ("health_pack", 50, 75),
        ("health_pack", 90, 100),
        ("health_pack", 150, 150),
        ("super_health", 50, 150),
        ("super_health", 150, 199),
    ],
)
def test_health_stops_at_its_cap_and_is_left_lying_if_it_adds_nothing(kind, before, after):
    scene = stocked()
    scene.vitals(RED, health=before)
    assert (visit(scene, kind), scene.me().health) == (after > before, after)


@pytest.mark.parametrize(
    ("packs", "armor"), [("s", 50), ("ss", 50), ("L", 100), ("Ls", 150), ("sL", 150), ("LL", 150)]
)
def test_small_shields_do_not_stack_and_armour_stops_at_150(packs, armor):
    scene = Range()
    for pack in packs:
        scene.cheats.give(RED, "shield_pack" if pack == "s" else "super_shield")
    assert scene.me().armor == armor


@pytest.mark.parametrize("mode", ["dm", "tdm", "ctf"])
def test_only_in_deathmatch_can_a_full_player_take_vials_kegs_and_shields(mode):
    scene = stocked(mode=mode)
    scene.vitals(RED, health=199, armor=150, adrenaline=100)
    kinds = ["health_vial", "super_health", "shield_pack", "super_shield", "health_pack", "adrenaline"]
    assert [visit(scene, kind) for kind in kinds] == [mode == "dm"] * 4 + [False, True]
    assert (scene.me().health, scene.me().armor, scene.me().adrenaline) == (199, 150, 100)


@pytest.mark.parametrize(
    ("kind", "first", "again"),
    [
        ("health_vial", 0, 30),
        ("health_pack", 0, 30),
        ("super_health", 30, 60),
        ("shield_pack", 30, 30),
        ("super_shield", 30, 60),
        ("double_damage", 30, 90),
        ("adrenaline", 0, 30),
        ("shock_ammo", 0, 30),
        ("shock_rifle", 0, 30),
    ],
)
def test_an_item_appears_and_returns_on_time(kind, first, again):
    scene = Range(tick=0.25, weapons_stay=False)
    place = spot(scene, kind)
    scene.place(RED, place.position + Vec(200, 0, 0))

    def there():
        return place.id in scene.percept().stocked_spots

    assert scene.until(there, 100) == first
    scene.vitals(BLUE, health=1)
    scene.place(BLUE, place.position)
    scene.step()
    scene.place(BLUE, at(0))
    assert scene.told(BLUE, PickedUp) == [PickedUp(kind, place.id, True)]
    assert place.id in scene.percept().empty_spots
    assert scene.until(there, 100) == again


@pytest.mark.parametrize(
    ("kind", "radius"), [("health_vial", 24), ("adrenaline", 32), ("shock_ammo", 22), ("shock_rifle", 36)]
)
def test_an_item_is_taken_when_the_cylinders_overlap(kind, radius):
    scene = Range()
    for offset, taken in (((radius + 26, 0, 0), 0), ((0, 0, 80), 0), ((radius + 24, 0, 0), 1)):
        scene.place(RED, spot(scene, kind).position + offset)
        scene.step()
        assert len(scene.told(RED, PickedUp)) == taken


def test_nothing_is_taken_through_a_wall():
    scene = Range()
    scene.cheats.place_item("super_health", at(-1015, 1100))
    scene.place(RED, at(-960, 1100))
    scene.wait(0.5)
    assert scene.me().health == 100


@pytest.mark.parametrize(
    ("weapon", "pack", "ammo", "start", "more", "most"),
    [
        ("assault_rifle", "assault_ammo", "bullets", 100, 50, 200),
        ("assault_rifle", "assault_ammo", "grenades", 4, 4, 8),
        ("bio_rifle", "bio_ammo", "bio", 20, 20, 50),
        ("shock_rifle", "shock_ammo", "shock", 20, 10, 50),
        ("link_gun", "link_ammo", "link", 70, 50, 220),
        ("minigun", "minigun_ammo", "minigun", 150, 50, 300),
        ("flak_cannon", "flak_ammo", "flak", 15, 10, 35),
        ("rocket_launcher", "rocket_ammo", "rockets", 12, 9, 30),
        ("lightning_gun", "lightning_ammo", "lightning", 15, 10, 40),
        ("sniper_rifle", "sniper_ammo", "sniper", 15, 10, 35),
    ],
)
def test_ammunition_comes_in_its_amounts_up_to_its_cap(weapon, pack, ammo, start, more, most):
    scene = Range().arm(weapon)
    for packs in range(5):
        assert scene.me().ammo[ammo] == min(most, start + packs * more)
        scene.cheats.give(RED, pack)
    scene.cheats.place_item(pack, at(0))
    scene.step()
    assert not scene.told(RED, PickedUp)


def test_double_damage_lasts_30_seconds_from_the_last_one_and_is_lost_at_death():
    scene = Range(tick=0.5)
    scene.cheats.give(RED, "double_damage")
    scene.wait(10)
    assert scene.me().powerup_seconds == 20
    scene.cheats.give(RED, "double_damage")
    assert scene.until(lambda: not scene.me().powerup_seconds, 40) == 30
    scene.cheats.give(RED, "double_damage")
    scene.order(RED, Respawn())
    scene.until(lambda: scene.alive(RED))
    assert scene.me().powerup_seconds == 0


def test_a_weapon_that_stays_serves_everybody_once():
    scene = Range()
    assert [visit(scene, "shock_rifle", id) for id in (RED, BLUE, RED)] == [True, True, False]
    assert (scene.me().ammo["shock"], scene.told(RED, PickedUp)[0].gone) == (20, False)


def test_a_weapon_that_does_not_stay_gives_its_owner_ammunition():
    scene = Range(weapons_stay=False).arm("shock_rifle")
    assert [visit(scene, "shock_rifle", id) for id in (RED, BLUE)] == [True, False]
    assert scene.me().ammo["shock"] == 40


def test_the_dead_drop_the_weapon_in_hand_with_its_ammunition():
    scene = Range().arm("flak_cannon", BLUE)
    scene.cheats.give(BLUE, "flak_ammo")
    scene.kill(BLUE)
    (item,) = scene.percept().loose_items
    scene.place(RED, item.position)
    scene.step()
    assert scene.told(RED, PickedUp) == [PickedUp("flak_cannon", None, True)]
    assert (scene.me().ammo["flak"], scene.percept().loose_items) == (25, [])
    scene.until(lambda: scene.alive(BLUE))
    assert (scene.me(BLUE).weapons, scene.me(BLUE).ammo["flak"]) == (("shield_gun", "assault_rifle"), 0)


def test_a_dropped_weapon_lies_for_nine_seconds():
    scene = Range()
    scene.kill(BLUE)
    assert scene.until(lambda: not scene.percept().loose_items) == approx(9, abs=STEP + 1e-6)


def test_the_shield_gun_is_never_dropped_or_thrown():
    scene = Range().arm("shield_gun", BLUE)
    scene.order(BLUE, Throw())
    assert scene.me(BLUE).weapon == "shield_gun"
    scene.kill(BLUE)
    assert not scene.percept().loose_items


def test_a_thrown_weapon_goes_to_another_and_the_thrower_takes_up_the_next():
    scene = Range().arm("minigun")
    scene.place(BLUE, at(200))
    scene.order(RED, Throw(), Switch("minigun"))
    scene.wait(1)
    assert (scene.me().weapon, scene.me().ammo["minigun"]) == ("assault_rifle", 0)
    assert (scene.me(BLUE).weapons[-1], scene.me(BLUE).ammo["minigun"]) == ("minigun", 150)


def test_throwing_can_be_turned_off():
    scene = Range(weapon_throwing=False)
    scene.order(RED, Throw())
    assert scene.me().weapon == "assault_rifle"
