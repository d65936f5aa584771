"""UT99's Domination in the arena, points in a map, and what a bot knows of them."""

import pytest
from support.map_making import load
from support.scenes import YARD, Puppet

import fireteam as ft
from fireteam.game.events import PointTaken
from fireteam.match.arena_maps import arena_map, map_problems

ROOM = "rooms = [{ min = [0, 0, 0], max = [900, 900, 900] }]\nspawns = [{ at = [100, 100, 0] }]\n"


def depot(red=Puppet, blue=Puppet, **settings):
    return ft.Scenario(red, blue, mode="dom", **settings)


@pytest.mark.parametrize("tick", [0.05, 0.25, 2])
def test_a_point_pays_one_in_five_seconds_after_two_at_any_tick(tick):
    with depot(tick=tick) as scene:
        scene.place("red-1", scene.points["point1"])
        scene.run(6)
        assert scene.score == {"red": 0, "blue": 0}
        scene.run(46)
        assert scene.score == {"red": 10, "blue": 0}


def test_a_point_that_both_sides_stand_on_pays_neither():
    with depot() as scene:
        for name, aside in (("red-1", -30), ("blue-1", 30)):
            scene.place(name, scene.points["point1"] + (aside, 0, 0))
        scene.run(20)
        assert scene.score == {"red": 0, "blue": 0}


@pytest.mark.parametrize(("many", "few"), [("red", "blue"), ("blue", "red")])
def test_of_two_sides_due_to_reach_the_limit_together_the_one_with_more_points_wins(many, few):
    with depot(score_limit=2) as scene:
        scene.set_point("point1", few)
        scene.run(5)
        scene.set_point("point2", many)
        scene.set_point("point3", many)
        scene.run(60)
        assert (scene.time, scene.score, scene.result().winner) == (11, {many: 2, few: 1}, many)


def test_a_bot_remembers_a_point_that_it_has_seen_and_tells_its_team():
    class Watcher(Puppet):
        on_point = Puppet.on_flag

    with depot(Watcher, size="2:1", points_known=False) as scene:
        finder, mate, enemy = *scene.red, *scene.blue
        for bot, x in ((mate, -1100), (enemy, 1100)):
            scene.place(bot, (x, 1100, 0))
        place = scene.points["point1"]
        scene.place(finder, place + ft.Vec(250, 0, 0), facing=place + ft.Vec(900, 0, 0))
        scene.step()
        assert (len(finder.points), finder.points.known, finder.points.nearest()) == (3, [], None)
        assert not finder.go_to(finder.points[0])
        finder.script = lambda bot: bot.face(place)
        scene.run(2)
        assert [point.position for point in mate.points.known] == [place]
        assert (finder.points[0].visible, mate.points[0].visible, enemy.points.known) == (True, False, [])
        finder.script = lambda bot: bot.go_to(bot.points.not_ours.nearest() or bot.position)
        scene.run(3)
        assert mate.heard("PointTaken") == [PointTaken("point1", "red")]
        assert [point.name for point in mate.points.ours] == ["point1"]
        assert enemy.points[0].owner == "red"


def test_the_graph_is_the_same_wherever_the_points_are(tmp_path):
    graphs = [
        load(tmp_path, f"{ROOM}points = [{{ at = [{x}, 777, 0] }}]").level.graph.nodes for x in (333, 555.5)
    ]
    assert graphs[0] == graphs[1]


def test_other_modes_have_no_points():
    with ft.Scenario(Puppet, mode="tdm", map="depot") as scene:
        scene.place("red-1", arena_map("depot").level.points["point1"])
        scene.run(10)
        assert (scene.red[0].points, scene.points, scene.score["red"]) == ([], {}, 0)
        with pytest.raises(ft.InputError, match="the mode tdm has no points"):
            scene.set_point("point1", "red")


def test_a_map_without_points_is_refused():
    with pytest.raises(ft.InputError, match=r"yard\.toml: the map has no points"):
        depot(map=YARD)


def test_points_too_close_together_are_refused(tmp_path):
    with pytest.raises(ft.InputError, match=r":3:\d+: the point at .* is within 200 of another"):
        load(tmp_path, ROOM + "points = [{ at = [500, 500, 0] }, { at = [600, 500, 0] }]")


def test_a_point_out_of_reach_is_reported(tmp_path):
    tower = "boxes = [{ min = [600, 600, 0], max = [900, 900, 600] }]\npoints = [{ at = [750, 750, 600] }]"
    [problem] = map_problems(load(tmp_path, ROOM + tower))
    assert "point" in problem.cause
    assert "cannot be reached" in problem.cause


def test_depot_is_sound_and_its_points_are_about_equally_far_apart():
    map = arena_map("depot")
    first, second, third = map.level.points.values()
    legs = [map.level.distance(*pair) for pair in ((first, second), (second, third), (third, first))]
    assert map_problems(map) == []
    assert max(legs) < 1.15 * min(legs)
