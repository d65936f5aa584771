"""Find the methods of a user's class that look like hooks, but that nothing will ever call."""

import difflib
import inspect
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType

from fireteam.common.errors import Place


def misspelt_hooks(kind: type, hooks: Iterable[str]) -> list[str]:
    """A warning for each. A method that its own file mentions is a helper, whatever its name."""
    hooks = list(hooks)
    own = [each for each in kind.__mro__ if each.__module__.partition(".")[0] != "fireteam"]
    methods = {name: it for each in own for name, it in vars(each).items() if inspect.isfunction(it)}
    inherited = {name for each in kind.__mro__ if each not in own for name in vars(each)}
    slips = {name: hook for name in methods.keys() - inherited - {*hooks} if (hook := _meant(name, hooks))}
    if not slips:
        return []
    around = [value for method in methods.values() for value in method.__globals__.values()]
    members = [value for each in (*own, *around) if isinstance(each, type) for value in vars(each).values()]
    functions = (each.fget if isinstance(each, property) else each for each in members)
    codes = {each.__code__ for each in (*around, *functions) if inspect.isfunction(each)}
    mentioned = {name for code in codes for name in _names_in(code)}
    warnings = []
    for name in sorted(slips.keys() - mentioned):
        code = methods[name].__code__
        if sum(each is methods[name] for each in methods.values()) == 1:  # or else it has another name too
            place = Place(Path(code.co_filename).name, code.co_firstlineno)
            warnings.append(
                f"{place}: {name} is not a hook, so it is not called. Did you mean {slips[name]}?"
            )
    return warnings


def _meant(name: str, hooks: list[str]) -> str | None:
    """Whatever begins like a hook has a nearest one. Any other name must be very near."""
    is_like_one = name.lower().startswith("on_") or (name[:2] in ("on", "On") and name[2:3].isupper())
    if name.startswith("_"):
        return None
    matches = difflib.get_close_matches(name.lower()[:200], hooks, n=1, cutoff=0.0 if is_like_one else 0.85)
    return matches[0] if matches else None


def _names_in(code: CodeType) -> Iterator[object]:
    yield from code.co_names
    for constant in code.co_consts:
        yield from _names_in(constant) if isinstance(constant, CodeType) else [constant]
