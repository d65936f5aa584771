"""Turn a world's name into a world."""

from collections.abc import Collection

from fireteam.common.errors import InputError, choose
from fireteam.game.settings import Settings
from fireteam.game.world import World


def open_world(settings: Settings, native_sides: Collection[str] = ()) -> World:
    if settings.world.strip().lower().startswith("gamebots:"):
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
