"""OpenArena's own maps. Each test skips where the game is absent."""

import math
import subprocess
import sys

import pytest
from support.paths import DOCS
from support.quake_files import QUAKE

import fireteam as ft
from fireteam.levels.quake.game_maps import summarise_game
from fireteam.levels.quake.measured import MEASURED_MODES, WORLDS, load_measured
from fireteam.levels.quake.real_level import load_native_level
from fireteam.levels.variant import VARIANTS

pytestmark = pytest.mark.usefixtures("real_game")


class Runner(ft.Bot):
    def think(self):
        self.go_to(self.our_flag.base if self.me.has_flag else self.enemy_flag.base)


def test_the_measured_table_covers_the_maps_of_the_game():
    summaries = {entry.name: entry for entry in summarise_game()}
    for name, results in load_measured().items():
        assert ("arena ctf" in results) == ("ctf" in summaries[name].modes)
    assert {"ps37ctf", "oasago1", "oa_bases3", "oa_dm1"} <= set(load_measured())


def test_the_manual_counts_the_measured_table():
    text = (DOCS / "results/openarena.md").read_text(encoding="utf-8")
    for world in WORLDS:
        cells = []
        for trial in (f"{world} {mode}" for mode in MEASURED_MODES):
            results = [each[trial] for each in load_measured().values() if trial in each]
            cells.append(f"{len(results) - results.count(None)} of {len(results)}")
        assert f"| `{world}` | {' | '.join(cells)} |" in text


@pytest.mark.parametrize("name", ["ps37ctf", "oasago1", "oa_bases3"])
def test_a_native_graph_is_compact_and_joins_spawns_flags_and_weapons(name):
    level = load_native_level(name, VARIANTS["ctf"], QUAKE, {"weapon_rocketlauncher": "rockets"})
    places = [each.position for each in (*level.spawns, *level.spots)]
    for base in level.bases.values():
        assert max(level.distance(place, base) + level.distance(base, place) for place in places) < math.inf
    assert level.spots
    assert len(level.graph.nodes) < 600


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize(
    ("name", "side"), [("ps37ctf", "red"), ("oa_ctf4ish", "blue")], ids=["stairs", "pads"]
)
def test_a_lone_bot_captures(world, name, side):
    size = "1:0" if side == "red" else "0:1"
    result = ft.play(Runner, Runner, world=world, map=name, size=size, minutes=3, score_limit=1)
    assert result.score[side] == 1


def test_maps_whose_graphs_are_kept_load_without_scipy():
    script = """
import sys
from fireteam.match.arena_maps import arena_map
from fireteam.levels.quake.real_level import load_native_level
from fireteam.levels.variant import WITH_FLAGS
from fireteam.worlds.openarena.rules import load_rules
arena_map("ps37ctf"), load_native_level("ps37ctf", WITH_FLAGS, load_rules()[0].movement, {})
print("scipy.sparse" in sys.modules)"""
    for _ in range(2):
        run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "False\n"
