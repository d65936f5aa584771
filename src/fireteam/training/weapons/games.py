"""Tell a game by its weapons."""

from collections.abc import Collection
from pkgutil import resolve_name

from fireteam.bots.combat.weapons import Choice, has_mode
from fireteam.common.errors import InputError, Place, choose
from fireteam.game.rules import Rules
from fireteam.worlds.catalogue import WORLDS

_WORLDS = {world.game: name for name, world in WORLDS.items() if world.game}


def rules_of(world: str) -> Rules:
    rules: Rules = resolve_name(WORLDS[choose("world", world, _WORLDS.values())].rules)()[0]
    return rules


def world_with(choices: Collection[Choice]) -> str | None:
    """The world whose game has all these fire modes."""
    fit = (name for name in _WORLDS.values() if all(has_mode(rules_of(name), each) for each in choices))
    return next(fit, None)


def check_choice(game: str, choice: Choice, place: Place) -> None:
    """Refuse a fire mode that the game lacks. Of a game that we do not know, anything may be true."""
    if game in _WORLDS and not has_mode(rules := rules_of(_WORLDS[game]), choice):
        choose(f"weapon of {game}", choice.weapon, rules.weapons, place)
        raise InputError(f"the {choice.weapon} has no second mode", place, "Write primary, or delete the row")
