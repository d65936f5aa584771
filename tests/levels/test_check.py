import pytest
from support.map_making import ROOM, SAMPLE, SPAWN, load, write_map
from support.scenes import Puppet

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.levels.tools.check import measure
from fireteam.match.arena_maps import arena_map, map_problems
from fireteam.physics.movement import LinkKind

pytestmark = pytest.mark.usefixtures("graph_cache")

TOWER = "boxes = [{ min = [300, 300, 0], max = [600, 600, 300] }]\n"


def problems(folder, text):
    return [(problem.place.line, problem.cause) for problem in map_problems(load(folder, text))]


def test_a_sound_map_has_no_problems():
    assert map_problems(arena_map(str(SAMPLE))) == []


def test_an_item_out_of_reach_is_reported(tmp_path):
    item = 'items = [{ type = "minigun", at = [450, 450, 300] }]'
    assert problems(tmp_path, ROOM + SPAWN + TOWER + item) == [
        (4, "the minigun at (450, 450, 344) cannot be reached")
    ]


def test_an_item_in_a_pit_is_reported(tmp_path):
    rows = """rooms = [{ min = [-600, -600, 0], max = [600, 600, 600] },
                       { min = [200, 200, -300], max = [600, 600, 0] }]
        items = [{ type = "minigun", at = [400, 400, -300] }]"""
    assert problems(tmp_path, SPAWN + rows) == [
        (4, "there is no way back from the minigun at (400, 400, -256)")
    ]


def tower(height):
    """With a spawn on top. A fall of 1,200 costs 14 health, and one of 2,300 costs 58."""
    return f"""rooms = [{{ min = [-600, -600, 0], max = [600, 600, 3000] }}]
        boxes = [{{ min = [300, 300, 0], max = [600, 600, {height}] }}]
        items = [{{ type = "minigun", at = [-300, 0, 0] }}]
        spawns = [{{ at = [0, 0, 0], side = "blue" }}, {{ at = [450, 450, {height}], side = "red" }}]
        """


def test_a_fall_that_hurts_is_taken_if_there_is_no_other_way_down(tmp_path):
    assert problems(tmp_path, tower(1200)) == []
    scene = ft.Scenario(
        Puppet, Puppet, map=tmp_path / "test.toml", mode="tdm", size="1:0", spawn_protection=0
    )
    bot = scene.red[0]
    scene.step()
    scene.place(bot, (450, 450, 1200))
    bot.script = lambda bot: bot.go_to((-300, 0, 44))
    assert scene.run(10, until=lambda: "minigun" in scene.state(bot).weapons)
    assert 80 < scene.state(bot).health < 90


def test_a_fall_that_hurts_is_not_taken_beside_a_teleporter_nor_if_it_costs_over_half_a_life(tmp_path):
    graph = load(
        tmp_path, tower(1200) + "teleporters = [{ at = [550, 350, 1200], to = [0, -300, 0] }]"
    ).level.graph
    assert {link.kind for link in graph.links if link.start.z > link.end.z + 100} == {LinkKind.TELEPORT}
    assert problems(tmp_path, tower(2300)) == [(4, "there is no way back from the spawn at (450, 450, 2344)")]


def test_a_spawn_room_may_have_no_way_in_but_a_flag_may_not_lie_there(tmp_path):
    text = ROOM + TOWER + "spawns = [{ at = [0, 0, 0] }, { at = [500, 500, 300] }]\n"
    assert problems(tmp_path, text + 'items = [{ type = "minigun", at = [400, 400, 300] }]') == []
    flags = 'flags = [{ at = [400, 400, 300], side = "red" }, { at = [-400, 0, 0], side = "blue" }]'
    assert problems(tmp_path, text + flags) == [(4, "the red flag at (400, 400, 344) cannot be reached")]


def test_a_match_is_refused_only_if_its_own_objective_is_out_of_reach(tmp_path):
    flags = 'flags = [{ at = [400, 400, 300], side = "red" }, { at = [-400, 0, 0], side = "blue" }]'
    path = str(write_map(tmp_path, ROOM + SPAWN + TOWER + flags))
    with pytest.raises(InputError, match=r"test.toml:4:10: the red flag at .* cannot be reached"):
        ft.play("stock", "stock", map=path, mode="ctf", minutes=0.01)
    assert ft.play("stock", "stock", map=path, mode="tdm", minutes=0.01).mode == "tdm"


def test_a_device_that_leads_nowhere_is_reported_at_its_row(tmp_path):
    lift = "lifts = [{ min = [-500, -500, -16], max = [-300, -300, 8], rise = 300 }]"
    assert problems(tmp_path, ROOM + SPAWN + lift) == [(3, "no route can use the lift at (-400, -400, -4)")]


def test_a_flag_beyond_a_slow_bots_jump_is_reported_but_an_item_is_not(tmp_path):
    islands = """boxes = [{ min = [-800, -200, -50], max = [200, 200, 0] },
                          { min = [620, -200, -50], max = [1500, 200, 0] }]
        flags = [{ at = [-400, 0, 0], side = "red" }, { at = [700, 0, 0], side = "blue" }]
        items = [{ type = "minigun", at = [1200, 0, 0] }]"""
    assert problems(tmp_path, SPAWN + islands) == [
        (4, "at 60% of the run speed, the blue flag at (700, 0, 44) cannot be reached")
    ]


def test_measures_of_a_bare_room(tmp_path):
    flags = 'flags = [{ at = [-300, 0, 0], side = "red" }, { at = [300, 0, 0], side = "blue" }]'
    facts = measure(load(tmp_path, ROOM + SPAWN + flags))
    assert (facts["brushes"], facts["pairs_in_sight"], facts["flag_to_flag"]) == (6, 1, 600)
    assert facts["route_flag_to_flag"] == pytest.approx([600, 600], abs=2)
