"""A parsed domain: operators, methods and axioms, and the goals and task lists in them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from fireteam.common.errors import Finding, Place
from fireteam.htn.terms import Atom, Dotted, Term, Var


@dataclass(frozen=True, eq=False)
class Call:
    """A term that is computed when it is needed."""

    function: str
    arguments: tuple[Term, ...]
    place: Place


Kind = Literal[
    "atom",  # terms: the atom, or a variable whose value is a goal
    "list",  # parts: a plain conjunction
    "and",  # parts: a conjunction whose answers SHOP3 reorders
    "or",
    "not",
    "first",
    "test",  # terms: the expression
    "assign",  # terms: the target and the expression
    "assign*",
    "setof",  # terms: the target and the template; parts: the condition
    "bagof",
    "sort",  # terms: the key and the comparison, a Call without arguments; parts: the condition
]


@dataclass(frozen=True, eq=False)
class Goal:
    kind: Kind
    place: Place
    terms: tuple[Term, ...] = ()
    parts: tuple["Goal", ...] = ()
    written: Term = ()  # as in the file, for messages

    def walk(self) -> Iterator["Goal"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def mentions(self) -> list[Var]:
        return [variable for goal in self.walk() for variable in variables(goal.terms)]

    def binds(self) -> list[Var]:
        """The variables to which an answer may give values."""
        if self.kind in ("not", "test"):
            return []
        if self.kind in ("list", "and", "or", "first", "sort"):
            return [variable for part in self.parts for variable in part.binds()]
        return variables(self.terms[0])


class Effect(NamedTuple):
    """Facts to add or delete: once, or for each answer of a condition."""

    atoms: Term  # a tuple of atoms and variables, or one variable for the whole list
    condition: Goal | None
    place: Place


@dataclass(frozen=True, slots=True)
class Slot:
    """Where one task stands in a task list."""

    task: int  # its position among the list's tasks
    immediate: bool


class PartialOrder(NamedTuple):
    """For each task from the list's first, the positions of the later ones that must wait for it."""

    followers: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Group:
    ordered: bool
    parts: tuple["Slot | Group | PartialOrder", ...]


def in_sequence(count: int) -> Group:
    return Group(True, tuple([Slot(position, False) for position in range(count)]))


@dataclass(frozen=True, eq=False)
class TaskList:
    tasks: tuple[Term, ...]
    places: tuple[Place, ...]
    layout: Group


@dataclass(frozen=True, eq=False)
class Operator:
    head: Atom
    precondition: Goal
    deletes: tuple[Effect, ...]
    adds: tuple[Effect, ...]
    cost: Term
    place: Place


@dataclass(frozen=True, eq=False)
class Branch:
    name: str
    precondition: Goal
    subtasks: TaskList
    hidden: bool = False  # nobody wrote it, so a tree shows its subtasks in its place


@dataclass(frozen=True, eq=False)
class Method:
    head: Atom
    branches: tuple[Branch, ...]
    place: Place


@dataclass(frozen=True, eq=False)
class Axiom:
    head: Atom
    bodies: tuple[Goal, ...]
    place: Place


@dataclass
class Definitions:
    """A domain's items by name, each list in file order."""

    name: str
    place: Place
    tasks: dict[str, list[Operator | Method]] = field(default_factory=dict)
    axioms: dict[tuple[str, int], list[Axiom]] = field(default_factory=dict)  # by predicate and arity
    fluents: set[str] = field(default_factory=set)  # the numeric functions of PDDL-style items
    findings: list[Finding] = field(default_factory=list)  # slips that did not stop the parser


def subterms(term: Term) -> Iterator[Any]:
    """The term and everything in it."""
    yield term
    if type(term) is Dotted:
        term = (*term.items, term.tail)
    elif type(term) is Call:
        term = term.arguments
    if type(term) is tuple:
        for item in term:
            yield from subterms(item)


def variables(term: Term) -> list[Var]:
    return [each for each in subterms(term) if type(each) is Var]
