"""`javabot` against what is known of CMU_JBot, and Hoang's three strategies over it."""

from collections import Counter

import pytest

import fireteam as ft

HALL, OFFICE = (0, -380, 0), (-1100, 1100, 0)


def depot(red, size="1:0", **settings):
    return ft.Scenario(red, mode="dom", size=size, **settings)


def orders(scene):
    return [scene.order(bot) for bot in scene.red]


def changes_of_state(scene, seconds):
    bot, times = scene.red[0], []
    while scene.time < seconds:
        was = bot.is_dominating
        if scene.run(seconds - scene.time, until=lambda was=was: bot.is_dominating != was):
            times.append(round(scene.time))
    return times


def test_with_every_point_found_it_explores_for_15_s_and_then_dominates_for_good():
    with depot("javabot") as scene:
        scene.step()
        assert changes_of_state(scene, 120) == [15]
        assert {scene.point_owner(name) for name in scene.points} == {"red"}


def test_with_a_point_unfound_it_explores_for_40_s_and_dominates_for_20():
    with depot("javabot") as scene:
        scene.step()
        bot = scene.red[0]
        bot.found, bot.look_and_shoot = bot.found[:1], lambda: None
        assert changes_of_state(scene, 125) == [40, 60, 100, 120]


@pytest.mark.parametrize(
    ("ours", "sixteenths"),
    [((), (9, 3, 4)), (("point1",), (2, 6, 8)), (("point1", "point2", "point3"), (8, 8, 0))],
)
def test_it_tosses_coins_for_the_first_third_and_second_point_and_else_takes_one_of_two(ours, sixteenths):
    with depot("javabot") as scene:
        for name in ours:
            scene.set_point(name, "red")
        scene.step(2)
        chosen = Counter(scene.red[0].choose_point().name for _ in range(4000))
        assert [16 * chosen[name] / 4000 for name in scene.points] == pytest.approx(sixteenths, abs=0.4)


def test_it_follows_its_path_to_the_end_though_the_point_is_ours_by_then():
    with depot("javabot") as scene:
        scene.run(14)
        scene.place("red-1", OFFICE)
        scene.run(1.5)
        bot = scene.red[0]
        [name] = [name for name, place in scene.points.items() if place == bot.goal]
        scene.set_point(name, "red")
        assert scene.run(25, until=lambda: bot.goal != scene.points[name] or not bot.destination)
        assert bot.distance_to(scene.points[name]) < 100


def test_it_sets_off_3_s_after_a_death():
    with depot("javabot") as scene:
        scene.run(16)
        bot = scene.red[0]
        bot.dominate = bot.respawn
        assert scene.run(1, until=lambda: scene.state(bot) is None)
        died = scene.time
        del bot.dominate
        assert scene.run(3, until=lambda: scene.state(bot))
        scene.step()
        assert scene.run(5, until=lambda: bot.destination)
        assert scene.time - died == pytest.approx(3.1, abs=0.25)


def test_it_explores_by_straight_runs_and_turns_aside_for_a_point():
    with depot("javabot", points_known=False) as scene:
        scene.place("red-1", HALL)
        bot, goals = scene.red[0], set()
        while len(goals) < 8:
            assert scene.run(10, until=lambda: bot.goal and bot.goal not in goals)
            assert bot.level.can_walk(bot.position, bot.goal)
            goals.add(bot.goal)
        point = scene.points["point1"]
        scene.set_point("point1", "blue")
        scene.place("red-1", point + ft.Vec(400, 0, 0), facing=point)
        assert scene.run(2, until=lambda: scene.point_owner("point1") == "red")


def test_it_shoots_on_its_way_with_the_weapon_that_it_began_with():
    with depot("javabot", "1:1") as scene:
        scene.run(16)
        bot = scene.red[0]
        scene.place("red-1", (1900, -1700, 0), facing=(1200, -1700, 0))
        scene.place("blue-1", (1200, -1700, 0))
        scene.give("red-1", "minigun")
        goal = bot.goal
        scene.run(0.5)
        assert (bot.target.name, bot.destination, bot.me.weapon) == ("blue-1", goal, "assault_rifle")


@pytest.mark.parametrize(("team", "count"), [("hoang-half", 2), ("hoang-all", 3)])
def test_a_patrol_is_made_of_single_orders_and_no_two_bots_share_a_point(team, count):
    with depot(team, "2:0") as scene:
        scene.run(100)
        plans = [decision.outcome.plan for decision in scene.trace("red")]
        assert [decision.time for decision in scene.trace("red")] == pytest.approx(range(0, 100, 8))
        assert {step[0] for plan in plans for step in plan} == {"!go-to"}
        assert all(len({step[2] for step in plan}) == 2 for plan in plans)
        for name in ("red-1", "red-2"):
            assert len({step[2] for plan in plans for step in plan if step[1] == name}) == count


@pytest.mark.parametrize("team", ["hoang-half", "hoang-all", "hoang-dynamic"])
def test_the_bots_search_without_orders_and_that_is_no_cause_for_a_warning(team):
    with depot(team, "2:0", points_known=False) as scene:
        assert scene.run(300, until=lambda: any(orders(scene)))
        assert scene.trace("red")[0].outcome.plan == []
        assert scene.run(30, until=lambda: scene.result().commanders["red"].orders_done)
        assert scene.result().warnings == []


def test_dynamic_domination_sends_one_bot_to_a_lost_point_and_both_out_when_none_is_lost():
    with depot("hoang-dynamic", "2:0") as scene:
        for name in scene.points:
            scene.set_point(name, "red")
        scene.step()
        assert len(set(orders(scene)) - {None}) == 2
        scene.run(7.5)
        scene.place("red-1", HALL)
        scene.place("red-2", (1200, -1700, 0))
        scene.set_point("point3", "blue")
        scene.run(0.5)
        assert orders(scene) == [None, ("go-to", "point3")]
        assert scene.run(6, until=lambda: scene.point_owner("point3") == "red")
        assert scene.run(2, until=lambda: scene.order("red-2") is None)
        assert scene.run(1, until=lambda: scene.red[1].destination)
