"""A domain's axioms, each compiled once for every way in which it is called."""

import functools
from typing import Any

from fireteam.common.errors import Place
from fireteam.htn.compile.database import Database, Order
from fireteam.htn.compile.goals import GoalSource
from fireteam.htn.compile.runtime import FREE, GROUND, Proof, Run, as_atom, as_list, modes_of
from fireteam.htn.compile.source import Compiled, Value
from fireteam.htn.functions import Functions
from fireteam.htn.syntax.dialects import Dialect
from fireteam.htn.syntax.expressions import Expressions, is_keyword
from fireteam.htn.syntax.model import Axiom, Definitions, variables
from fireteam.htn.terms import Term, Var, resolve, unify, unknowns

_MAX_NESTING = 12  # functions being compiled at once; an axiom below that waits until it is called


class Prover(Database):
    def __init__(self, definitions: Definitions, dialect: Dialect, functions: Functions) -> None:
        super().__init__(definitions, dialect, functions)
        self._compiled: dict[tuple[str, str, Order], Compiled] = {}
        self._under_way: set[tuple[str, str, Order]] = set()
        self._computed_goal = functools.lru_cache(256)(self._compile_goal)

    def callee(self, predicate: str, modes: str, order: Order) -> Compiled:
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
