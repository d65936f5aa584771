"""Hide and seek, against the numbers of Pogamut's UT2004HSServer. Red seeks first."""

import math

import pytest

import fireteam as ft

HIDDEN, ON_THE_LAWN = (1800, 1800, 0), ft.Vec(0, 400, 0)


def hidden(seconds=12.5, **settings):
    """The runners are out of sight, and the seeker waits on the lawn, looking east."""
    scene = ft.Scenario(mode="hide-and-seek", **settings)
    for bot in scene.blue:
        scene.place(bot, (1800 - 100 * bot.number, 1800, 0))
    scene.run(8.1)
    scene.place(scene.mode.seeker.name, ON_THE_LAWN, facing=ON_THE_LAWN + ft.Vec(100, 0, 0))
    scene.run(seconds - scene.time)
    return scene


def test_runners_start_evenly_100_from_the_base_and_the_seeker_comes_after_8_s():
    scene = ft.Scenario(mode="hide-and-seek", size=3)
    places = [scene.state(bot).position.flat() for bot in scene.blue]
    assert [place.length for place in places] == pytest.approx([100] * 3)
    assert [places[n].distance(places[n - 1]) for n in range(3)] == pytest.approx([100 * math.sqrt(3)] * 3)
    for bot in scene.blue:
        scene.place(bot, (1800 - 100 * bot.number, 1800, 0))
    assert scene.run(10, until=lambda: any(map(scene.state, scene.red)))
    assert scene.time == 8
    assert [me.position.flat() for me in map(scene.state, scene.red) if me] == [(0, 0, 0)]


@pytest.mark.parametrize(
    ("time", "distance", "points"), [(11, 145, -1000), (11, 155, 0), (12, 145, 0), (12, 95, 100)]
)
def test_near_the_base_is_a_foul_until_12_s_and_then_on_it_is_safe(time, distance, points):
    scene = hidden(time)
    scene.place("blue-1", (-distance, 0, 0))
    scene.step()
    assert scene.score == {"blue": points, "red": -20 if points > 0 else 0}


@pytest.mark.parametrize(
    ("degrees", "distance", "seen"), [(80, 250, True), (90, 250, False), (180, 95, True)]
)
def test_the_seeker_spots_in_0_6_s_within_170_degrees_or_100_units(degrees, distance, seen):
    scene, angle = hidden(), math.radians(degrees)
    scene.place("blue-1", ON_THE_LAWN + ft.Vec(math.cos(angle), math.sin(angle), 0) * distance)
    scene.run(0.5)
    assert scene.score["red"] == 0
    scene.run(0.1)
    assert scene.score == {"red": 20 * seen, "blue": 0}


def test_the_time_in_sight_runs_down_again_out_of_it():
    scene = hidden()
    for place, seconds in [((300, 400, 0), 0.5), (HIDDEN, 0.3), ((300, 400, 0), 0.3)]:
        scene.place("blue-1", place)
        scene.run(seconds)
    assert scene.score["red"] == 0
    scene.step()
    assert scene.score["red"] == 20


def test_the_seeker_captures_the_spotted_at_the_base_but_safety_comes_first():
    scene = hidden(size="1:3")
    scene.place("blue-1", (300, 400, 0))
    scene.place("blue-2", (300, 300, 0))
    scene.run(1)
    scene.place("blue-1", (-60, 0, 0))
    scene.place("red-1", (60, 0, 0))
    scene.step(2)
    assert scene.red[0].published["status"] == {"blue-1": "safe", "blue-2": "captured", "blue-3": "hidden"}
    assert scene.score == {"red": 20 + 20 - 20 + 100, "blue": 100 - 10}
    assert scene.state("blue-2") is None


def test_a_seeker_who_stays_by_the_base_for_7_s_fouls_and_the_runners_survive():
    scene = hidden()
    scene.place("red-1", (140, 0, 0))
    assert scene.run(10, until=lambda: scene.score["red"])
    assert (scene.time, scene.score) == (19.5, {"red": -100, "blue": 50})


def test_a_round_lasts_60_s_and_then_the_other_side_seeks():
    scene = hidden(59.9)
    assert scene.score == {"red": 0, "blue": 0}
    scene.step(2)
    assert scene.score == {"red": 0, "blue": 50}
    assert (scene.red[0].published["round"], scene.red[0].published["seeker"]) == (2, scene.blue[0].id)


@pytest.mark.parametrize(("size", "runs"), [(1, (5, 5)), ("2:0", (10, 0)), ("1:8", (5, 40))])
def test_there_are_ten_rounds_and_runners_who_never_move_foul_in_each(size, runs):
    result = ft.play(ft.Bot, ft.Bot, mode="hide-and-seek", size=size)
    assert (result.game_seconds, result.score) == (80, {"red": -1000 * runs[0], "blue": -1000 * runs[1]})


def test_a_map_with_no_base_uses_a_spawn():
    scene = ft.Scenario(mode="hide-and-seek", map="depot")
    scene.step()
    assert scene.blue[0].published["base"] in [spawn.position for spawn in scene.level.spawns]
