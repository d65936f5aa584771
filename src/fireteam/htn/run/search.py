"""Depth-first search on an explicit stack of generators, each of which undoes its choice before the next.

A step is `(previous, parent, task, how, cost)`: the step before it in time, the one whose method gave its
task, the task as done, a method's branch or an operator's `(deletes, adds)`, and the cost so far.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from fireteam.htn import limits
from fireteam.htn.compile.program import Program
from fireteam.htn.compile.runtime import GROUND, Run, as_atom, collect, distinct, modes_of
from fireteam.htn.limits import LimitReached
from fireteam.htn.run.effects import Trail
from fireteam.htn.run.memory_limit import STRIDE, MemoryLimit
from fireteam.htn.run.network import REST, Agenda, Cell, Ready, Rotation, link
from fireteam.htn.syntax.model import TaskList
from fireteam.htn.terms import Atom, Bindings, bounded, brief, resolve, unify

Step = tuple[Any, ...]

PREVIOUS, PARENT, TASK, HOW, COST = range(5)
START: Step = (None, None, (), None, 0.0)


class Found(NamedTuple):
    last: Step
    bindings: Bindings


class DeadEnd(NamedTuple):
    """A task for which no operator or method applied."""

    depth: int
    task: Atom
    cell: Cell
    previous: Step


class Search:
    def __init__(self, program: Program, run: Run) -> None:
        self.found: list[Found] = []
        self.dead_end: DeadEnd | None = None
        self.limit: LimitReached | None = None
        self._program = program
        self._dialect = program.dialect
        self._run = run
        self._trail = Trail(program, run)
        self._bindings: Bindings = {}
        self._stack: list[Iterator[tuple[Step, Agenda]]] = []

    def explore(self, tasks: TaskList, plans: int | None, cheapest: bool, max_depth: int | None) -> None:
        """Search until there are enough plans, no choice is left, or a limit is reached."""
        agenda = link(tasks.layout, tasks, tasks.tasks, True, None, None)
        self._stack.append(iter([(START, agenda)]))
        try:
            self._loop(plans, cheapest, math.inf if max_depth is None else max_depth)
        except LimitReached as limit:
            self.limit = limit.with_traceback(None)
        except RecursionError:  # the caller may have left us little of Python's stack
            self.limit = LimitReached(limits.DEPTH, "a term or condition is too deep for Python's stack")
        finally:
            self._stack.clear()

    def _loop(self, plans: int | None, cheapest: bool, max_depth: float) -> None:
        stack, bound, kept = self._stack, math.inf, 0
        deepest, memory_limit, next_reading = min(max_depth, limits.MAX_DEPTH), MemoryLimit(), STRIDE
        while stack:
            choice = next(stack[-1], None)
            if choice is None:
                stack.pop()
                continue
            step, agenda = choice
            if step[COST] >= bound:
                continue
            if len(stack) > next_reading:
                next_reading += STRIDE
                memory_limit.read([each[TASK] for each in history(step, STRIDE)])
            if agenda is None:
                if cheapest:
                    self.found, bound = [self._finished(step)], step[COST]
                    continue
                self.found.append(self._finished(step))
                if len(self.found) == plans:
                    self.limit = None
                    return
                if (kept := kept + len(stack)) > limits.MAX_KEPT:
                    raise LimitReached(limits.SIZE, f"the plans hold more than {limits.MAX_KEPT:,} tasks")
            elif len(stack) > deepest:
                if max_depth > limits.MAX_DEPTH:
                    raise LimitReached(
                        limits.DEPTH, f"a plan grew beyond {limits.MAX_DEPTH:,} tasks, at {brief(step[TASK])}"
                    )
                self.limit = self.limit or LimitReached(
                    limits.DEPTH, f"plans were cut off at {max_depth:,} tasks"
                )
            elif type(agenda) is tuple:
                stack.append(self._do(agenda, step))
            elif isinstance(agenda, Ready):
                stack.append(self._choose(agenda, step))
            else:
                stack.append(self._choose((Rotation if self._dialect.rotates else Ready)(agenda), step))

    def _finished(self, last: Step) -> Found:
        final: Bindings = {}
        for variable, value in reversed(self._bindings.items()):  # a value holds only variables bound later
            final[variable] = bounded(resolve((value,), final))[0]
        return Found(last, final)

    def _choose(self, ready: Ready, previous: Step) -> Iterator[tuple[Step, Agenda]]:
        """Each way to do each task that may come next."""
        if len(ready.cells) > limits.MAX_READY:
            raise LimitReached(limits.SIZE, f"more than {limits.MAX_READY:,} unordered tasks are waiting")
        for position in ready.choices():
            cell = ready.cells[position]
            for step, agenda in self._do(cell, previous):
                for _ in ready.replace(position, agenda, agenda is not cell[REST]):
                    yield step, ready if ready.cells else None

    def _do(self, cell: Cell, previous: Step) -> Iterator[tuple[Step, Agenda]]:
        """Each way to do one task, with the agenda that it leaves."""
        task, _, loose, place, parent, rest = cell
        run, dialect, program, trail = self._run, self._dialect, self._program, self._trail
        run.count_node()
        if loose:
            task = as_atom(bounded(resolve((task,), self._bindings))[0], place)
            modes = modes_of(task)
            ways, loose = program.ways(task[0], modes), dialect.bindings_flow_on and modes.strip(GROUND)
        else:
            ways = program.ground_ways.get((task[0], len(task)), [])
        if not ways and dialect.lisp:
            raise program.misfit(task, place)
        stuck = True
        for item, primitive, answers in ways:
            if answers is None:
                raise program.misfit(task, place)
            if primitive:
                for done, deletes, adds, cost in answers(run, task):
                    length = len(trail.changes)
                    if trail.apply(deletes, adds, item.place) is None:
                        stuck = False
                        choice = (previous, parent, done, (deletes, adds), previous[COST] + cost), rest
                        if loose:
                            yield from self._sharing(task, done, choice)
                        else:
                            yield choice
                    if len(trail.changes) > length:
                        trail.undo(length)
                    if not dialect.operators_retry:
                        break
                continue
            # SHOP3 must find every answer now, because undoing reorders its facts.
            found = distinct(collect(answers(run, task))) if dialect.two_orders else answers(run, task)
            for done, branch, subtasks, open_ in found:
                stuck = False
                step, written = (previous, parent, done, branch, previous[COST]), branch.subtasks
                choice = step, link(written.layout, written, subtasks, open_, step, rest)
                if loose:
                    yield from self._sharing(task, done, choice)
                else:
                    yield choice
        if stuck:
            depth = len(self._stack) - 1  # the first entry is the start, and no task
            if self.dead_end is None or depth > self.dead_end.depth:
                self.dead_end = DeadEnd(depth, task, cell, previous)

    def _sharing(self, task: Atom, done: Atom, choice: tuple[Step, Agenda]) -> Iterator[tuple[Step, Agenda]]:
        """Yields the choice while later tasks can see what this one bound."""
        bindings = unify(task, done) or {}
        self._bindings.update({variable: resolve(variable, bindings) for variable in bindings})
        yield choice
        for variable in bindings:
            del self._bindings[variable]


def history(last: Step, most: float = math.inf) -> list[Step]:
    """The steps that led to `last`, in order."""
    steps: list[Step] = []
    while last is not START and len(steps) < most:
        steps.append(last)
        last = last[PREVIOUS]
    return steps[::-1]
