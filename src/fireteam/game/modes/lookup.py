"""Find a mode by the name that settings hold: a shipped one's, a file's, or a given class's."""

import contextlib
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

from fireteam.common.errors import InputError, choose
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.modes.mode import GameMode
from fireteam.game.modes.mode_file import check_traits, load_mode
from fireteam.game.modes.publishing import Freezer

_given: dict[str, type[GameMode]] = {}  # classes from scripts
_traits: dict[str, type[GameMode]] = {}  # of users' modes, as last read or told


class Traits(NamedTuple):
    """A user's mode without its code, for a process that cannot read the file."""

    base: type[GameMode]  # the nearest of Fireteam's own classes
    class_name: str
    attributes: dict[str, Any]


def is_mode_file(name: str) -> bool:
    return name.lower().endswith(".py")


def name_mode(mode: object) -> str:
    """Check a mode that a user gives, and take in its traits as they are now."""
    if isinstance(mode, type) and issubclass(mode, GameMode):
        name = _name_class(mode)
    elif not isinstance(mode, str):
        raise InputError(f"{mode!r} is not a mode", cure="Give a name, a path, or a subclass of GameMode")
    elif is_mode_file(mode) or mode in _given:
        name = mode
    elif Path(mode).suffix or len(Path(mode).parts) > 1:
        raise InputError(f"{mode} is not a mode's file", cure="Give a .py file")
    else:
        name = choose("mode", mode, GAME_MODES)
    if name not in GAME_MODES:
        learn_traits(name, _as_data(class_of(name)))
    return name


def class_of(name: str) -> type[GameMode]:
    """With its rules, for the world that runs them."""
    return GAME_MODES.get(name) or _given.get(name) or load_mode(name)


def traits_of(name: str) -> type[GameMode]:
    """A user's mode has a stand-in with no rules, which is the same in every process."""
    if name not in GAME_MODES and name not in _traits:
        name = name_mode(name)
    return GAME_MODES.get(name) or _traits[name]


def traits_as_data(name: str) -> Traits | None:
    """None where this process knows of no such mode of a user's."""
    return _as_data(_traits[name]) if name in _traits else None


def learn_traits(name: str, traits: Traits) -> None:
    _traits[name] = type(traits.class_name, (traits.base,), traits.attributes | {"__module__": __name__})


def require_mode(game: str, mode: str, known: Collection[str]) -> None:
    """For a real game, which has its own rules."""
    if mode not in known:
        *others, last = (name for name in GAME_MODES if name in known)
        cause = f"{game} has no mode {mode}, only {', '.join(others)} and {last}"
        is_near = mode == "dom" and "ddom" in known
        cure = "Choose ddom, its Double Domination" if is_near else "Play it with `--world arena`"
        raise InputError(cause, cure=cure)


def _name_class(kind: type[GameMode]) -> str:
    for name, shipped in GAME_MODES.items():
        if kind is shipped:
            return name
    name = kind.__name__ + " (own)" * (kind.__name__.casefold() in GAME_MODES)
    check_traits(kind, name)
    _given[name] = kind
    return name


def _as_data(kind: type[GameMode]) -> Traits:
    base = next(each for each in kind.__mro__ if each is GameMode or each in GAME_MODES.values())
    attributes = {}
    for name in dir(kind):
        if not name.startswith("_"):
            with contextlib.suppress(TypeError, ValueError):  # it is code, or no plain data
                attributes[name] = Freezer(name).freeze(getattr(kind, name))
    return Traits(base, kind.__name__, attributes)
