import shutil

import pytest
from support.quake_files import QUAKE, make_pk3

from fireteam.common.errors import InputError
from fireteam.levels.loading import listing
from fireteam.levels.quake import measured
from fireteam.levels.quake.install import VARIABLE, find_game
from fireteam.levels.quake.real_level import load_native_level
from fireteam.levels.variant import VARIANTS
from fireteam.match.arena_maps import arena_map

PAKS = "usr/lib/openarena-server/baseoa"


def test_links_to_paks_are_followed_inside_the_unpacked_folder(small_game):
    absolute, relative = (make_pk3(small_game / "usr/share/oa" / name, {}) for name in ("b.pk3", "a.pk3"))
    (small_game / PAKS / "pak1.pk3").symlink_to("/usr/share/oa/b.pk3")
    (small_game / PAKS / "PAK2.pk3").symlink_to("../../../share/oa/a.pk3")
    game = find_game()
    assert game.paks == [small_game / PAKS / "pak0.pk3", absolute, relative]
    assert (game.root, game.server.name) == (small_game, "ioq3ded")


@pytest.mark.parametrize(
    ("lost", "cause"),
    [
        ("", "does not name a folder"),
        ("usr/lib/ioquake3", "ioq3ded: this part"),
        (PAKS, "pak0.pk3: this part"),
    ],
)
def test_a_missing_game_says_what_is_missing_and_how_to_get_it(small_game, lost, cause):
    shutil.rmtree(small_game / lost)
    with pytest.raises(InputError, match=f"{cause}.*apt install openarena-server"):
        find_game()


def test_an_unknown_map_gives_the_nearest_of_the_game(small_game):
    for load in (arena_map, lambda name: load_native_level(name, VARIANTS["ctf"], QUAKE, {})):
        with pytest.raises(InputError, match="Did you mean 'yard'"):
            load("yrad")


def test_without_the_game_shipped_maps_are_listed_and_the_others_say_why_not(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    maps, game_missing = listing.list_all()
    assert {entry.source for entry in maps} == {"fireteam"}
    assert "apt install" in game_missing
    with pytest.raises(InputError, match=r"unknown map 'oasago1'.*need the game.*apt install"):
        arena_map("oasago1")


def test_a_map_without_flags_says_which_maps_have_them(small_game):
    with pytest.raises(InputError, match=r"the map cell has no flags\. Maps of OpenArena for ctf: yard$"):
        load_native_level("cell", VARIANTS["ctf"], QUAKE, {})


def test_a_map_without_an_aas_is_for_the_arena_only(small_game):
    with pytest.raises(InputError, match=r"no navigation data.*--world arena"):
        load_native_level("cell", VARIANTS["dm"], QUAKE, {})
    assert arena_map("cell").level.spawns


def test_the_list_joins_the_games_files_with_what_was_measured(small_game, tmp_path, monkeypatch):
    monkeypatch.setattr(measured, "_FILE", tmp_path / "measured.csv")
    measured.save_measured({"yard": {"arena ctf": None, "arena dm": 9, "openarena ctf": 20}})
    cell, yard = (entry for entry in listing.list_all().maps if entry.source == "openarena")
    assert yard.works == {"arena": ["tdm", "dm"], "openarena": ["ctf"]}
    assert yard.unmeasured == {"arena": [], "openarena": ["tdm", "dm"]}
    assert (yard.about, cell.unmeasured) == ("Test yard", {"arena": ["tdm", "dm"], "openarena": []})
