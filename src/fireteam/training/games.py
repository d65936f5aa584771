"""Tell a game by its weapons."""

from collections.abc import Collection

from fireteam.bots.weapons import Choice, has_mode
from fireteam.common.errors import choose
from fireteam.game.rules import Rules
from fireteam.worlds.arena import rules as arena
from fireteam.worlds.openarena import rules as openarena

_WORLDS = ("arena", "openarena")


def rules_of(world: str) -> Rules:
    return (arena.load_rules() if choose("world", world, _WORLDS) == "arena" else openarena.load_rules("dm"))[
        0
    ]


def world_with(choices: Collection[Choice]) -> str | None:
    """The world whose game has all these fire modes."""
    return next((name for name in _WORLDS if all(has_mode(rules_of(name), each) for each in choices)), None)
