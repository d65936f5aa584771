"""The suite that every world must pass. A world joins with a row in `WORLDS`."""

import contextlib
from typing import NamedTuple

import pytest
from support.contract_pilot import Pilot
from support.served_arena import served_arena

from fireteam.common.errors import InputError
from fireteam.game.capabilities import Capabilities
from fireteam.game.settings import Settings
from fireteam.levels.quake.install import find_game
from fireteam.worlds.arena.world import ArenaWorld
from fireteam.worlds.catalogue import open_world
from fireteam.worlds.gamebots.client.ut99.world import Gamebots99World
from fireteam.worlds.gamebots.client.world import GameBotsWorld
from fireteam.worlds.openarena.world import OpenArenaWorld


class Entry(NamedTuple):
    capabilities: Capabilities
    settings: dict  # such as a CTF map, with a weapon to pick up, whose bases are joined by routes
    dom_map: str  # with three points, which no spawn sees all of
    missing: str = ""  # why it cannot run on this machine
    point_modes: tuple = ("dom",)
    lacks: tuple = ()  # what its protocol cannot do or tell, in the words of the mark `uses`


def why_openarena_is_missing():
    try:
        find_game()
    except InputError as error:
        return str(error)
    return ""


WORLDS = {
    "arena": Entry(ArenaWorld.capabilities, {"map": "boilerworks"}, "depot", point_modes=("dom", "ddom")),
    "gamebots": Entry(
        GameBotsWorld.capabilities, {"map": "boilerworks"}, "depot", point_modes=("ddom",), lacks=("pace",)
    ),
    "gamebots99": Entry(
        Gamebots99World.capabilities,
        {"map": "boilerworks"},
        "depot",
        lacks=("drill", "sounds", "facing a place on the run", "pace"),
    ),
    "openarena": Entry(
        OpenArenaWorld.capabilities, {"map": "oasago1"}, "czest1dm", why_openarena_is_missing()
    ),
}


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(capability): a contract test for worlds that have it")
    config.addinivalue_line("markers", "plays(mode): a contract test for worlds with that kind of Domination")
    config.addinivalue_line("markers", "uses(feature): a contract test for worlds that do not lack it")


def pytest_collection_modifyitems(config, items):
    """What a world does not claim is left out, since a skip would fail CI."""

    def applies(item):
        name = item.callspec.params.get("world_name") if hasattr(item, "callspec") else None
        needs = [mark.args[0] for mark in item.iter_markers("needs")]
        modes = {mark.args[0] for mark in item.iter_markers("plays")}
        return name is None or (
            all(getattr(WORLDS[name].capabilities, need) for need in needs)
            and modes <= set(WORLDS[name].point_modes)
            and not any(mark.args[0] in WORLDS[name].lacks for mark in item.iter_markers("uses"))
        )

    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = filter(applies, items)


@pytest.fixture(scope="session", params=WORLDS)
def world_name(request):
    if missing := WORLDS[request.param].missing:
        pytest.skip(missing)
    return request.param


@pytest.fixture(scope="session")
def claimed(world_name):
    return WORLDS[world_name].capabilities


@pytest.fixture(scope="session")
def dom_map(world_name):
    return WORLDS[world_name].dom_map


@pytest.fixture(scope="session")
def point_mode(world_name):
    return WORLDS[world_name].point_modes[0]


@contextlib.contextmanager
def reaching(settings):
    """GameBots is played against our own server."""
    if settings.world not in ("gamebots", "gamebots99"):
        yield settings
        return
    rules = {name: getattr(settings, name) for name in ("mode", "map", "seed", "spawn_protection")}
    if settings.world == "gamebots99":  # where a client cannot ask for a skill
        rules |= {"protocol": "ut99", "skill": settings.red_skill}
    with served_arena(options="&guests=0", **rules) as address:
        yield settings.changed({"world": address})


@pytest.fixture(scope="session")
def playing(world_name):
    """`with playing(**settings) as pilot` opens a world. That can take seconds, so tests share them."""

    @contextlib.contextmanager
    def play(**changes):
        usual = {"world": world_name, "size": 1, "skill": 7, "spawn_protection": 0, "minutes": 600}
        settings = Settings().changed(usual | WORLDS[world_name].settings | changes)
        with reaching(settings) as reached, contextlib.closing(open_world(reached)) as world:
            yield Pilot(world)

    return play


@pytest.fixture(scope="module")
def lasting_duel(playing):
    with playing() as pilot:
        yield pilot


@pytest.fixture
def duel(lasting_duel):
    """One against one, both newly spawned, in a world that a module's tests share."""
    lasting_duel.start_afresh()
    return lasting_duel
