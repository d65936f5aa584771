"""What the code for a goal looks things up in: indexed facts, and axioms."""

import abc
import contextlib
import threading
from collections.abc import Iterator, Sequence
from typing import Literal

from fireteam.common.errors import Place
from fireteam.htn.compile.runtime import Proof, Run
from fireteam.htn.compile.source import Compiled, Source, pack
from fireteam.htn.functions import Functions
from fireteam.htn.state import Index
from fireteam.htn.syntax.dialects import Dialect
from fireteam.htn.syntax.model import Definitions
from fireteam.htn.terms import Atom, Term, Var, is_ground

# The order of answers: Prolog's, or SHOP3's when it wants all of them or only one.
Order = Literal["plain", "all", "one"]


class Database(abc.ABC):
    """An axiom's body is a goal in its turn, so compiling axioms is left to the subclass `Prover`."""

    def __init__(self, definitions: Definitions, dialect: Dialect, functions: Functions) -> None:
        self.dialect = dialect
        self.functions = functions
        self.compiling = threading.RLock()
        self._axioms = definitions.axioms
        self._indexes: dict[tuple[Term, Term], Index] = {}
        self._nesting = 0

    @abc.abstractmethod
    def callee(self, predicate: str, modes: str, order: Order) -> Compiled:
        """A predicate's function for compiled code to call, even from within itself."""

    @abc.abstractmethod
    def solve(self, run: Run, goal: Term, order: Order, place: Place) -> Proof:
        """Each instance of a goal that was not known until now. A deep generator."""

    @contextlib.contextmanager
    def nested(self) -> Iterator[None]:
        with self.compiling:
            self._nesting += 1
            try:
                yield
            finally:
                self._nesting -= 1

    def has_axioms(self, atom: Atom) -> bool:
        return (atom[0], len(atom) - 1) in self._axioms

    def index(self, predicate: Term, shapes: Term) -> Index:
        """`shapes` mirrors an atom's arguments: True for each part that is known, False for the rest."""
        if index := self._indexes.get((predicate, shapes)):
            return index
        keys: list[Var] = []

        def pattern(shape: Term) -> Term:
            if type(shape) is tuple:
                return tuple(map(pattern, shape))
            part = Var("part")
            if shape:
                keys.append(part)
            return part

        source = Source(self.functions)
        source.match([(pattern((False, *shapes)), "fact")])
        codes = [source.scope[key].code for key in keys]
        source.line(f"return {codes[0] if len(codes) == 1 else pack(codes)}")
        index = Index(predicate, source.finish(["fact"]).function)
        return self._indexes.setdefault((predicate, shapes), index)

    def candidates(self, run: Run, atom: Atom) -> Sequence[Atom]:
        """The facts that agree with an atom's ground arguments."""
        shapes = tuple(map(is_ground, atom[1:]))
        keys = tuple([each for each, known in zip(atom[1:], shapes, strict=True) if known])
        if len(keys) == len(shapes):
            return (atom,) if atom in run.facts else ()
        return run.state[self.index(atom[0], shapes)].get(keys[0] if len(keys) == 1 else keys, ())
