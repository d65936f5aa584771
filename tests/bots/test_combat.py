import math

import pytest
from support.scenes import Puppet, once, yard

import fireteam as ft
from fireteam.bots.team import deal_roles


def face_off(red=Puppet, distance=500, **settings):
    scene = yard(red, **settings)
    scene.place("red-1", (-200, -1900, 0), facing=(-200, 0, 0))
    scene.place("blue-1", (-200, distance - 1900, 0), facing=(-200, -1900, 0))
    scene.step()
    return scene, scene.red[0], scene.blue[0]


def shoot_nearest(bot):
    bot.shoot(bot.enemies.nearest())


def test_one_order_kills_and_fire_then_ceases_and_the_hooks_tell_both():
    scene, bot, enemy = face_off()
    scene.give(bot, "minigun")
    scene.run(2)
    once(bot, shoot_nearest)
    assert scene.run(10, until=lambda: bot.heard("Kill"))
    shots = scene.result().players[0].shots
    scene.place(enemy, (-200, -1400, 0))
    scene.run(2)
    assert scene.result().players[0].shots == shots
    assert (
        sum(hit.amount for hit in bot.heard("Hit"))
        == sum(hurt.amount for hurt in enemy.heard("Damaged"))
        >= 100
    )
    assert (enemy.heard("Kill")[0].cause, enemy.told.count("spawn")) == ("minigun", 2)


@pytest.mark.parametrize(("distance", "weapon"), [(200, "flak_cannon"), (4000, "sniper_rifle")])
def test_the_weapon_suits_the_range(distance, weapon):
    scene, bot, _ = face_off()
    scene.give(bot, "flak_cannon", "sniper_rifle")
    scene.step()
    assert bot.choose_weapon(distance).weapon == weapon


def test_written_preferences_come_first_and_the_rest_is_filled_in():
    class Fussy(Puppet):
        weapon_preferences = ft.WeaponPreferences({600: ["Bio_Rifle", "assault_rifle:secondary"]})

    scene, bot, _ = face_off(Fussy)
    scene.give(bot, "minigun")
    scene.step()
    assert bot.choose_weapon(500) == ft.Choice("assault_rifle", secondary=True)
    assert bot.choose_weapon(900).weapon == "minigun"


def test_an_author_can_keep_to_one_weapon_until_it_is_empty():
    scene, bot, _ = face_off(size="1:1")
    scene.give(bot, "sniper_rifle", "minigun")
    once(bot, lambda bot: (bot.use_weapon("sniper_rifle"), bot.shoot((900, -900, 300))))
    scene.run(5)
    assert bot.me.weapon == "sniper_rifle"
    scene.run(20)
    assert (bot.me.ammo["sniper"], bot.me.weapon) == (0, "minigun")


def test_a_bot_turns_to_a_blow_from_behind():
    scene, bot, enemy = face_off()
    scene.place(bot, facing=(-200, -2000, 0))
    once(enemy, shoot_nearest)
    scene.step()
    assert not bot.enemies.visible
    assert scene.run(3, until=lambda: bot.enemies.visible)


def test_strafing_crosses_the_line_of_fire_both_ways():
    scene, bot, enemy = face_off(distance=900)
    scene.place(bot, (0, -1400, 0))
    bot.script = lambda bot: bot.strafe(enemy.position)
    speeds = []
    scene.run(8, until=lambda: speeds.append(bot.me.velocity.x))
    assert min(speeds) < -200 and max(speeds) > 200


@pytest.mark.parametrize("evades", [True, False])
def test_a_rocket_is_evaded(evades):
    scene, bot, enemy = face_off(distance=1700, skill=7)
    scene.place(bot, (-200, -1300, 0))
    scene.give(enemy, "rocket_launcher")
    once(enemy, lambda enemy: enemy.use_weapon("rocket_launcher"))
    scene.run(1.5)
    once(enemy, shoot_nearest)
    bot.script = lambda bot: evades and bot.evade()
    assert scene.run(2, until=lambda: bot.percept.projectiles)
    once(enemy, ft.Bot.cease_fire)
    scene.run(2)
    assert (bot.health == 100) == evades


@pytest.mark.parametrize(
    ("order", "error"),
    [
        (lambda bot: bot.go_to((0, math.nan, 0)), "ValueError: a place needs three finite numbers"),
        (lambda bot: bot.go_to(ft.Vec(0, 0, math.inf)), "ValueError: a place needs three finite numbers"),
        (lambda bot: bot.go_to("home"), "TypeError: expected a place"),
        (lambda bot: bot.go_to(None), "TypeError: expected a place"),
        (lambda bot: bot.shoot(None), "TypeError: expected a place"),
        (lambda bot: bot.shoot((0, 0, 0), charge=math.nan), "ValueError: charge"),
        (lambda bot: bot.face((1, 2)), "TypeError: expected a place"),
        (lambda bot: bot.dodge((1, "2", 3)), "TypeError: a coordinate must be a number"),
        (lambda bot: bot.strafe((0, 0, 0), math.nan), "ValueError: keep"),
        (lambda bot: bot.use_weapon("minigum"), "Did you mean 'minigun'"),
        (lambda bot: bot.combo("sped"), "Did you mean 'speed'"),
        (lambda bot: bot.say("hello", "red-2"), "TypeError: a message goes to a teammate"),
    ],
)
def test_a_bad_order_is_refused_where_it_is_given(order, error):
    scene = yard()
    scene.red[0].script = order
    with pytest.raises(ft.UserCodeError, match=r"red-1 failed at 0\.25 s") as caught:
        scene.step()
    assert error in str(caught.value)
    assert "test_combat.py" in caught.value.user_traceback


@pytest.mark.parametrize(
    ("size", "counts"), [(1, (1, 0, 0)), (3, (2, 1, 0)), (5, (3, 1, 1)), (10, (6, 2, 2))]
)
def test_roles_are_dealt_near_their_ratio(size, counts):
    roles = deal_roles({"a": 3, "d": 1, "r": 1}, size)
    assert tuple(map(roles.count, "adr")) == counts
