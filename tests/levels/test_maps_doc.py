"""docs/reference/maps.md says what the code does."""

import re

import pytest
from msgspec import inspect
from support.map_making import RULES, load
from support.paths import DOCS

from fireteam.levels.loading.lookup import shipped_maps
from fireteam.levels.mapfile.schema import MapFile
from fireteam.levels.tools.check import measure
from fireteam.match.arena_maps import arena_map, map_problems

PAGE = (DOCS / "reference/maps.md").read_text(encoding="utf-8")


def table_row(name):
    return re.search(rf"^\| `{name}` \|.*", PAGE, re.MULTILINE)[0]


def test_the_example_is_a_sound_map(tmp_path, graph_cache):
    map = load(tmp_path, re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    assert map_problems(map) == []
    assert (set(map.level.bases), len(map.level.spots)) == ({"red", "blue"}, 9)


def test_every_key_and_item_is_listed():
    for field in inspect.type_info(MapFile).fields:
        keys = field.type.item_type.fields if isinstance(field.type, inspect.ListType) else ()
        row = table_row(field.encode_name)
        assert {key.encode_name for key in keys} - set(re.findall(r"`(\w+)", row)) <= {"mirror"}
    assert [name for name in RULES.items if f"`{name}`" not in PAGE] == []


@pytest.mark.parametrize("name", shipped_maps())
def test_the_measures_are_current(name):
    facts = measure(arena_map(name))
    printed = [int(number) for number in re.findall(r"\d+", table_row(name).replace(",", ""))]
    *sizes, in_sight, spots, nodes = printed
    assert spots == facts["item_spots"]
    flags = [facts["flag_to_flag"], facts["route_flag_to_flag"][0]] if "flag_to_flag" in facts else []
    expected = [*facts["extent"][:2], *flags, facts["nodes"]]
    assert [*sizes, nodes] == pytest.approx(expected, rel=0.05)  # ties fall by machine
    assert in_sight == pytest.approx(100 * facts["pairs_in_sight"], abs=2.5)
