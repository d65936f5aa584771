"""The shipped teams in Domination."""

import pytest

import fireteam as ft

HALL, OFFICE = (0, -380, 0), (-1100, 1100, 0)
TEAMS = ["stock", "dom-standard", "dom-improved", "htn-all", "htn-dynamic"]


def depot(red, size="2:0", **settings):
    return ft.Scenario(red, mode="dom", size=size, **settings)


def held(scene):
    return [name for name in scene.points if scene.point_owner(name) == "red"]


def orders(scene):
    return [scene.order(bot) for bot in scene.red]


@pytest.mark.parametrize("team", TEAMS)
def test_a_lone_bot_finds_and_takes_every_hidden_point(team):
    with depot(team, "1:0", points_known=False) as scene:
        assert scene.run(120, until=lambda: len(held(scene)) == 3)
        assert scene.result().players[0].stuck_seconds == 0


@pytest.mark.parametrize("team", ["stock", "dom-standard", "dom-improved", "htn-dynamic"])
def test_a_lost_point_is_taken_back(team):
    with depot(team) as scene:
        assert scene.run(90, until=lambda: len(held(scene)) == 3)
        scene.set_point("point2", "blue")
        assert scene.run(45, until=lambda: len(held(scene)) == 3)


@pytest.mark.parametrize(
    ("team", "shares"), [("dom-standard", False), ("dom-improved", False), ("htn-dynamic", True)]
)
def test_only_a_commander_passes_on_where_a_point_is(team, shares):
    with depot(team, points_known=False) as scene:
        scene.place("red-1", scene.points["point3"] + (-200, 0, 0), facing=scene.points["point3"])
        scene.place("red-2", HALL)
        scene.step()
        scene.place("red-1", OFFICE)
        scene.set_point("point3", "blue")
        scene.step(2)
        assert scene.red[1].points.known == []
        assert (scene.red[1].destination == scene.points["point3"]) == shares


def test_the_standard_bot_leaves_its_way_for_a_fight_and_the_improved_one_does_not():
    for team, chases in (("dom-standard", True), ("dom-improved", False)):
        with depot(team, "1:1") as scene:
            scene.place("blue-1", (1200, -1700, 0))
            scene.place("red-1", (1900, -1700, 0), facing=(1200, -1700, 0))
            scene.step(2)
            assert scene.red[0].target.name == "blue-1"
            assert (scene.red[0].destination.x < 1900) == chases


def test_half_plus_one_patrols_two_points_and_leaves_the_third():
    with depot("htn-half") as scene:
        scene.run(90)
        [(_, round, first), (_, _, second)] = orders(scene)
        assert held(scene) == sorted(round) == sorted([first, second]) == ["point2", "point3"]
        for name in round:
            assert scene.run(30, until=lambda name=name: scene.red[0].distance_to(scene.points[name]) < 100)


def test_half_plus_one_is_three_of_five_points(tmp_path):
    points = ", ".join(f"{{ at = [{x}, 300, 0] }}" for x in (200, 700, 1000, 1900, 2750))
    spawns = ", ".join(f"{{ at = [{x}, 100, 0] }}" for x in range(100, 600, 100))
    path = tmp_path / "row.toml"
    path.write_text(
        f"rooms = [{{ min = [0, 0, 0], max = [2900, 600, 300] }}]\npoints = [{points}]\nspawns = [{spawns}]"
    )
    with depot("htn-half", "4:0", map=path) as scene:
        scene.step()
        assert {frozenset(order[1]) for order in orders(scene)} == {frozenset(["point1", "point2", "point3"])}
        assert len({order[2] for order in orders(scene)}) == 3


def test_control_all_points_has_two_on_patrol_and_the_rest_hunt_together():
    with depot("htn-all", "5:1") as scene:
        scene.place("blue-1", OFFICE)
        scene.step()
        assert [order[0] for order in orders(scene)] == ["patrol"] * 2 + ["search-and-destroy"] * 3
        assert {order[1] for order in orders(scene)[2:]} == {"red-3"}
        assert scene.run(40, until=lambda: all(scene.red[2].distance_to(bot) < 700 for bot in scene.red[3:]))
        assert scene.run(120, until=lambda: any(player.frags for player in scene.result().players[2:5]))


def test_dynamic_domination_sends_the_nearest_bot_to_a_lost_point_and_the_other_to_guard():
    with depot("htn-dynamic") as scene:
        for name in scene.points:
            scene.set_point(name, "red")
        scene.step()
        assert [order[0] for order in orders(scene)] == ["defend", "defend"]
        scene.place("red-1", HALL)
        scene.place("red-2", (1200, -1700, 0))
        scene.set_point("point3", "blue")
        scene.step()
        assert orders(scene) == [("defend", "point1"), ("go-to", "point3")]


@pytest.mark.parametrize("team", ["htn-half", "htn-all", "htn-dynamic"])
def test_every_strategy_has_orders_for_a_large_team_in_a_fight(team):
    result = ft.play(team, "stock", mode="dom", size="12:3", minutes=0.5, points_known=False)
    commander = result.commanders["red"]
    assert (commander.no_plan, commander.over_budget, result.warnings) == (0, 0, [])
    assert commander.share_under_orders > 0.9


def test_the_default_match_is_the_commander_against_its_own_bots_and_repeats():
    first, again = (ft.play(mode="dom", size=2, minutes=1, points_known=False) for _ in range(2))
    assert first.teams == {"red": "htn-dynamic", "blue": "dom-improved"}
    assert (first.digest, first.commanders) == (again.digest, again.commanders)


def test_a_commander_with_nothing_to_say_leaves_dom_improved(tmp_path):
    (tmp_path / "mute.shop").write_text("(defdomain mute ((:method (win) () ())))")
    mute, plain = (
        ft.play(red, mode="dom", size=2, minutes=1) for red in (tmp_path / "mute.shop", "dom-improved")
    )
    assert mute.digest == plain.digest
