"""The values that each of a team's variables may take in a search."""

import contextlib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from fireteam.bots.plans.plan_bot import PlanTeam
from fireteam.common.errors import InputError
from fireteam.game.settings import Settings
from fireteam.loading.lineup import Entrant
from fireteam.match.command_line import spelt
from fireteam.match.sides.local import LocalSide
from fireteam.match.sides.opening import loaded_alone
from fireteam.posh.values import EnumValue, fold

MAX_CHOICES = 100
MAX_NUMBER = 10**12
MAX_STEPS = 10**9

Value = bool | int | float | str
Values = dict[str, Value]


class Span(NamedTuple):
    """Numbers in even steps. They are decimal, so that three steps of 0.1 print as 0.3."""

    low: Decimal
    step: Decimal
    steps: int

    def at(self, index: int) -> Value:
        whole = self.low.as_tuple().exponent == self.step.as_tuple().exponent == 0
        return (int if whole else float)(self.low + index * self.step)

    def find(self, value: object) -> int | None:
        if not isinstance(value, int | float):
            return None
        index = (Decimal(str(value)) - self.low) / self.step
        return int(index) if index == int(index) and 0 <= index <= self.steps else None

    def extremes(self) -> Sequence[Value]:
        return self.at(0), self.at(self.steps)


class Choices(NamedTuple):
    values: tuple[Value, ...]

    def at(self, index: int) -> Value:
        return self.values[index]

    def find(self, value: object) -> int | None:
        return next((index for index, each in enumerate(self.values) if each == value), None)

    def extremes(self) -> Sequence[Value]:
        return self.values


Range = Span | Choices


def read_ranges(
    team: Entrant, vary: Mapping[str, object], fixed: Values, settings: Settings
) -> tuple[dict[str, Range], Values]:
    """Each variable's range and default. The team is loaded with the ends of every range, to try them."""
    in_force = _in_force(team, fixed, settings)
    if not vary:
        raise InputError("there is nothing to tune", cure=_offer(in_force))
    known = {fold(name): value for name, value in in_force.items()}
    ranges: dict[str, Range] = {}
    defaults: Values = {}
    for name, given in vary.items():
        if fold(name) in map(fold, ranges):
            raise InputError(f"the variable {name} is varied twice", cure="Keep one range")
        if fold(name) not in known:
            _in_force(team, fixed | {name: 1}, settings)  # the loader knows best what a slip was for
        default = known.get(fold(name))
        ranges[name] = read_range(name, given, default)
        for value in ranges[name].extremes():
            _in_force(team, overlay(fixed, {name: value}), settings)
        if default is not None:
            defaults[name] = default
    return ranges, defaults


def overlay(fixed: Values, values: Values) -> Values:
    varied = set(map(fold, values))
    return {name: value for name, value in fixed.items() if fold(name) not in varied} | values


def _offer(known: Values) -> str:
    listed = ", ".join(f"{name} ({spelt(value)})" for name, value in known.items())
    return f"Pass --vary for any of: {listed}" if known else "Only plans and commanders have variables"


def _in_force(entrant: Entrant, variables: Values, settings: Settings) -> Values:
    with loaded_alone(entrant, variables, settings) as side:
        return side.own.ask(_variables_of) if side else {}


def _variables_of(side: LocalSide) -> Values:
    lineup = side.lineup
    found: Values = {}
    for program in lineup.team.programs if isinstance(lineup.team, PlanTeam) else ():
        for name, value in program.variables.items():
            if isinstance(plain := value.name if isinstance(value, EnumValue) else value, int | float | str):
                found.setdefault(name.lstrip("$"), plain)
    if strategy := lineup.strategy:
        found |= {"interval": strategy.interval, "max_nodes": strategy.max_nodes}
    return found


def read_range(name: str, given: object, default: Value | None) -> Range:
    """From "LOW..HIGH[:STEP]", "A,B,C", a tuple (low, high[, step]) or a list; or None for the usual one."""
    try:
        if given is None:
            return _usual(default)
        if isinstance(given, str) and ".." in given and not isinstance(default, str):
            ends, colon, step = given.partition(":")
            return _span([*ends.split("..", 1), *[step] * bool(colon)], default)
        if isinstance(given, str):
            return _choices([_read(each.strip(), default) for each in given.split(",")])
        if isinstance(given, tuple) and len(given) in (2, 3):
            return _span(list(map(str, given)), default)
        if isinstance(given, list) and all(isinstance(each, int | float | str) for each in given):
            return _choices(given)
        raise InputError("this is no range", cure="Give a tuple (low, high), or a list of choices")
    except InputError as error:
        subject = name if given is None else f"{name}={given}"
        raise InputError(f"cannot vary {subject}: {error.cause}", cure=error.cure) from None


def _usual(default: Value | None) -> Range:
    if isinstance(default, bool):
        return Choices((False, True))
    if not (isinstance(default, int | float) and default):
        raise InputError("its default suggests no range", cure="Write NAME=LOW..HIGH or NAME=A,B,C")
    half = int(default / 2) if isinstance(default, int) else default / 2
    return _span(list(map(str, sorted((half, 2 * default)))), default)


def _span(texts: list[str], default: Value | None) -> Span:
    if isinstance(default, bool | str):
        cure = "Give the name alone" if isinstance(default, bool) else "List its choices, as in NAME=A,B,C"
        raise InputError(f"its default, {spelt(default)}, is not a number", cure=cure)
    low, high, *given = map(_number, texts)
    if low >= high:
        raise InputError("the range is empty", cure="Write LOW..HIGH, the smaller first")
    whole = not isinstance(default, float) and low.as_tuple().exponent == high.as_tuple().exponent == 0
    finest = Decimal(1) if whole else Decimal(1).scaleb(min(-1, (high - low).adjusted() - 2))
    step = given[0] if given else finest
    if not (high - low) / MAX_STEPS <= step <= high - low:
        raise InputError(f"a step of {step} does not fit the range", cure="Give one that does, or none")
    return Span(low, step, int((high - low) / step))


def _number(text: str) -> Decimal:
    with contextlib.suppress(ArithmeticError, ValueError):
        if abs(number := float(text)) <= MAX_NUMBER:
            return Decimal(text if text.strip().lstrip("+-").isdigit() else str(number))
    cure = f"Write LOW..HIGH or LOW..HIGH:STEP, with numbers up to {MAX_NUMBER:.0e}"
    raise InputError(f"{text.strip()!r} is not a usable number", cure=cure)


def _choices(values: list[Value]) -> Choices:
    if not 2 <= len(values) <= MAX_CHOICES:
        cure = f"Write LOW..HIGH, or from 2 to {MAX_CHOICES} choices as A,B,C. To fix a value, use --var"
        raise InputError(f"that is {len(values)} choice{'s' * (len(values) != 1)}", cure=cure)
    if len(set(values)) < len(values):
        raise InputError("a choice is given twice")
    return Choices(tuple(values))


def _read(text: str, default: Value | None) -> Value:
    """Text that is of the wrong kind is left for the loader to refuse."""
    if isinstance(default, bool):
        return {"true": True, "false": False}.get(text.lower(), text)
    for kind in () if isinstance(default, str) else (int, float):
        with contextlib.suppress(ValueError):
            if abs(number := kind(text)) <= MAX_NUMBER:
                return number
    return text
