"""The facts that a domain can test and the orders that it can give, and how Python code is marked as one."""

import inspect
import math
import numbers
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from fireteam.bots.commander.state import TeamState

T = TypeVar("T", bound=Callable[..., Any])
Atom = tuple[Any, ...]

_MARK = "__commander__"


class Word(NamedTuple):
    kind: str  # "fact" or "order"
    name: str  # as a domain writes it
    parameters: tuple[str, ...]
    code: Callable[..., Any]

    @property
    def is_ours(self) -> bool:
        return self.code.__module__.startswith("fireteam.")


def fact(*parameters: str) -> Callable[[T], T]:
    """Mark a function of the team's state that yields the arguments of each fact of its name."""
    if not all(isinstance(parameter, str) for parameter in parameters):
        raise TypeError('name the arguments of a fact, as in @ft.fact("bot", "weapon")')

    def mark(function: T) -> T:
        mark_as_fact(function, parameters, function)
        return function

    return mark


def mark_as_fact(named: Callable[..., Any], parameters: tuple[str, ...], rows: Callable[..., Any]) -> None:
    setattr(named, _MARK, Word("fact", _spelt(named), parameters, rows))


def order(function: T) -> T:
    """Mark a function of a bot, the team's state and a plan's arguments. Each `yield` waits for a tick."""
    declared = list(inspect.signature(function).parameters.values())
    if len(declared) < 2 or any(each.kind > each.POSITIONAL_OR_KEYWORD for each in declared):
        raise TypeError(f"the order {function.__name__} must take (bot, team) and then plain arguments")
    parameters = ("bot", *(each.name for each in declared[2:]))
    setattr(function, _MARK, Word("order", f"!{_spelt(function)}", parameters, function))
    return function


def _spelt(function: Callable[..., Any]) -> str:
    return function.__name__.lower().strip("_").replace("_", "-")


class Vocabulary:
    """The words of a later module replace those of an earlier one."""

    def __init__(self, modules: Iterable[ModuleType]) -> None:
        marks = (getattr(each, _MARK, None) for module in modules for each in vars(module).values())
        words = [mark for mark in marks if isinstance(mark, Word)]
        facts = {word.name: word for word in words if word.kind == "fact"}
        # An author's come first, so that the places which they add have distances in the same plan.
        self.facts = dict(sorted(facts.items(), key=lambda entry: entry[1].is_ours))
        self.orders = {word.name: word for word in words if word.kind == "order"}

    def arities(self) -> tuple[dict[str, int], dict[str, int]]:
        """Of the predicates, and of the operators."""
        return (
            {name: len(word.parameters) for name, word in self.facts.items()},
            {name: len(word.parameters) for name, word in self.orders.items()},
        )

    def atoms(self, team: TeamState, names: Iterable[str]) -> list[Atom]:
        """The facts of these names that hold now."""
        found = []
        for name in names:
            word = self.facts[name]
            trusted = word.is_ours
            for row in word.code(team) or ():
                atom = (name, *row) if type(row) is tuple else (name, row)
                found.append(atom if trusted else _checked(atom, word))
        return found


def _checked(atom: Atom, word: Word) -> Atom:
    if len(atom) - 1 != len(word.parameters):
        raise TypeError(f"the fact {word.name} takes ({', '.join(word.parameters)}), but gave {atom[1:]!r}")
    return tuple(_term(value, word) for value in atom)


def _term(value: object, word: Word) -> str | int | float:
    value = getattr(value, "name", value)
    if isinstance(value, str):
        return value.lower()
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    raise TypeError(f"the fact {word.name} gave {value!r}, which is neither a name nor a finite number")
