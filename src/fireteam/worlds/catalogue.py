"""The worlds by name. A world's own modules are slow to import, so they wait until it is opened."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

from fireteam.common.errors import InputError, choose
from fireteam.game.capabilities import Capabilities
from fireteam.game.settings import Settings

if TYPE_CHECKING:
    from fireteam.game.world import World


class WorldType(NamedTuple):
    title: str
    opener: str  # its class of `World`
    capabilities: Capabilities
    game: str = ""  # whose weapons it has; empty where only a server can tell
    rules: str = ""  # its `load_rules`, likewise
    default_maps: Mapping[str, str] = {}  # by mode, where a mode's own default is no map of the world's
    kernels: tuple[str, ...] = ()  # modules and packages for `precompiling`


WORLDS = {
    "arena": WorldType(
        "Arena",
        "fireteam.worlds.arena.world:ArenaWorld",
        Capabilities(repeatable=True, geometry=True, cheats=True),
        "ut2004",
        "fireteam.worlds.arena.rules:load_rules",
        kernels=("fireteam.worlds.arena.kernels.step", "fireteam.worlds.arena.kernels"),
    ),
    "openarena": WorldType(
        "OpenArena",
        "fireteam.worlds.openarena.world:OpenArenaWorld",
        Capabilities(geometry=True, real_game=True),
        "openarena",
        "fireteam.worlds.openarena.rules:load_rules",
        {"ctf": "ps37ctf", "dom": "czest1dm", "tdm": "aggressor", "dm": "aggressor"},
    ),
    "gamebots": WorldType(
        "GameBots server",
        "fireteam.worlds.gamebots.client.world:GameBotsWorld",
        Capabilities(real_game=True, remote=True),
    ),
    "gamebots99": WorldType(
        "UT99 server",
        "fireteam.worlds.gamebots.client.ut99.world:Gamebots99World",
        Capabilities(real_game=True, remote=True),
    ),
}
_SPELT = {name + "://HOST[:PORT]" * each.capabilities.remote: name for name, each in WORLDS.items()}


def world_name(world: str) -> str:
    """The key in `WORLDS` of the setting `world`, which for a remote one is an address."""
    scheme, colon, _ = world.strip().lower().partition(":")
    if colon and scheme in WORLDS and WORLDS[scheme].capabilities.remote:
        return scheme
    return _SPELT[choose("world", world, _SPELT)]


def capabilities_of(world: str) -> Capabilities:
    return WORLDS[world_name(world)].capabilities


def open_world(settings: Settings, native_sides: Collection[str] = ()) -> World:
    entry = WORLDS[name := world_name(settings.world)]
    if settings.log_wire and not entry.capabilities.remote:
        raise InputError(f"the world {name} has no wire to log", cure="Leave it out, or play over GameBots")
    if settings.rules and entry.capabilities.real_game:
        cure = "Leave out the rules, or play in the arena"
        raise InputError(f"the world {name} is a real game, whose rules cannot be changed", cure=cure)
    world: World = resolve_name(entry.opener)(settings, native_sides)
    return world
