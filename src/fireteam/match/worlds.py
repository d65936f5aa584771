"""Turn a world's name into a world."""

from collections.abc import Collection

from fireteam.common.errors import InputError, choose
from fireteam.game.settings import Settings
from fireteam.game.world import World


def is_remote(settings: Settings) -> bool:
    """Whether the world is somebody's server, which has its own maps and plays one match at a time."""
    return settings.world.strip().lower().startswith("gamebots:")


def open_world(settings: Settings, native_sides: Collection[str] = ()) -> World:
    if is_remote(settings):
        from fireteam.worlds.gamebots.client.world import GameBotsWorld

        return GameBotsWorld(settings, native_sides)
    name = choose("world", settings.world, ["arena", "openarena", "gamebots://HOST[:PORT]"])
    if settings.log_wire:
        raise InputError(f"the world {name} has no wire to log", cure="Leave it out, or play over GameBots")
    if name == "openarena":
        from fireteam.worlds.openarena.world import OpenArenaWorld

        return OpenArenaWorld(settings, native_sides)
    wishes = {
        "native bots": native_sides,
        "demos": settings.demo,
        "real time": settings.realtime or settings.port,
    }
    for what, wished in wishes.items():
        if wished:
            raise InputError(f"the arena has no {what}", cure="Choose the world openarena")
    from fireteam.worlds.arena.world import ArenaWorld

    return ArenaWorld(settings)
