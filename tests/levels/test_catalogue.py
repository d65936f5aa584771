import msgspec
import pytest
from support.map_making import ROOM, RULES, SPAWN, load, write_map

from fireteam.common.errors import InputError
from fireteam.levels.generate import build
from fireteam.levels.loading import catalogue
from fireteam.levels.loading.lookup import find_map
from fireteam.match.arena_maps import arena_map


@pytest.fixture
def builds(graph_cache, monkeypatch):
    """The layouts whose graphs were made."""
    made, build_graph = [], build.build_graph
    monkeypatch.setattr(build, "build_graph", lambda layout: made.append(layout) or build_graph(layout))
    return made


def load_afresh(folder, text):
    """As a new process would."""
    catalogue._load.cache_clear()
    return load(folder, text).level.graph


def test_a_graph_is_made_once(tmp_path, builds):
    first, second = (load_afresh(tmp_path, ROOM + SPAWN) for _ in range(2))
    assert len(builds) == 1
    assert first.links == second.links
    assert first.costs.tolist() == second.costs.tolist()


def test_an_unchanged_map_is_loaded_once_in_a_process(tmp_path, graph_cache):
    name = str(write_map(tmp_path, ROOM + SPAWN))
    assert arena_map(name) is arena_map(name)


def test_a_changed_map_gets_a_new_graph(tmp_path, builds):
    small, large = (load(tmp_path, ROOM.replace("600", size) + SPAWN).level for size in ("600", "1200"))
    assert len(builds) == 2
    assert len(large.graph.nodes) > len(small.graph.nodes)


def test_changed_rules_get_a_new_graph(tmp_path, builds):
    name = str(write_map(tmp_path, ROOM + SPAWN))
    for movement in (RULES.movement, msgspec.structs.replace(RULES.movement, step_height=18.0)):
        catalogue.load_map(name, movement, RULES.items)
    assert [layout.stage.movement.step_height for layout in builds] == [35, 18]


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "not a zip": lambda data: b"nonsense" * 50,
    "a bare array": lambda data: data[data.index(b"\x93NUMPY") :],
    "bytes changed": lambda data: data[:300] + b"\xff" * 8 + data[308:],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_graph_is_made_again_and_kept(tmp_path, graph_cache, builds, damage):
    links = load_afresh(tmp_path, ROOM + SPAWN).links
    (path,) = graph_cache.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [load_afresh(tmp_path, ROOM + SPAWN).links for _ in range(2)] == [links, links]
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, graph_cache):
    graph_cache.write_text("a file where the folder should be")
    assert load_afresh(tmp_path, ROOM + SPAWN).links


def test_a_shipped_map_is_found_in_any_case_and_a_slip_gets_a_hint():
    assert find_map("Ramparts") == find_map("ramparts")
    with pytest.raises(InputError, match=r"Did you mean 'ramparts'\? Choose from: badlands, boilerworks"):
        find_map("rampart")
