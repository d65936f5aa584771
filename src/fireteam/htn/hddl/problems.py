"""Fit a problem to an HDDL domain: its objects become facts, and its goal becomes its last tasks."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from fireteam.common.errors import InputError, Place
from fireteam.common.findings import Problems
from fireteam.htn.compile.program import Program
from fireteam.htn.hddl.declarations import TYPE, Declarations, Kind
from fireteam.htn.hddl.items import NETWORK_KEYS, Item, conjuncts
from fireteam.htn.hddl.lookahead import Lookahead, is_total
from fireteam.htn.limits import MAX_TYPED
from fireteam.htn.syntax.dialects import HDDL
from fireteam.htn.syntax.model import Branch, Group, Method, Operator, Slot, TaskList, in_sequence
from fireteam.htn.syntax.pddl import keyed, typed_list
from fireteam.htn.syntax.reader import Form, head_of, make_form, place_of
from fireteam.htn.terms import Atom, Term

_GOALS_AT_ONCE = 10  # conditions of a goal that one hidden method tests; a goal may have thousands


class Fitted(NamedTuple):
    facts: list[Atom]
    kinds: frozenset[Kind]
    root: Method  # whose subtasks are the problem's
    goals: list[Method]


class HddlProblems:
    """`plain` is the domain as it was written."""

    def __init__(self, plain: Program, declared: Declarations) -> None:
        self._plain, self.declared = plain, declared
        self._kinds = frozenset(map(declared.kind, declared.parents))
        ways = [way for ways in plain.definitions.tasks.values() for way in ways]
        self._interleaves = not all(map(is_total, ways))
        self._prepared = functools.lru_cache(8)(self._prepare)

    def fit(self, facts: Iterable[Any], tasks: Iterable[Any], found: Problems) -> Fitted:
        """What is wrong goes to `found`. Names are checked if the facts hold an `(:objects ...)`."""
        written, tasks = list(facts), [each if type(each) is Form else HDDL.term(each) for each in tasks]
        atoms, place = HDDL.facts(written), self._plain.definitions.place
        objects = dict(self.declared.constants)
        listed = [position for position, atom in enumerate(atoms) if atom[0] == ":objects"]
        for position in listed:
            where = place_of(written[position], place)
            for name, kind in typed_list(atoms[position][1:], where):
                self._add(objects, name, self.declared.type_named(kind, where, found))
        if listed:
            item = Item(self.declared, objects, found, place)
            for fact, atom in zip(written, atoms, strict=True):
                if atom[0] != ":objects" and not self._fits(atom, objects):
                    item.check(make_form(atom, place_of(fact, place)), "predicate", self.declared.predicates)
        else:
            self._infer(objects, atoms, self.declared.predicates)
            self._infer(objects, filter(head_of, tasks), self.declared.tasks)
        if sum(map(len, objects.values())) > MAX_TYPED:
            raise InputError(f"the objects together have more than the limit of {MAX_TYPED:,} types", place)
        atoms = [atom for atom in atoms if atom[0] != ":objects"]
        atoms += [(TYPE + kind, name) for name, kinds in objects.items() for kind in kinds]
        root, goals = self._tasks(tasks, Item(self.declared, objects, found, place), place)
        return Fitted(atoms, self._kinds.union(objects.values()), root, goals)

    def _add(self, objects: dict[Term, Kind], name: Term, kind: str) -> None:
        types = self.declared.kind(kind)
        objects[name] = types | objects[name] if name in objects else types

    def _fits(self, atom: Atom, objects: dict[Term, Kind]) -> bool:
        types = self.declared.predicates.get(atom[0])
        if types is None or len(types) != len(atom) - 1:
            return False
        return all(kind in objects.get(name, ()) for name, kind in zip(atom[1:], types, strict=True))

    def _infer(
        self, objects: dict[Term, Kind], atoms: Iterable[Atom], known: Mapping[str, tuple[str, ...]]
    ) -> None:
        """Give each argument the type that its predicate or task declares for it."""
        for atom in atoms:
            for name, kind in zip(atom[1:], known.get(atom[0], ()), strict=False):
                if kind not in objects.get(name, ()) and not str(name).startswith("?"):
                    self._add(objects, name, kind)

    def _tasks(self, tasks: list[Any], item: Item, place: Place) -> tuple[Method, list[Method]]:
        wanted = [
            each for task in tasks if head_of(task) == ":goal" for each in conjuncts(("and", *task[1:]))
        ]
        goals: list[Method] = []
        for start in range(0, len(wanted), _GOALS_AT_ONCE):
            name = f":goal-{len(goals) + 1}" if goals else ":goal"
            condition = item.precondition(*wanted[start : start + _GOALS_AT_ONCE])
            branch = Branch("goal", condition, TaskList((), (), in_sequence(0)), hidden=True)
            goals.append(Method((name,), (branch,), condition.place))
        tasks = [task for task in tasks if head_of(task) != ":goal"]
        given: dict[str, Any] = {":ordered-subtasks": ("and", *tasks)}
        if any(head_of(task) == ":htn" for task in tasks):
            place = place_of(tasks[-1], place)
            if len(tasks) > 1:
                raise InputError(
                    "an :htn must hold all the tasks of a problem", place, "Move the others into it"
                )
            given = keyed(make_form(tasks[0], place), 1, NETWORK_KEYS)
        item.declare(given.get(":parameters", ()))
        subtasks = item.network(given)
        branch = Branch(":htn", item.precondition(given.get(":constraints", ())), subtasks, hidden=True)
        return Method((":htn",), (branch,), place), goals

    def attempts(self, problem: Fitted) -> list[tuple[Program, TaskList]]:
        """What to search: first one task after another, and then, if that differs, tasks interleaved."""
        partial = self._interleaves or not is_total(problem.root)
        return [self._attempt(problem, interleaved) for interleaved in (False, True)[: 1 + partial]]

    def _attempt(self, problem: Fitted, interleaved: bool) -> tuple[Program, TaskList]:
        lookahead, program = self._prepared(problem.kinds, interleaved)
        (branch,), extra = problem.root.branches, list(problem.goals)
        start = branch.subtasks
        if branch.precondition.parts:  # parameters or constraints, for which it takes a method
            start = TaskList((problem.root.head,), (problem.root.place,), in_sequence(1))
            extra.append(problem.root)
        layout = start.layout if interleaved else in_sequence(len(start.tasks))
        last = [Slot(len(start.tasks) + number, False) for number in range(len(problem.goals))]
        tasks = TaskList(
            (*start.tasks, *(goal.head for goal in problem.goals)),
            (*start.places, *(goal.place for goal in problem.goals)),
            Group(True, (*layout.parts, *last)),
        )
        return (_extended(program, program.definitions.tasks, lookahead, extra) if extra else program), tasks

    def _prepare(self, kinds: frozenset[Kind], interleaved: bool) -> tuple[Lookahead, Program]:
        tasks = self._plain.definitions.tasks
        lookahead = Lookahead(tasks, self.declared, kinds, interleaved)
        ways = [way for ways in tasks.values() for way in ways]
        return lookahead, _extended(self._plain, {name: [] for name in tasks}, lookahead, ways)


def _extended(
    program: Program,
    tasks: dict[str, list[Operator | Method]],
    lookahead: Lookahead,
    ways: Iterable[Operator | Method],
) -> Program:
    """A program like the given one, with `tasks` and then the rewritten `ways`."""
    tasks = dict(tasks)
    for way in ways:
        for each in lookahead.rewritten(way):
            tasks.setdefault(each.head[0], []).append(each)
    return Program(replace(program.definitions, tasks=tasks), HDDL, program.prover.functions)
