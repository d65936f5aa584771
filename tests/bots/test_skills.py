"""The published skills, as a user's bot calls them."""

import random
import re

import pytest
from support.paths import ROOT
from support.scenes import Puppet, yard

import fireteam as ft


def seconds_to_cross(travel):
    with yard(size="1:0") as scene:
        bot, far = scene.red[0], ft.Vec(900, -300, 44)
        scene.place(bot, (-1000, -1800, 44))
        bot.script = lambda bot: bot.go_to(far) and travel(bot)
        assert scene.run(20, until=lambda: bot.distance_to(far) < 100)
        return scene.time


def test_leaping_outruns_running():
    assert seconds_to_cross(ft.leap) < 0.9 * seconds_to_cross(lambda bot: None)


@pytest.mark.parametrize("name", ["ramparts", "boilerworks"])
def test_the_best_leaps_outrun_the_plain_ones_between_random_places_and_do_no_harm(name):
    def seconds(travel):
        with ft.Scenario(Puppet, map=name, size="1:0") as scene:
            bot = scene.red[0]
            for goal in random.Random(0).sample([spawn.position for spawn in scene.level.spawns], 10):
                bot.script = lambda bot, goal=goal: bot.go_to(goal) and travel(bot)
                assert scene.run(60, until=lambda goal=goal: scene.state(bot).position.distance(goal) < 100)
            assert not bot.heard("Damaged") and not bot.heard("Kill") and "stuck" not in bot.told
            return scene.time

    assert seconds(ft.best_leap) < seconds(ft.leap)


def test_strafe_jumping_leaves_a_bot_that_can_dodge_alone():
    assert seconds_to_cross(ft.strafe_jump) == seconds_to_cross(lambda bot: None)


def test_a_guard_takes_any_kind_of_place_and_stays_there():
    with yard(size="1:0") as scene:
        bot = scene.red[0]
        bot.script = lambda bot: ft.guard(bot, bot.our_flag)
        scene.run(10)
        assert bot.distance_to(bot.our_flag) < 60


def test_the_item_finder_gives_the_nearest_useful_item():
    with yard(size="1:0") as scene:
        bot = scene.red[0]
        item = ft.ItemFinder(bot).nearest()
        assert item == bot.items.useful.nearest() and ft.item_worth(bot, item) > 0


def test_only_the_bots_package_reaches_into_a_bot():
    source = ROOT / "src" / "fireteam"
    outside = [path for path in source.rglob("*.py") if source / "bots" not in path.parents]
    assert [path.name for path in outside if re.search(r"\._mind\b", path.read_text(encoding="utf-8"))] == []
