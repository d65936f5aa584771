"""What compiled conditions call while they run: the budget, and an explicit stack for recursive axioms.

A compiled condition is a generator of answers, each a tuple. A *deep* one may also yield another
generator, to ask `drive` for that one's next answer; it is sent the answer, or None when there are no more.
"""

import sys
import time
from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from types import GeneratorType
from typing import Any

from fireteam.common.errors import InputError, Place
from fireteam.htn import limits
from fireteam.htn.limits import LimitReached
from fireteam.htn.state import State
from fireteam.htn.terms import Atom, Dotted, Term, Var, bounded, brief, is_ground, resolve, unify, unknowns

Answer = tuple[Term, ...]
Proof = Generator[Any, Any, None]

# What a caller knows of an argument: its whole value, nothing at all, or a part.
GROUND, FREE, LOOSE = "g", "f", "l"


class Run:
    """One search's state and budget."""

    __slots__ = ("_deadline", "_max_nodes", "_max_seconds", "facts", "fuel", "nodes", "state")

    def __init__(self, state: State, max_nodes: float | None, max_seconds: float | None) -> None:
        self.state = state
        self.facts = state.facts
        self.nodes = 0
        self.fuel = limits.LOOKUPS_PER_NODE
        self._max_nodes = sys.maxsize if max_nodes is None else max_nodes
        self._max_seconds = max_seconds
        self._deadline = None if max_seconds is None else time.monotonic() + max_seconds

    def count_node(self) -> None:
        if self.nodes >= self._max_nodes:
            raise LimitReached(limits.NODES, f"the search used its {self._max_nodes:,} nodes")
        if self._deadline is not None and time.monotonic() >= self._deadline:
            raise LimitReached(limits.TIME, f"the search used its {self._max_seconds:g} seconds")
        self.nodes += 1

    def refuel(self) -> None:
        self.fuel = limits.LOOKUPS_PER_NODE
        self.count_node()


def drive(proof: Proof) -> Iterator[Any]:
    """The answers of a deep generator."""
    waiting: list[Proof] = []
    reply = None
    while True:
        try:
            item = proof.send(reply)
        except StopIteration:
            if not waiting:
                return
            item = None
        if type(item) is GeneratorType:
            if len(waiting) >= limits.MAX_PROOF_DEPTH:
                detail = f"axioms called each other more than {limits.MAX_PROOF_DEPTH:,} deep"
                raise LimitReached(limits.DEPTH, detail)
            waiting.append(proof)
            proof, reply = item, None
        elif waiting:
            proof, reply = waiting.pop(), item
        else:
            reply = None
            yield item


def collect(answers: Iterable[Any]) -> list[Any]:
    found = list(islice(answers, limits.MAX_ANSWERS + 1))
    if len(found) > limits.MAX_ANSWERS:
        raise LimitReached(limits.SIZE, f"a condition has more than {limits.MAX_ANSWERS:,} answers")
    return found


def collect_deep(proof: Proof) -> Generator[Any, Any, list[Any]]:
    found: list[Answer] = []
    while len(found) <= limits.MAX_ANSWERS and (answer := (yield proof)) is not None:
        found.append(answer)
    return collect(found)


def distinct(answers: list[Any]) -> list[Any]:
    return list(dict.fromkeys(answers)) if len(answers) > 1 else answers


def bind(left: Term, right: Term, values: tuple[Term, ...]) -> Answer | None:
    """`values` as they are once two terms have been unified."""
    bindings = unify(left, right)
    if not bindings:
        return None if bindings is None else values
    answer: Answer = bounded(resolve(values, bindings))
    return answer


def modes_of(atom: Atom) -> str:
    """What is known of each argument."""
    open_ = list(unknowns(atom))
    shapes = [
        FREE if type(each) is Var and open_.count(each) == 1 else GROUND if is_ground(each) else LOOSE
        for each in atom[1:]
    ]
    return "".join(shapes)


def as_list(term: Term, place: Place) -> tuple[Term, ...]:
    if type(term) is not tuple:
        raise InputError(f"expected a list, found {brief(term)}", place)
    return term


def as_atom(term: Term, place: Place) -> Atom:
    if type(term) is not tuple or not term or not isinstance(term[0], str):
        raise InputError(f"expected (NAME ARGUMENT ...), found {brief(term)}", place)
    return term


def as_facts(terms: Term, place: Place) -> tuple[Atom, ...]:
    """Effects that were not known to be atoms when the domain was compiled."""
    for term in as_list(terms, place):
        if as_atom(term, place)[0] == ":protection":
            as_atom(term[1] if len(term) == 2 else term[1:], place)
    return terms  # type: ignore[no-any-return]


def freeze(term: Term) -> Term:
    """The term with each variable as a symbol, since facts hold none."""
    return resolve(term, {variable: variable.name for variable in unknowns(term)})


def as_cost(term: Term, place: Place) -> float:
    if isinstance(term, str | tuple | Var | Dotted) or abs(term) > 1e300:
        raise InputError(f"the cost {brief(term)} is not a usable number", place)
    return float(term)


def as_set(answers: list[Answer]) -> Term:
    return bounded(tuple([answer[0] for answer in answers]))
