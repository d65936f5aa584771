"""Depth-first search on an explicit stack of generators, each of which undoes its choice before the next."""

import itertools
import math
import sys
from collections.abc import Iterator
from typing import NamedTuple

from fireteam.htn import limits
from fireteam.htn.compile.program import Program, Way
from fireteam.htn.compile.runtime import GROUND, Run, as_atom, modes_of
from fireteam.htn.limits import LimitReached
from fireteam.htn.run.effects import Trail
from fireteam.htn.run.memory_limit import STRIDE, MemoryLimit
from fireteam.htn.run.network import Agenda, Cell, Ready, Rotation, Step, link
from fireteam.htn.syntax.model import TaskList
from fireteam.htn.terms import Atom, Bindings, bounded, brief, resolve, unify

Choice = tuple[Step, Agenda]  # one way to do a task, and what is then left to do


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
        self.stopped: Step | None = None  # the latest step, if a limit ended the search
        self.cut = False  # whether a search that allows more repeats could find more
        self.program = program
        self._ready = Rotation if program.dialect.rotates else Ready
        self._run = run
        self._trail = Trail(program, run)
        self._bindings: Bindings = {}
        self._latest = Step(None, None, (), 0.0, None)
        self._stack: list[Iterator[Choice]] = []

    def explore(self, tasks: TaskList, plans: float | None, cheapest: bool, max_depth: float | None) -> None:
        """Search until there are enough plans, no choice is left, or a limit is reached."""
        agenda = link(tasks.layout, tasks, tasks.tasks, True, None, None)
        self._stack.append(iter([(self._latest, agenda)]))
        try:
            self._loop(plans, cheapest, math.inf if max_depth is None else max_depth)
        except LimitReached as limit:
            self.limit, self.stopped = limit.with_traceback(None), self._latest
        except RecursionError:  # the caller may have left us little of Python's stack
            self.limit = LimitReached(limits.DEPTH, "a term or condition is too deep for Python's stack")
            self.stopped = self._latest
        finally:
            self._stack.clear()

    def _loop(self, plans: float | None, cheapest: bool, max_depth: float) -> None:
        stack, bound, kept = self._stack, math.inf, 0
        deepest, memory_limit, next_reading = min(max_depth, limits.MAX_DEPTH), MemoryLimit(), STRIDE
        while stack:
            choice = next(stack[-1], None)
            if choice is None:
                stack.pop()
                continue
            step, agenda = choice
            self._latest = step
            if step.cost >= bound:
                continue
            if len(stack) > next_reading:
                next_reading += STRIDE
                memory_limit.read([each.task for each in history(step, STRIDE)])
            if agenda is None:
                if cheapest:
                    self.found, bound = [self._finished(step)], step.cost
                    continue
                self.found.append(self._finished(step))
                if len(self.found) == plans:
                    self.limit = None
                    return
                if (kept := kept + len(stack)) > limits.MAX_KEPT:
                    raise LimitReached(limits.SIZE, f"the plans hold more than {limits.MAX_KEPT:,} tasks")
            elif len(stack) > deepest:
                if max_depth > limits.MAX_DEPTH:
                    detail = f"a plan grew beyond {limits.MAX_DEPTH:,} tasks, at {brief(step.task)}"
                    raise LimitReached(limits.DEPTH, detail)
                detail = f"plans were cut off at {max_depth:,} tasks"
                self.limit = self.limit or LimitReached(limits.DEPTH, detail)
            elif type(agenda) is Cell:
                stack.append(self._do(agenda, step))
            else:
                stack.append(self._choose(agenda if isinstance(agenda, Ready) else self._ready(agenda), step))

    def _finished(self, last: Step) -> Found:
        final: Bindings = {}
        for variable, value in reversed(self._bindings.items()):  # a value holds only variables bound later
            final[variable] = bounded(resolve((value,), final))[0]
        return Found(last, final)

    def _choose(self, ready: Ready, previous: Step) -> Iterator[Choice]:
        """Each way to do each task that may come next."""
        if len(ready.cells) > limits.MAX_READY:
            raise LimitReached(limits.SIZE, f"more than {limits.MAX_READY:,} unordered tasks are waiting")
        for position in ready.choices():
            cell = ready.cells[position]
            for step, agenda in self._do(cell, previous):
                for _ in ready.replace(position, agenda, agenda is not cell.rest):
                    yield step, ready if ready.cells else None

    def _do(self, cell: Cell, previous: Step) -> Iterator[Choice]:
        """Each way to do one task."""
        run, trail, parent, stuck = self._run, self._trail, cell.parent, True
        run.count_node()
        task, binds, changes = cell.task, False, trail.changes
        if cell.loose:
            task, ways, binds = self._resolve(cell)
        else:
            ways = self.program.ground_ways(task[0], len(task))
        if not ways and self.program.dialect.lisp:
            raise self.program.misfit(task, cell.place)
        for way in ways:
            if way.answers is None:
                raise self.program.misfit(task, cell.place)
            for answer in way.answers(run, task):
                before = len(changes)
                if way.primitive:
                    done, deletes, adds, cost = answer
                    if trail.apply(deletes, adds, way.item.place):  # a protection forbids it
                        trail.undo(before)
                        continue
                    step = Step(previous, parent, done, previous.cost + cost, None, deletes, adds)
                    agenda = cell.rest
                else:
                    done, branch, subtasks, loose = answer
                    step = Step(previous, parent, done, previous.cost, branch)
                    agenda = link(branch.subtasks.layout, branch.subtasks, subtasks, loose, step, cell.rest)
                stuck = False
                if binds:
                    yield from self._share(task, done, (step, agenda))
                else:
                    yield step, agenda
                if len(changes) > before:
                    trail.undo(before)
        if stuck:
            depth = len(self._stack) - 1  # the first entry is the start, and no task
            if self.dead_end is None or depth > self.dead_end.depth:
                self.dead_end = DeadEnd(depth, task, cell, previous)

    def _resolve(self, cell: Cell) -> tuple[Atom, list[Way], bool]:
        """A loose task as it now reads, its operators or methods, and whether they bind later tasks too."""
        task = as_atom(bounded(resolve((cell.task,), self._bindings))[0], cell.place)
        modes = modes_of(task)
        binds = self.program.dialect.bindings_flow_on and bool(modes.strip(GROUND))
        return task, self.program.ways(task[0], modes), binds

    def _share(self, task: Atom, done: Atom, choice: Choice) -> Iterator[Choice]:
        """Yields the choice while later tasks can see what this one bound."""
        bindings = unify(task, done) or {}
        self._bindings.update({variable: resolve(variable, bindings) for variable in bindings})
        yield choice
        for variable in bindings:
            del self._bindings[variable]


def history(last: Step, most: int = sys.maxsize) -> list[Step]:
    """The steps that led to `last`, in order, without the empty one at the start."""
    steps: list[Step] = []
    for _ in itertools.repeat(None, most):
        if last.previous is None:
            break
        steps.append(last)
        last = last.previous
    return steps[::-1]
