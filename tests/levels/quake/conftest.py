import pytest
from support.quake_files import FLOOR, WALLS, YARD_AREAS, make_aas, make_bsp, make_pk3, thing, yard

from fireteam.common.errors import InputError
from fireteam.levels.quake.install import VARIABLE, find_game
from fireteam.levels.reading import cache


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache of graphs and geometry. Kernels stay where they are, compiled."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def write(tmp_path, own_cache):
    """Write a map's files, and give the name by which to load it."""

    def write(bsp, aas=None):
        (tmp_path / "yard.bsp").write_bytes(bsp)
        if aas is not None:
            (tmp_path / "yard.aas").write_bytes(aas)
        return str(tmp_path / "yard.bsp")

    return write


@pytest.fixture
def small_game(tmp_path, own_cache, monkeypatch):
    """A folder laid out as Debian's packages are, with the maps yard (flags) and cell (no flags, no AAS)."""
    root = tmp_path / "game"
    cell = make_bsp([FLOOR, *WALLS], [thing("info_player_deathmatch", (0, 0, 24))])
    files = {"maps/Yard.bsp": yard(), "maps/yard.aas": make_aas(YARD_AREAS), "maps/cell.bsp": cell}
    make_pk3(root / "usr/lib/openarena-server/baseoa/pak0.pk3", files)
    (root / "usr/lib/ioquake3").mkdir()
    (root / "usr/lib/ioquake3/ioq3ded").touch()
    monkeypatch.setenv(VARIABLE, str(root))
    return root


@pytest.fixture(scope="session")
def real_game():
    try:
        return find_game()
    except InputError as error:
        pytest.skip(str(error))
