"""Going, looking and shooting by direction."""

import math

import pytest
from support.scenes import YARD, Puppet, once, yard

import fireteam as ft

START = (0, -1000, 0)


@pytest.fixture
def scene():
    scene = yard(tick=0.05, skill=7)
    scene.place("red-1", START, facing=(0, 0, 0))
    scene.step()
    return scene


@pytest.mark.parametrize(
    ("direction", "pace"), [((1, 0, 0), 1), ((-3e-9, 4e-9, 9), 1), ((300, -400, 0), 0.25)]
)
def test_a_bot_runs_at_its_pace_whatever_the_length_of_the_direction(scene, direction, pace):
    bot = scene.red[0]
    once(bot, lambda bot: bot.steer(direction, pace))
    scene.run(1)
    assert bot.me.velocity == pytest.approx(ft.Vec(*direction).flat().unit() * (440 * pace), abs=1)
    once(bot, ft.Bot.stop)
    scene.run(1)
    assert bot.me.velocity.length == 0


def test_steering_and_going_replace_each_other(scene):
    bot = scene.red[0]
    once(bot, lambda bot: bot.go_to(bot.enemy_flag))
    scene.run(0.5)
    once(bot, lambda bot: bot.steer((0, -1, 0)))
    scene.run(0.7)
    assert (bot.destination, round(bot.me.velocity.y)) == (None, -440)
    once(bot, lambda bot: bot.go_to(bot.position))  # which it has reached already
    scene.run(1)
    assert bot.me.velocity.length == 0
    once(bot, lambda bot: (bot.steer((0, -1, 0)), bot.go_to(bot.enemy_flag)))
    assert scene.run(15, until=lambda: bot.me.has_flag)


def test_a_bot_that_steers_into_a_wall_is_left_alone_and_one_that_respawns_steers_again(scene):
    bot = scene.red[0]
    bot.script = lambda bot: bot.steer((0, 1, 0))
    scene.run(15)
    assert bot.position.distance((0, -55, 44)) < 2 and "stuck" not in bot.told
    bot.script = lambda bot: (bot.steer((0, 1, 0)), bot.position.y > -100 and bot.respawn())
    assert scene.run(4, until=lambda: bot.position.y < -1500 and bot.me.velocity.y > 400)


def test_a_turn_takes_the_time_that_skill_allows(scene):
    bot = scene.red[0]
    once(bot, lambda bot: bot.turn_by(3))
    scene.step(2)
    assert bot.me.yaw == pytest.approx(math.pi / 2 + bot.rules.skills[7].turn_rate * 0.05)
    scene.run(1)
    assert bot.me.yaw == pytest.approx(math.pi / 2 + 3 - math.tau)


def test_a_grenade_fired_ahead_leaves_along_the_view_and_is_not_lobbed(scene):
    bot = scene.red[0]
    once(bot, lambda bot: bot.turn_to(0, -0.3))
    scene.run(1)
    once(bot, lambda bot: bot.shoot_ahead(secondary=True))
    assert scene.run(2, until=lambda: bot.percept.projectiles)
    velocity = bot.percept.projectiles[0].velocity
    assert -0.5 < math.atan2(velocity.z, velocity.x) < -0.29
    assert bot.target is None


def test_facing_a_player_and_firing_ahead_aims_no_better_than_shooting_at_it():
    def duel(script):
        scene = yard(seed=3)
        scene.place("red-1", (-800, -1000, 0), facing=(800, -1000, 0))
        scene.place("blue-1", (800, -1000, 0), facing=(-800, -1000, 0), health=199, armor=150)
        scene.step()
        scene.blue[0].script = lambda bot: bot.strafe(scene.red[0].position)
        once(scene.red[0], lambda bot: script(bot, bot.enemies.nearest()))
        scene.run(6)
        return scene.red[0].heard("Hit")

    ahead = duel(lambda bot, enemy: (bot.face(enemy), bot.shoot_ahead()))
    assert ahead == duel(lambda bot, enemy: bot.shoot(enemy, secondary=False)) != []


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        (lambda bot: bot.steer(bot.enemy_flag), "takes a direction"),
        (lambda bot: bot.steer((1, 0)), "three numbers"),
        (lambda bot: bot.steer((math.nan, 0, 0)), "finite"),
        (lambda bot: bot.steer((1, 0, 0), 2), "pace must be from 0 to 1"),
        (lambda bot: bot.turn_to(math.inf), "yaw must be a finite"),
        (lambda bot: bot.turn_to(0, 45), "pitch must be in radians"),
        (lambda bot: bot.turn_by("left"), "angle must be a number"),
        (lambda bot: bot.shoot_ahead(charge=-1), "charge must be"),
    ],
)
def test_a_bad_argument_is_named(scene, script, complaint):
    scene.red[0].script = script
    with pytest.raises(ft.UserCodeError, match=complaint):
        scene.step()


def test_a_recording_words_the_orders(tmp_path):
    class Spinner(Puppet):
        def think(self):
            self.steer((0, -1, 0))
            self.turn_to(math.pi, 0.5)
            self.shoot_ahead()

    ft.play(Spinner, map=YARD, size="1:0", minutes=0.02, record=tmp_path / "a.ftrec")
    orders = str(ft.Recording(tmp_path / "a.ftrec").table("intentions")["orders"][0])
    assert all(text in orders for text in ("steer to 270°", "turn to 180°, pitch 29°", "shoot ahead"))
