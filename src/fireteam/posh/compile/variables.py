"""Override plan-wide variables."""

import contextlib
import math
from collections.abc import Mapping, Sequence

from fireteam.common.arguments import TRUTH_WORDS
from fireteam.common.errors import InputError, Place, unknown
from fireteam.posh.syntax.tree import Argument, Plan
from fireteam.posh.values import EnumValue, fold, spell

Scope = dict[str, Argument]  # by key; each holds a literal, and the place where that was written


def share_out(overrides: Mapping[str, object], plans: Sequence[Plan]) -> list[dict[str, object]]:
    """For each plan, the overrides that it declares. One that no plan declares is an error."""
    shares = [{name: value for name, value in overrides.items() if _declared(plan, name)} for plan in plans]
    for name in overrides:
        if plans and not any(name in share for share in shares):
            raise unknown("plan variable", name, {known: None for plan in plans for known in plan.variables})
    return shares


def plan_scope(plan: Plan, overrides: Mapping[str, object]) -> Scope:
    """The plan-wide variables. An override given as text is read as the type of the default."""
    scope = {each.key: each for each in plan.declarations}
    for name, value in overrides.items():
        declared = _declared(plan, name)
        if declared is None:
            raise unknown("plan variable", name, plan.variables, Place(plan.name))
        scope[declared.key] = _override(declared, value)
    return scope


def _declared(plan: Plan, name: str) -> Argument | None:
    alike = [each for each in plan.declarations if fold(each.key) == fold(name)]
    return min(alike, key=lambda each: each.key[1:] != name.lstrip("$"), default=None)


def _override(declared: Argument, given: object) -> Argument:
    default, value = declared.value, given
    if isinstance(value, str) and isinstance(default, EnumValue):
        value = EnumValue(value.lstrip("'"))
    elif isinstance(value, str) and not isinstance(default, str):
        value = _read(value)
    if isinstance(default, bool) and value in (0, 1):
        value = bool(value)
    if (
        not isinstance(value, int | float | str | EnumValue | None)
        or (isinstance(value, float) and not math.isfinite(value))
        or (default is not None and _kind(value) is not _kind(default))
    ):
        cure = f"Its default is {spell(default)}: give a value of the same kind"
        raise InputError(f"{declared.key} cannot be set to {given!r}", declared.place, cure)
    return Argument(declared.key, value, place=declared.place)


def _kind(value: object) -> type:
    return float if type(value) is int else type(value)


def _read(text: str) -> object:
    for number in (int, float):
        with contextlib.suppress(ValueError):
            return number(text)
    return TRUTH_WORDS.get(text.strip().lower(), text)
