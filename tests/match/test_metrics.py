import msgspec
import numpy as np
import pytest
from support.scenes import YARD

import fireteam as ft
from fireteam.levels.level import Level
from fireteam.match.floor_plan import floor_plan
from fireteam.match.match import Match
from fireteam.match.metrics import HEAT_CELL, Figures, MetricsObserver, unpack

SETTINGS = {"map": "ramparts", "minutes": 2, "seed": 1}


def play(red, blue, settings, also=(), on_tick=None):
    with Match(red, blue, settings, also=also) as match:
        keeper = MetricsObserver(match)
        match.observers.append(keeper)
        return match.play(on_tick), keeper.figures(), match.world.briefing.level


@pytest.fixture(scope="module")
def played():
    return play("posh", "stock", SETTINGS)


def test_keeping_figures_leaves_the_match_as_it_was(played):
    assert played[0].digest == ft.play("posh", "stock", **SETTINGS).digest


def test_weapons_add_up_to_the_worlds_own_tallies(played):
    result, figures, _ = played
    weapons = {bot.name: bot.weapons.values() for bot in figures.bots}
    for player in result.players:
        sums = [
            sum(getattr(each, key) for each in weapons[player.name]) for key in ("shots", "hits", "frags")
        ]
        assert sums == [player.shots, player.hits, player.frags]
    assert sum(player.frags for player in result.players) > 5


def test_a_plan_bots_time_is_shared_among_roles_and_the_branches_of_each_plan(played):
    for bot in played[1].bots:
        assert 80 < bot.seconds <= 120
        assert bot.items
        assert bool(bot.branches) == (bot.side == "red")
        if bot.side == "red":
            moving = sum(time for branch, time in bot.branches.items() if branch.startswith("movement > "))
            assert [sum(bot.roles.values()), moving] == pytest.approx([bot.seconds] * 2, abs=2)


def test_figures_are_small_and_survive_being_stored(played):
    stored = msgspec.json.encode(played[1])
    assert len(stored) < 12_000
    assert msgspec.json.decode(stored, type=Figures) == played[1]


def test_heat_counts_each_death(played):
    result, figures, _ = played
    for side, heat in figures.heat.items():
        deaths = sum(player.deaths for player in result.players if player.side == side)
        assert unpack(heat.deaths, figures.floor).sum() == deaths


def test_a_bot_that_stands_still_heats_the_cell_that_it_stands_in():
    places = []

    class Statue(ft.Bot):
        def think(self):
            places.append(self.me.position)

    _, figures, _ = play(Statue, "stock", {"map": YARD, "size": "1:0", "minutes": 0.1})
    floor, (x, y, _) = figures.floor, places[-1]
    row, column = int((y - floor.bottom) / floor.cell), int((x - floor.left) / floor.cell)
    assert np.argwhere(unpack(figures.heat["red"].movement, floor)).tolist() == [
        [row // HEAT_CELL, column // HEAT_CELL]
    ]
    assert floor.shades()[row, column]


def test_a_long_course_of_the_score_is_thinned_and_stays_true():
    seen = {}
    result, figures, _ = play(
        None,
        None,
        {"mode": "dom", "size": 2, "minutes": 8},
        on_tick=lambda time, scores: seen.setdefault(round(time, 2), dict(scores)),
    )
    assert len(figures.score_times) == 120
    for side, scores in figures.scores.items():
        assert scores == [seen[time][side] for time in figures.score_times]
        assert scores[-1] == result.score[side]
    assert set(figures.marks) == {"point1", "point2", "point3"}


def test_each_side_of_a_free_for_all_has_figures():
    _, figures, _ = play("stock", "stock", {"mode": "dm", "minutes": 0.1}, also=["stock"])
    assert list(figures.heat) == list(figures.scores) == ["red", "blue", "green"]


def test_a_level_with_only_a_graph_is_drawn_along_its_walks(played):
    level = played[2]
    bare = floor_plan(Level("bare", level.graph.reversed(), [], [], {}, {}, None)).shades() > 0
    whole = floor_plan(level).shades() > 0
    assert len(level.graph.nodes) * 3 < bare.sum() < whole.sum() < 0.7 * whole.size
    assert whole[bare].all()
