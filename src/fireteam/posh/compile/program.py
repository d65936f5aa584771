"""A compiled plan: a tree with every definition written out at each use, and every variable resolved.

Variables never change once bound, so dynamic scope is settled here and costs nothing in a tick.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FunctionType
from typing import NamedTuple

from fireteam.common.errors import Finding
from fireteam.posh.primitives import Primitive
from fireteam.posh.syntax.tree import Call, Choice, Comparison, Definition, Plan

Path = tuple[str, ...]  # names from the drive down


class Use(NamedTuple):
    """A primitive with the arguments that it gets."""

    call: Call
    primitive: Primitive
    arguments: dict[str, object]
    identity: tuple[object, ...]  # equal for two uses that are the same activity


class Check(NamedTuple):
    """A comparison. Its subject is a sense, or the value of a variable."""

    source: Comparison
    use: Use | None
    operand: object
    value: object = None


class Junction(NamedTuple):
    operator: str  # "or", "and" or "not"
    parts: tuple["Test", ...]


Test = Check | Junction | Finding  # a Finding stands for what could not be compiled


class Act(NamedTuple):
    use: Use
    path: Path


class Option(NamedTuple):
    source: Choice
    trigger: tuple[Test, ...]
    body: "Element"
    path: Path


class Block(NamedTuple):
    """One use of a definition."""

    source: Definition
    goal: tuple[Test, ...]
    options: tuple[Option, ...]
    members: tuple["Element", ...]
    path: Path
    written: dict[str, FunctionType]  # its goal and its step as code that agents share; the first fills it


Element = Act | Block | Finding


@dataclass(frozen=True)
class Program:
    """A plan made ready to run. It holds no state, so any number of engines can share it."""

    plan: Plan
    root: Block
    variables: dict[str, object] = field(default_factory=dict, compare=False)  # plan-wide, as in force


def walk(element: Element) -> Iterator[Element]:
    """The element and all below it, in priority order."""
    waiting = [element]
    while waiting:
        yield (element := waiting.pop())
        if isinstance(element, Block):
            waiting += reversed(element.members or [option.body for option in element.options])


def primitives_named(program: Program) -> set[str]:
    """The names of the senses and actions that a program can call."""
    names: set[str] = set()
    tests: list[Test] = []
    for element in walk(program.root):
        if isinstance(element, Act):
            names.add(element.use.primitive.name)
        elif isinstance(element, Block):
            tests += [*element.goal, *(test for option in element.options for test in option.trigger)]
    while tests:
        if isinstance(test := tests.pop(), Junction):
            tests += test.parts
        elif isinstance(test, Check) and test.use:
            names.add(test.use.primitive.name)
    return names
