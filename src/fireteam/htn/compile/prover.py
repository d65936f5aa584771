"""A domain's axioms and indexes, each compiled once for every way in which it is called."""

import contextlib
import functools
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from fireteam.common.errors import Place
from fireteam.htn.compile.goals import GoalSource, Order
from fireteam.htn.compile.runtime import FREE, GROUND, Proof, Run, as_atom, as_list, modes_of
from fireteam.htn.compile.source import Compiled, Source, Value, pack
from fireteam.htn.functions import Functions
from fireteam.htn.state import Index
from fireteam.htn.syntax.dialects import Dialect
from fireteam.htn.syntax.expressions import Expressions, is_keyword
from fireteam.htn.syntax.model import Axiom, Definitions, variables
from fireteam.htn.terms import Atom, Term, Var, is_ground, resolve, unify, unknowns

_MAX_NESTING = 12  # functions being compiled at once; an axiom below that waits until it is called


class Prover:
    def __init__(self, definitions: Definitions, dialect: Dialect, functions: Functions) -> None:
        self.dialect = dialect
        self.functions = functions
        self.compiling = threading.RLock()
        self._axioms = definitions.axioms
        self._compiled: dict[tuple[str, str, Order], Compiled] = {}
        self._under_way: set[tuple[str, str, Order]] = set()
        self._indexes: dict[tuple[Term, Term], Index] = {}
        self._nesting = 0
        self._computed_goal = functools.lru_cache(256)(self._compile_goal)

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
        return self._indexes.setdefault(
            (predicate, shapes), Index(predicate, source.finish(["fact"]).function)
        )

    def candidates(self, run: Run, atom: Atom) -> Sequence[Atom]:
        """The facts that agree with an atom's ground arguments."""
        shapes = tuple(map(is_ground, atom[1:]))
        keys = tuple([each for each, known in zip(atom[1:], shapes, strict=True) if known])
        if len(keys) == len(shapes):
            return (atom,) if atom in run.facts else ()
        return run.state[self.index(atom[0], shapes)].get(keys[0] if len(keys) == 1 else keys, ())

    def callee(self, predicate: str, modes: str, order: Order) -> Compiled:
        """A predicate's function for compiled code to call, even from within itself."""
        key = (predicate, modes, order)
        if key in self._compiled or (key not in self._under_way and self._nesting < _MAX_NESTING):
            return self._predicate(key)

        def later(run: Run, *arguments: Term) -> Any:
            run.fuel -= 1
            if not run.fuel:
                run.refuel()
            return self._predicate(key).function(run, *arguments)

        return Compiled(later, True, 1, (False,) * modes.count(FREE))

    def _predicate(self, key: tuple[str, str, Order]) -> Compiled:
        if key not in self._compiled:
            predicate, modes, order = key
            with self.nested():
                self._under_way.add(key)
                try:
                    self._compiled[key] = self._compile(self._axioms[predicate, len(modes)], modes, order)
                finally:
                    self._under_way.remove(key)
        return self._compiled[key]

    def _compile(self, axioms: list[Axiom], modes: str, order: Order) -> Compiled:
        """A function of the arguments that are not free, whose answers hold those that are not ground."""
        source = GoalSource(self)
        codes = [source.local() for _ in modes]
        open_ = [position for position, mode in enumerate(modes) if mode != GROUND]
        source.spend()
        start = source.mark()
        arguments = [Var("argument") for _ in modes]
        for argument, code, mode in zip(arguments, codes, modes, strict=True):
            if mode != FREE:
                source.scope[argument] = Value(code, mode == GROUND)
        source.facts((axioms[0].head[0], *arguments), order)
        source.answer([arguments[position] for position in open_])
        for axiom in reversed(axioms) if order == "all" else axioms:
            source.back_to(start)
            results = source.head(axiom.head, modes, codes)
            proved, matched = source.store("False"), source.mark()
            for body in axiom.bodies:
                source.back_to(matched)
                if self.dialect.axioms_commit:
                    source.open(f"if not {proved}")
                source.prove(body, order)
                source.line(f"{proved} = True")
                source.answer([results[position] for position in open_])
        return source.finish(["r", *(code for code, mode in zip(codes, modes, strict=True) if mode != FREE)])

    def solve(self, run: Run, goal: Term, order: Order, place: Place) -> Proof:
        """Each instance of a goal that was not known until now. A deep generator."""
        if not as_list(goal, place) or type(goal[0]) is tuple or is_keyword(goal):
            open_ = list(dict.fromkeys(unknowns(goal)))
            named = resolve(goal, {variable: f"?{number}" for number, variable in enumerate(open_)})
            proof = self._computed_goal(named, len(open_), order, place).function(run)
            while (answer := (yield proof)) is not None:
                yield resolve(goal, dict(zip(open_, answer, strict=True)))
        elif self.has_axioms(as_atom(goal, place)):
            modes = modes_of(goal)
            given = [each for each, mode in zip(goal[1:], modes, strict=True) if mode != FREE]
            proof = self._predicate((goal[0], modes, order)).function(run, *given)
            while (answer := (yield proof)) is not None:
                found = iter(answer)
                pairs = zip(goal[1:], modes, strict=True)
                yield (goal[0], *[each if mode == GROUND else next(found) for each, mode in pairs])
        else:
            facts = self.candidates(run, goal)
            for fact in reversed(facts) if order == "one" else facts:
                if unify(goal, fact) is not None:
                    yield fact

    def _compile_goal(self, term: Term, count: int, order: Order, place: Place) -> Compiled:
        parse, source = Expressions(self.dialect, place), GoalSource(self)
        with self.nested():
            source.prove(parse.body(term), order)
            source.answer(variables(parse.term(tuple(f"?{number}" for number in range(count)))))
        return source.finish(["r"])
