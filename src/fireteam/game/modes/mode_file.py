"""Load a user's mode, check its traits, and name the line at which it fails."""

import contextlib
import inspect
import traceback
import typing
from pathlib import Path
from typing import Annotated, Any

import msgspec

from fireteam.common.blame import blame, is_users
from fireteam.common.errors import InputError, Place, UserCodeError
from fireteam.game.modes.markers import MAX_TEXT
from fireteam.game.modes.mode import GameMode
from fireteam.game.rules import Category
from fireteam.isolation.namespace import Namespace
from fireteam.levels.variant import Objectives

HOOKS = {  # with their parameters
    name: list(inspect.signature(hook).parameters)
    for name, hook in vars(GameMode).items()
    if name.startswith("on_") or name in ("may_spawn", "spawn_places")
}

_BOOL = bool, "True or False"
_TRAITS: dict[str, tuple[Any, str]] = {  # the type of each, and how to say it
    "title": (Annotated[str, msgspec.Meta(max_length=MAX_TEXT)], "a line of text"),
    "defaults": (dict[str, Any], 'a dict of settings, such as {"size": 2}'),
    "default_map": (Annotated[str, msgspec.Meta(min_length=1)], "the name or file of a map"),
    "usual_teams": (tuple[str, str], "the names or files of two teams"),
    "free_for_all": _BOOL,
    "further_sides": _BOOL,
    "own_spawns": _BOOL,
    "lives": (Annotated[int, msgspec.Meta(ge=1)] | None, "a whole number from 1 up, or None"),
    "equipment": (tuple[str, ...] | None, 'a list of item types, such as ["flak_cannon"], or None'),
    "pickups": (tuple[Category, ...] | None, f"a list of {', '.join(typing.get_args(Category))}, or None"),
    "plays_like": (str, 'the name of a mode, such as "tag"'),
    "objectives": (Objectives, '"flags", "points" or None'),
}


def load_mode(path: str) -> type[GameMode]:
    """A fresh class each time, so that no match leaves anything for the next."""
    with contextlib.closing(Namespace()) as namespace:
        module = namespace.run(Path(path))
    classes = [
        each for each in vars(module).values() if isinstance(each, type) and issubclass(each, GameMode)
    ]
    own = list(dict.fromkeys(each for each in classes if each.__module__ == module.__name__))
    leaves = [each for each in own if not any(each in other.__mro__[1:] for other in own)]
    if not leaves:
        raise InputError("the file has no mode", Place(path), "Define a subclass of ft.GameMode")
    if len(leaves) > 1:
        cause = f"it is unclear which of {', '.join(each.__name__ for each in leaves)} is the mode"
        raise InputError(cause, Place(path), "Keep one in each file")
    kind = leaves[0]
    check_traits(kind, path)

    def beside(name: str) -> str:
        return str(Path(path).parent / name) if Path(name).suffix else name

    if isinstance(rules := kind.defaults.get("rules"), str):
        kind.defaults = {**kind.defaults, "rules": beside(rules)}
    kind.default_map = beside(kind.default_map)
    kind.usual_teams = beside(kind.usual_teams[0]), beside(kind.usual_teams[1])
    return kind


def check_traits(kind: type[GameMode], source: str) -> None:
    for name, (shape, wanted) in _TRAITS.items():
        try:
            msgspec.convert(value := getattr(kind, name), shape)
        except msgspec.ValidationError:
            raise InputError(
                f"{name} cannot be {value!r}", place_of(source, name), f"Give {wanted}"
            ) from None
    for name, parameters in HOOKS.items():
        _check_hook(name, getattr(kind, name), parameters)


def _check_hook(name: str, hook: Any, parameters: list[str]) -> None:
    """Now, and not at the first kill of a long match."""
    if not inspect.isfunction(hook):
        return
    place = Place(hook.__code__.co_filename, hook.__code__.co_firstlineno)
    cure = f"Write def {name}({', '.join(parameters)}):"
    if inspect.iscoroutinefunction(hook) or (inspect.isgeneratorfunction(hook) and name != "spawn_places"):
        raise InputError(f"{name} must be a plain method, with no yield or async", place, cure)
    try:
        inspect.signature(hook).bind(*parameters)
    except TypeError:
        raise InputError(f"{name} has the wrong number of parameters", place, cure) from None


def place_of(source: str, trait: str) -> Place:
    """Where a mode's file sets a trait. `source` is the mode's name."""
    with contextlib.suppress(OSError):
        for number, line in enumerate(Path(source).read_text("utf-8", "replace").splitlines(), 1):
            if "=" in line and trait in line.split("=")[0].replace(",", " ").replace(":", " ").split():
                return Place(source, number)
    return Place(source)


def mode_failure(name: str, time: float, error: BaseException) -> UserCodeError:
    """It names no side, so no team is blamed."""
    if isinstance(error, UserCodeError):  # from a hook that another one led to
        return error
    frames = traceback.extract_tb(error.__traceback__)
    users = [each for each in frames if is_users(each.filename)]
    own = [each for each in users if Path(each.filename).parent == Path(users[0].filename).parent]
    where = f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
    return blame(f"{where}the mode {Path(name).name} failed at {time:.2f} s of game time", error)
