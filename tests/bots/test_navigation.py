import itertools
import math

import pytest
from support.mesh_making import write_level
from support.scenes import Puppet, once, yard

import fireteam as ft
from fireteam.levels.level import Level
from fireteam.physics.movement import LinkKind


@pytest.mark.parametrize(
    ("weapon", "needs"),
    [("minigun", LinkKind.LIFT), ("flak_cannon", LinkKind.PAD), ("shock_rifle", LinkKind.DOUBLE_JUMP)],
)
@pytest.mark.parametrize("skill", [0, 7])
def test_one_order_takes_a_bot_up_a_lift_a_pad_or_a_jump(weapon, needs, skill):
    scene = yard(size="1:0", skill=skill)
    bot, kinds = scene.red[0], set()
    once(bot, lambda bot: bot.go_to(bot.items.of(weapon).nearest()))

    def has_it():
        kinds.add(getattr(bot._mind.navigator.link, "kind", None))
        return weapon in scene.state(bot).weapons

    assert scene.run(30, until=has_it)
    assert needs in kinds
    assert "stuck" not in bot.told


def test_a_route_is_run_at_nearly_full_speed_and_ends_at_the_place():
    scene = yard(size="1:0")
    bot, goal = scene.red[0], ft.Vec(137, 921, 44)
    seconds = bot.route_length(goal) / scene.rules.movement.run_speed
    once(bot, lambda bot: bot.go_to(goal))
    scene.step()
    assert scene.run(seconds + 1, until=lambda: bot.destination is None)
    assert bot.distance_to(goal) < 40


def test_bots_that_meet_head_on_pass_each_other():
    scene = yard(size="2:0")
    ends = [(200, -1200, 44), (200, -400, 44)]
    for bot, start, end in zip(scene.red, ends, reversed(ends), strict=True):
        scene.place(bot, start)
        once(bot, lambda bot, end=end: bot.go_to(end))
    scene.run(3)
    assert [bot.distance_to(end) < 40 for bot, end in zip(scene.red, reversed(ends), strict=True)] == [
        True
    ] * 2


def test_a_place_inside_a_wall_becomes_taboo_for_a_while():
    scene = yard(size="1:0")
    bot, answers = scene.red[0], []
    scene.place(bot, (0, -300, 0))
    bot.script = lambda bot: answers.append(bot.go_to((0, 0, 44)))
    assert scene.run(15, until=lambda: not answers[-1])
    assert "stuck" in bot.told
    assert bot.go_to((0, -100, 44))  # the taboo covers only its own place
    assert scene.run(16, until=lambda: answers[-1])


def test_a_bot_in_a_shaft_respawns_as_the_last_resort_and_its_time_there_is_counted():
    scene = yard(size="1:0")
    bot = scene.red[0]
    scene.place(bot, (-1100, 0, -400))
    bot.script = lambda bot: bot.go_to(bot.enemy_flag.base)
    assert not scene.run(9, until=lambda: scene.state(bot) is None)
    assert scene.run(15, until=lambda: scene.state(bot) is None)
    assert scene.result().players[0].stuck_seconds > 5
    assert scene.run(20, until=lambda: scene.flag_state("blue") == "taken")


def test_bad_links_are_given_up_but_never_the_last_way_to_a_base_or_spawn():
    mind = yard().red[0]._mind
    tables, fixer = mind.tables, mind.navigator.fixer
    links = range(len(tables.level.graph.links))
    for link in links:
        fixer.blame(link, 0.0)
    assert not fixer.banned  # one failure may be bad luck
    for link in links:
        fixer.blame(link, 0.0)
    assert len(links) / 2 < len(fixer.banned) < len(links)
    assert all(fixer.routes.distance(a, b) < math.inf for a in tables.vital_nodes for b in tables.vital_nodes)
    fixer.lift_bans(1000.0)
    assert fixer.routes is tables.routes


@pytest.mark.parametrize(("sway", "seconds"), [(0, (1, 3)), (100, (10, 23))])
def test_a_bot_notices_standing_still_and_getting_no_nearer(sway, seconds):
    """The first alarm plans afresh, and the second tells the bot."""
    scene = yard(size="1:0", tick=0.05)
    bot = scene.red[0]
    bot.script = lambda bot: bot.go_to((0, -300, 44))

    def is_told():
        scene._world._state.actors[bot.id].body.position[:2] = sway * (round(scene.time * 2) % 2), -1900
        scene._world._state.actors[bot.id].body.stalled = 0.0  # or the world would report the failure
        return "stuck" in bot.told

    assert scene.run(30, until=is_told)
    assert seconds[0] < scene.time < seconds[1]


def test_a_bot_whose_leap_ends_in_a_crevice_notices_and_gets_out(tmp_path):
    """At the foot of the steep side, a body leaves the ground and lands again without moving."""
    profile = [(-600, 0), (-100, 0), (0, -70), (100, 50), (600, 50)]
    faces = [
        [(x, -100, z), (to_x, -100, to_z), (to_x, 100, to_z), (x, 100, z)]
        for (x, z), (to_x, to_z) in itertools.pairwise(profile)
    ]
    points = [["PlayerStart0", -300, 0, 43], ["PathNode0", 200, 0, 93]]
    scene = ft.Scenario(Puppet, Puppet, mode="tdm", size="1:0", map=write_level(tmp_path, faces, points))
    scene.step()
    bot, goal = scene.red[0], ft.Vec(400, 0, 94)
    body = scene._world._state.actors[bot.id].body
    bot.script = lambda bot: bot.go_to(goal)
    assert scene.run(5, until=lambda: bot.position.z > 70 and not bot.me.on_ground)
    body.position[:], body.velocity[:] = (-40, body.position[1], 30), (0, 0, 0)  # as if shot down
    body.wants_double_jump = False
    assert scene.run(15, until=lambda: bot.distance_to(goal) < 40)


def test_a_team_copes_with_a_level_that_has_no_geometry(monkeypatch):
    def bare(level, settings):
        return Level(level.name, level.graph, level.spawns, level.spots, level.bases, level.posts, None)

    monkeypatch.setattr("fireteam.worlds.arena.world.level_as_told", bare)
    scene = yard("posh", "stock", size=3, seed=2)
    assert scene.level.can_see((0, 0, 0), (1, 1, 1)) is None
    scene.run(120)
    assert sum(player.flags_taken for player in scene.result().players) > 2


@pytest.mark.parametrize(("threat", "zigzags"), [((0, 5000, 44), True), ((9000, -900, 44), False)])
def test_weaving_leaves_the_line_only_when_it_runs_along_the_line_of_fire(threat, zigzags):
    scene = yard(size="1:0")
    bot, goal, sideways = scene.red[0], ft.Vec(0, -200, 44), []
    scene.place(bot, (0, -1900, 0))
    bot.script = lambda bot: (bot.go_to(goal), bot.weave(threat))
    assert scene.run(7, until=lambda: sideways.append(bot.me.velocity.x) or bot.distance_to(goal) < 60)
    assert (min(sideways) < -250 and max(sideways) > 250) == zigzags


def test_go_to_gives_a_plain_bool_and_says_why_it_refused():
    scene = yard(size="1:1")
    bot = scene.red[0]
    assert (bot.go_to(bot.our_flag) is True, bot.why_refused) == (True, None)
    bot.tactics.weigh_links(lambda link: math.inf)
    assert (bot.go_to(bot.enemy_flag) is False, bot.why_refused) == (True, ft.Refusal.NO_ROUTE)
    bot.tactics.weigh_links(None)
    scene.place_flag("red", "blue-1")
    assert scene.run(10, until=lambda: bot.our_flag.position is None)
    assert (bot.go_to(bot.our_flag), bot.why_refused) == (False, ft.Refusal.UNKNOWN_PLACE)
    bot.script = lambda bot: bot.go_to((0, 0, 44))  # inside the wall
    assert scene.run(20, until=lambda: bot.why_refused is ft.Refusal.GIVEN_UP)
    bot.react()
    assert f"{bot.why_refused}" == "a commander's order has the legs"


def test_the_edges_of_the_nodes_are_the_links_and_a_slow_body_has_fewer():
    graph = ft.Scenario(map="ramparts").level.graph
    edges = [(node, edge) for node in range(len(graph.nodes)) for edge in graph.edges_from(node)]
    assert sorted(edge.link for _, edge in edges) == sorted(graph.links)
    assert all((graph.nodes[node], graph.nodes[edge.node]) == edge.link[1:3] for node, edge in edges)
    assert sum(len(graph.edges_from(node, 0.6)) for node in range(len(graph.nodes))) < len(edges)
    graph.edges_from(0).clear()
    assert graph.edges_from(0)
    with pytest.raises(IndexError, match="numbered from 0"):
        graph.edges_from(-1)
    with pytest.raises(TypeError, match="anchor"):
        graph.edges_from(graph.nodes[0])
