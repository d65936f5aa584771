"""UT2004's rules: both points held for 10 s score 1, and are then out of play for 10 s."""

import pytest
from support.scenes import Puppet

import fireteam as ft


@pytest.fixture
def scene():
    with ft.Scenario(Puppet, Puppet, mode="ddom", size="2:1") as scene:
        for bot, place in zip(scene.red, scene.points.values(), strict=True):
            scene.place(bot.name, place)
        scene.step()
        yield scene


def owners(scene):
    return [scene.point_owner(name) for name in scene.points]


def test_holding_both_points_scores_and_rests_them(scene):
    assert owners(scene) == ["red", "red"]
    assert scene.run(11, until=lambda: scene.score["red"] == 1)
    assert scene.time == pytest.approx(10, abs=0.3)
    scene.run(9)
    assert owners(scene) == [None, None]
    assert all(point.resting for point in scene.blue[0].points)
    assert scene.run(2, until=lambda: owners(scene) == ["red", "red"])
    assert scene.time == pytest.approx(20, abs=0.6)


def test_a_change_of_owner_starts_the_countdown_again(scene):
    (_, place), spawn = next(iter(scene.points.items())), scene.level.spawns[0].position
    scene.run(7)
    for mover, to in (("red-1", spawn), ("blue-1", place), ("blue-1", scene.level.spawns[1].position)):
        scene.place(mover, to)
        scene.step()
    assert owners(scene) == ["blue", "red"]
    scene.place("red-1", place)
    retaken = scene.time
    assert scene.run(11, until=lambda: scene.score == {"red": 1, "blue": 0})
    assert scene.time == pytest.approx(retaken + 10, abs=0.3)


@pytest.mark.parametrize("team", ["stock", "dom-standard", "dom-improved", "htn-dynamic"])
def test_the_shipped_teams_score_against_nobody(team):
    assert ft.play(team, mode="ddom", size="3:0", minutes=1.5).score["red"] >= 2
