"""What `stock` does in tag, collect, hide-and-seek, lms and assault."""

import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.game.modes.tag import Tag


class Patient(Tag):
    patience = 1000.0


def tag_scene(red, blue):
    """Red is it."""
    scene = ft.Scenario(red, blue, mode=Patient)
    scene.mode.make_it(scene.mode.players[scene.red[0].id], None)
    return scene


def test_as_it_it_finds_and_tags_somebody_out_of_sight():
    scene = tag_scene("stock", ft.Bot)
    scene.place("red-1", (-1900, 450, 0))
    scene.place("blue-1", (1900, -450, 0))
    assert scene.run(30, until=lambda: scene.score["blue"])


def test_it_gets_away_from_a_chaser_who_just_runs_at_it():
    class Chaser(ft.Bot):
        def think(self):
            self.go_to(self.enemies.nearest() or self.position)

    scene = tag_scene(Chaser, "stock")
    scene.place("red-1", (-1200, 0, 0), facing=(0, 0, 0))
    scene.place("blue-1", (-500, 0, 0), facing=(-1200, 0, 0))
    assert not scene.run(8, until=lambda: scene.score["blue"])


def test_three_collectors_share_the_work():
    alone, together = (ft.play(mode="collect", size=(size, 0)).game_seconds for size in (1, 3))
    assert together < 0.7 * alone < 60


def test_the_seeker_captures_a_runner_who_stays_put_and_a_runner_gets_home_past_an_idle_seeker():
    for red, blue, outcome in (("stock", ft.Bot, "captured"), (ft.Bot, "stock", "safe")):
        scene = ft.Scenario(red, blue, mode="hide-and-seek")
        if blue is ft.Bot:
            scene.place("blue-1", (1800, 1800, 0))
        else:
            scene.run(8.1)
            runner = scene.state("blue-1").position
            assert not scene.level.can_see(scene.mode.base, runner)
            scene.run(4)
            scene.place("red-1", runner + (scene.mode.base - runner).unit() * 90)
        scene.run(60, until=lambda: scene.mode.round == 2)  # noqa: B023
        assert scene.score["blue"] == {"captured": -10, "safe": 100}[outcome]


def test_attackers_take_every_kind_of_objective_and_defenders_slow_them():
    def seconds(defenders):
        scene = ft.Scenario("stock", defenders, mode="assault", size=3)
        scene.run(400, until=lambda: scene.mode.round == 2)
        return scene.time

    assert seconds(ft.Bot) < min(100, 0.8 * seconds("stock"))


@pytest.mark.parametrize("mode", ["tag", "collect", "hide-and-seek", "lms"])
def test_it_plays_each_for_itself_on_another_map_at_the_lowest_skill(mode):
    result = ft.play(mode=mode, map=YARD, size=1, skill=0, also=["stock"], minutes=1)
    assert len(result.score) == 3 and any(result.score.values()) and not result.warnings


def test_a_team_with_no_tactics_for_a_mode_is_refused():
    with pytest.raises(ft.InputError, match=r"ace does not play tag.*stock"):
        ft.play("ace", mode="tag")


def test_the_strategy_sends_the_nearest_attacker_to_each_hold():
    scene = ft.Scenario("htn-assault", mode="assault", size=2)
    scene.place("red-1", (1500, -2500, 0))
    scene.place("red-2", (-1500, -2500, 0))
    scene.step(2)
    assert [scene.order(bot)[-1] for bot in scene.red] == ["east-winch", "west-winch"]
    assert scene.run(120, until=lambda: scene.mode.round == 2)
    assert scene.result().commanders["red"].no_plan == 0


def test_the_strategy_reinforces_an_objective_under_attack():
    scene = ft.Scenario(ft.Bot, "htn-assault", mode="assault", size=2, spawn_protection=60)
    scene.place("blue-1", (-1350, -600, 0), facing=(-1350, -1200, 0))
    scene.place("blue-2", (1350, -600, 0))
    scene.place("red-1", (-1350, -1200, 0))
    scene.place("red-2", (-1250, -1200, 0))
    assert scene.run(3, until=lambda: scene.order("blue-2") == ("go-to", "west-winch"))


def test_in_last_man_standing_it_keeps_to_the_best_weapon_for_the_range():
    scene = ft.Scenario("stock", mode="lms", map="playground", spawn_protection=60)
    for x, weapon in ((2000, "lightning_gun"), (-1300, "flak_cannon")):
        scene.place("red-1", (-2000, -1150, 0), facing=(0, -1150, 0))
        scene.place("blue-1", (x, -1150, 0))
        scene.run(2)
        assert scene.state("red-1").weapon == weapon


@pytest.mark.parametrize("mode", ["hide-and-seek", "assault"])
def test_a_team_in_its_own_process_gets_the_marks_and_plays_the_same(tmp_path, mode):
    (path := tmp_path / "mine.py").write_text(
        "from fireteam.teams.stock import StockBot\n"
        "class Mine(StockBot):\n"
        "    def on_start(self):\n"
        "        assert self.level.marks\n"
        "        super().on_start()\n"
    )
    here, apart = (ft.play(path, mode=mode, minutes=0.5, isolation=each) for each in ("none", "process"))
    assert here.digest == apart.digest
