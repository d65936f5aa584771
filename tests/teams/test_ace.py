from pathlib import Path

import pytest
from support.scenes import YARD, Puppet, yard
from support.served_arena import served_arena

import fireteam as ft
from fireteam.bots.plans.library import shooter_registry
from fireteam.bots.skills.cover import Pathfinder
from fireteam.bots.skills.sidestep import sidestep as step_aside
from fireteam.game.settings import MODES
from fireteam.posh import check_plans, format_plan, load_plan
from fireteam.teams.catalogue import SHIPPED

PLANS = sorted(SHIPPED["ace"].path.parent.glob("*.lap"))


def roles(scene):
    return [bot.role for bot in scene.red]


def test_the_checker_is_silent_on_the_plans_and_they_are_tidy():
    plans = [load_plan(path) for path in PLANS]
    assert check_plans(plans, shooter_registry()) == []
    assert [format_plan(plan) for plan in plans] == [path.read_text() for path in PLANS]


@pytest.mark.parametrize(
    ("mode", "size"), [*((mode, 1) for mode in MODES), ("ctf", 32), ("dom", 32), ("tdm", 32)]
)
def test_the_commander_always_has_a_plan_in_any_mode_and_team(mode, size):
    result = ft.play("ace", "stock", mode=mode, size=(size, 1), minutes=0.5 if size == 1 else 0.1)
    commander = result.commanders["red"]
    assert (commander.no_plan, commander.over_budget) == (0, 0)
    assert commander.share_under_orders > 0.8


def test_it_captures_a_flag_over_gamebots_with_no_geometry():
    with served_arena(control=False, mode="ctf", map=YARD) as address:
        result = ft.play("ace", Puppet, world=address, size="2:1", minutes=0.6)
    assert result.score["red"] >= 1


@pytest.mark.parametrize(("seconds_away", "role"), [(3, "gather"), (5.5, "push")])
def test_a_bot_at_the_rally_waits_only_for_one_who_is_near(seconds_away, role):
    first = yard("ace")
    level, rally = first.level, first._match.commanders["red"].team.places["rally"]
    onward, way = level.distance(rally, level.bases["blue"]), seconds_away * first.rules.movement.run_speed
    behind = [node for node in level.graph.nodes if level.distance(node, level.bases["blue"]) > onward]
    scene = ft.Scenario("ace", map=YARD, size="3:0")
    scene.place("red-1", rally)
    for mate in ("red-2", "red-3"):
        behind.remove(place := min(behind, key=lambda node: abs(level.distance(node, rally) - way)))
        scene.place(mate, place)
    scene.step(2)
    assert roles(scene) == [role, "gather", "gather"]


@pytest.mark.parametrize(("spare", "fires"), [(5.0, True), (60.0, False)])
def test_a_distant_enemy_gets_only_the_ammunition_that_can_be_spared(spare, fires):
    variables = {"red.reach": 1.0, "red.spare": spare}
    scene = yard("ace", mode="tdm", variables=variables)
    for _ in range(4):
        scene.place("red-1", (800, -500, 0), facing=(800, 500, 0))
        scene.place("blue-1", (800, 500, 0))
        scene.step()
    assert (scene.result().players[0].shots > 0) == fires


def test_a_chaser_heads_the_thief_off_instead_of_running_at_it():
    scene = yard("ace")
    scene.place("red-1", (-800, -300, 0), facing=(-700, 2000, 0))
    scene.place("blue-1", (0, -1500, 0))
    scene.place_flag("red", "blue-1")
    scene.step(3)
    assert scene.order("red-1") == ("assign", "chase", "thief")
    assert scene.red[0].destination.y > -1000


def test_a_carrier_with_no_teammate_goes_after_the_thief_itself():
    scene = yard("ace")
    scene.place_flag("red", "blue-1")
    scene.place_flag("blue", "red-1")
    scene.step(2)
    assert scene.order("red-1") == ("assign", "chase", "thief")


def test_a_carrier_runs_home_while_our_flag_is_away():
    scene = yard("ace", size="2:1")
    scene.place("blue-1", (-1000, 1850, 400))
    scene.place_flag("red", "blue-1")
    scene.place("red-1", scene.level.bases["blue"])
    assert scene.run(12, until=lambda: scene.state("red-1").position.y < -500)
    assert scene.state("red-1").has_flag


def test_a_carrier_hides_from_its_base_until_our_flag_is_back():
    scene = ft.Scenario("ace", Puppet, size="2:1")
    base, eye_height = scene.level.bases["red"], scene.red[0].rules.movement.eye_height
    scene.place_flag("red", "blue-1")
    scene.place_flag("blue", "red-1")
    scene.step(2)
    assert scene.order("red-1") == ("assign", "carry", "hideout")
    assert not scene.level.can_see(base.raised(eye_height), scene.red[0].objective)
    scene.place_flag("red", None)
    scene.step(2)
    assert scene.order("red-1") == ("assign", "carry", "our-base")


@pytest.mark.parametrize(("end", "is_escorted"), [("blue", True), ("red", False)])
def test_a_carrier_has_an_escort_until_it_is_as_good_as_home(end, is_escorted):
    scene = ft.Scenario("ace", Puppet, size="2:1")
    scene.place("red-1", next(spawn.position for spawn in scene.level.spawns if spawn.side == end))
    scene.place_flag("blue", "red-1")
    scene.step(2)
    assert (ft.capture_odds(scene.red[0]) < 0.5) == is_escorted
    assert (scene.red[1].role == "escort") == is_escorted


@pytest.mark.parametrize(("facing", "hops"), [((800, 500, 0), True), ((800, -2000, 0), False)])
def test_a_standing_bot_hops_only_in_sight_of_an_enemy(facing, hops, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("still.lap").write_text(
        '((DC still (drives ((seen (trigger ((see_player("enemy")))) hop)) ((calm carry_on)))))'
    )
    Path("team.toml").write_text('version = 1\nplans = ["still.lap"]')
    scene = yard("team.toml", mode="tdm")
    scene.place("red-1", (800, -500, 0), facing=facing)
    scene.place("blue-1", (800, 500, 0))
    assert scene.run(2, until=lambda: scene.state("red-1").velocity.z > 0) == hops


@pytest.mark.parametrize(("sidestep", "is_hit"), [(True, False), (False, True)])
def test_a_bot_that_cannot_dodge_runs_out_of_a_rockets_way(sidestep, is_hit):
    scene = yard(mode="tdm")
    runner, gunner = scene.red[0], scene.blue[0]
    scene.place(runner, (800, -1000, 0), facing=(800, 500, 0))
    scene.place(gunner, (800, 500, 0), facing=(800, -1000, 0))
    scene.give(gunner, "rocket_launcher")
    gunner.use_weapon("rocket_launcher")
    scene.run(1.5)
    runner.script = lambda bot: sidestep and step_aside(bot)
    gunner.shoot(runner.position, secondary=False)
    scene.step()
    gunner.cease_fire()
    scene.run(2)
    assert bool(runner.heard("Damaged")) == is_hit


def test_routes_go_round_the_place_where_a_teammate_died():
    def gaps(dread):
        scene = yard(size="2:0")
        bot, pathfinder = scene.red[0], Pathfinder(scene.red[0])
        bot.script = lambda bot: pathfinder.observe()
        scene.place(bot, (100, -1500, 0))
        scene.place("red-2", (700, 0, 0))
        scene.step(2)
        scene.red[1].script = lambda mate: mate.respawn()
        scene.step(2)
        pathfinder.choose(0.0, dread)
        return {link.end.x > 0 for link in bot.tactics.route((100, 1500, 44)) if abs(link.end.y) < 300}

    assert (gaps(0.0), gaps(2.0)) == ({True}, {False})
