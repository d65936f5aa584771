"""Compile operators and methods into generators of the ways to do a task."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from fireteam.common.errors import InputError, Place, nearest
from fireteam.htn.compile.goals import GoalSource
from fireteam.htn.compile.prover import Prover
from fireteam.htn.compile.runtime import GROUND, Run, as_cost, collect, distinct, drive
from fireteam.htn.compile.source import pack
from fireteam.htn.functions import Functions
from fireteam.htn.syntax.dialects import HDDL, Dialect
from fireteam.htn.syntax.model import Call, Definitions, Effect, Goal, Group, Method, Operator
from fireteam.htn.terms import Atom, Term, Var, brief, is_named

Answers = Callable[[Run, Atom], Iterator[Any]]


@dataclass(slots=True)
class Way:
    """An operator answers `(task, deletes, adds, cost)` and a method `(task, branch, subtasks, loose)`."""

    item: Operator | Method
    primitive: bool
    answers: Answers | None  # None if it takes another number of arguments


class Program:
    """SHOP's code for ground tasks is compiled at once, and all other code when its task first comes up."""

    def __init__(self, definitions: Definitions, dialect: Dialect, functions: Functions) -> None:
        self.definitions = definitions
        self.dialect = dialect
        self.prover = Prover(definitions, dialect, functions)
        self._ways: dict[tuple[str, str], list[Way]] = {}
        self.probe = functools.cache(self._probe)
        self.ground_ways = functools.cache(lambda name, size: self.ways(name, GROUND * (size - 1)))
        items = [item for items in definitions.tasks.values() for item in items]
        self.operators = {item.head[0] for item in items if isinstance(item, Operator)}
        for item in items if dialect is not HDDL else ():
            self.ground_ways(item.head[0], len(item.head))

    @functools.cached_property
    def in_sequence(self) -> "Program | None":
        """The program with each method's outermost :unordered in sequence, if the dialect tries that."""
        tasks = {name: list(map(_in_sequence, items)) for name, items in self.definitions.tasks.items()}
        if not self.dialect.tries_in_sequence or tasks == self.definitions.tasks:
            return None
        return Program(replace(self.definitions, tasks=tasks), self.dialect, self.prover.functions)

    def ways(self, name: str, modes: str) -> list[Way]:
        """The operators or methods for a task. Only Lisp's dialect gets those of another arity, to report."""
        if name in self.definitions.tasks and (name, modes) not in self._ways:
            with self.prover.compiling:
                ways = [self._way(item, modes) for item in self.definitions.tasks[name]]
            self._ways[name, modes] = [way for way in ways if way.answers or self.dialect.lisp]
        return self._ways.get((name, modes), [])

    def misfit(self, task: Atom, place: Place | None) -> InputError:
        """The error for a task that has no operator or method, or one with another number of arguments."""
        name, count = task[0], len(task) - 1
        if items := self.definitions.tasks.get(name):
            other = next(item for item in items if len(item.head) != len(task))
            cause = f"the task {name!r} is given {count} argument{'s' * (count != 1)}"
            return InputError(f"{cause}, but takes {len(other.head) - 1} on line {other.place.line}", place)
        if name in self.definitions.tasks:
            return InputError(f"the task {name!r} has no method", place)
        guess = nearest(name, self.definitions.tasks)
        kind = "an operator" if name.startswith("!") else "a method"
        cure = f"Did you mean {guess!r}?" if guess else f"Define {kind} for it"
        return InputError(f"unknown task {brief(name)!r}", place, cure)

    def _way(self, item: Operator | Method, modes: str) -> Way:
        if len(item.head) - 1 != len(modes):
            return Way(item, isinstance(item, Operator), None)
        source, arguments = self._begin(item.head, modes)
        task = (item.head[0], *arguments) if modes.strip(GROUND) else None
        if isinstance(item, Operator):
            return Way(item, True, self._operator(source, item, task))
        return Way(item, False, self._method(source, item, task))

    def _begin(self, head: Atom, modes: str) -> tuple[GoalSource, list[Term]]:
        source = GoalSource(self.prover)
        codes = [source.local() for _ in modes]
        source.line(f"{pack(['_', *codes])} = task")
        return source, source.head(head, modes, codes)

    def _method(self, source: GoalSource, method: Method, task: Atom | None) -> Answers:
        chosen, matched = source.store("False"), source.mark()
        for branch in method.branches:
            source.back_to(matched)
            source.open(f"if not {chosen}")
            source.prove(branch.precondition, source.all)
            source.line(f"{chosen} = True")
            tasks = branch.subtasks.tasks
            subtasks = pack([source.build_atom(each).code for each in tasks])
            loose = not (source.is_ground(tasks) and all(map(is_named, tasks)))
            instance = source.build_atom(task).code if task else "task"
            source.line(f"yield {instance}, {source.constant(branch)}, {subtasks}, {loose}")
        answers = _finish(source)
        if self.dialect.two_orders:  # SHOP3 must find every answer at once, since undoing reorders its facts
            return lambda run, task: iter(distinct(collect(answers(run, task))))
        return answers

    def _operator(self, source: GoalSource, operator: Operator, task: Atom | None) -> Answers:
        goal = operator.precondition
        if not self.dialect.operators_bind:
            goal = Goal("not", goal.place, (), (Goal("not", goal.place, (), (goal,)),))
        source.prove(goal, source.one)
        deletes, adds = _effects(source, operator.deletes), _effects(source, operator.adds)
        if type(operator.cost) in (Var, Call, tuple):
            cost = f"as_cost({source.build(operator.cost).code}, {source.constant(operator.place)})"
        else:
            cost = source.constant(as_cost(operator.cost, operator.place))
        instance = source.build_atom(task).code if task else "task"
        source.line(f"yield {instance}, {deletes}, {adds}, {cost}")
        if not self.dialect.operators_retry:
            source.line("return")
        return _finish(source)

    def _probe(
        self, item: Operator | Method, goals: tuple[Goal, ...], shown: Goal | None, modes: str
    ) -> Answers:
        """Answers once for each way in which the head and `goals` hold, with `shown` as it then reads."""
        with self.prover.compiling:
            source, _ = self._begin(item.head, modes)
            source.prove(Goal("list", item.place, (), goals), "plain")
            source.answer([shown.written if shown else ()])
        return _finish(source)


def _in_sequence(item: Operator | Method) -> Operator | Method:
    if isinstance(item, Operator) or all(each.subtasks.layout.ordered for each in item.branches):
        return item
    lists = [replace(each.subtasks, layout=Group(True, each.subtasks.layout.parts)) for each in item.branches]
    branches = (replace(each, subtasks=tasks) for each, tasks in zip(item.branches, lists, strict=True))
    return replace(item, branches=tuple(branches))


def _finish(source: GoalSource) -> Answers:
    function = source.finish(["r", "task"]).function
    return (lambda run, task: drive(function(run, task))) if source.deep else function


def _effects(source: GoalSource, effects: Sequence[Effect]) -> str:
    """An expression for the tuple of facts. Each `forall` is expanded here, before anything changes."""
    codes = []
    for effect in effects:
        place = source.constant(effect.place)
        if effect.condition:
            compiled, call = source.apart([effect.condition], source.all, [effect.atoms])
            found = source.store(source.every(compiled, call, repeats=True))
            code, ground = f"tuple([fact for (facts,) in {found} for fact in facts])", compiled.ground[0]
        elif type(effect.atoms) is Var:
            code, ground = source.build(effect.atoms)
        else:
            atom = effect.atoms[0]
            code, ground = source.build_atom(atom)
            if ground and is_named(atom) and (atom[0] != ":protection" or is_named(atom[1])):
                codes.append(code)
                continue
            code = pack([code])
        codes.append(f"*as_facts({code if ground else f'freeze({code})'}, {place})")
    return pack(codes)
