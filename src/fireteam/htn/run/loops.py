"""Notice a task that comes up again in the same state: to skip it in a search, or to name it afterwards."""

import itertools
import math
import random
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from fireteam.htn import limits
from fireteam.htn.compile.program import Program
from fireteam.htn.compile.runtime import Run, freeze
from fireteam.htn.limits import LimitReached
from fireteam.htn.run.effects import ADDED, DELETED, PROTECTED
from fireteam.htn.run.network import Agenda, Cell, Ready, Step
from fireteam.htn.run.search import Choice, Search, history
from fireteam.htn.terms import Atom, brief, resolve


class _Codes(dict[Hashable, int]):
    """A random number for each fact. Their sum stands for a state, with too many bits for two to agree."""

    def __init__(self) -> None:
        self._dice = random.Random(0)

    def __missing__(self, fact: Hashable) -> int:
        return self.setdefault(fact, self._dice.getrandbits(120))


class LoopFreeSearch(Search):
    """A search that ends if there are finitely many states. It keeps three rules, and two lose no plan:

    A state is not searched twice with the same tasks left. A task that could not be finished from a state is
    not tried there again. And a task may come up within itself, in the state in which it began, only
    `repeats` times. That can lose plans, so it sets `cut`.
    """

    def __init__(self, program: Program, run: Run, repeats: int, *, one_plan: bool) -> None:
        super().__init__(program, run)
        self._repeats = repeats
        self._one_plan = one_plan  # otherwise only the way here counts, since another way is another plan
        self._codes = _Codes()
        self._states = [(0, 0)]  # on the way here: the length of the trail, and the state's code
        self._agendas: dict[Hashable, int] = {}
        self._numbers = itertools.count(1)
        self._time = 0  # tasks begun so far
        self._seen: dict[Hashable, int] = {}  # the time at which a state came up with an agenda
        self._hopeless: set[Hashable] = set()  # states, each with a task
        self._first: dict[Hashable, int] = {}  # the time at which a task began in a state, on the way here
        self._begun: dict[Step, tuple[int, Hashable]] = {}  # the same, for each method on the way here
        self._relies_on = math.inf  # the earliest time whose search stands in for a part of this task's
        self._interleaving = 0

    def _state(self) -> int:
        length, state = self._states[-1]
        codes = self._codes
        for change, fact, _ in self._trail.changes[length:]:
            if change == ADDED:
                state += codes[fact]
            elif change == DELETED:
                state -= codes[fact]
            else:
                state += codes[":protection", fact] * (1 if change == PROTECTED else -1)
        return state

    def _number(self, cell: Cell) -> int:
        """The same number for the same tasks from here on."""
        new, rest = [], cell
        while type(rest) is Cell and not rest.number:
            new.append(rest)
            rest = rest.rest
        after: Any = rest.number if type(rest) is Cell else rest
        for each in reversed(new):
            after = each.number = self._agendas.setdefault(
                (each.task, each.immediate, after), next(self._numbers)
            )
        return cell.number

    def _is_new(self, key: Hashable) -> bool:
        if self._bindings:  # the tasks may mean something else this time
            return True
        if (time := self._seen.get(key)) is not None:
            self._relies_on = min(self._relies_on, time)
            return False
        if len(self._seen) + len(self._agendas) + len(self._hopeless) > limits.MAX_REMEMBERED:
            self._seen, self._agendas, self._hopeless = {}, {}, set()
        self._seen[key] = self._time
        return True

    def _choose(self, ready: Ready, previous: Step) -> Iterator[Choice]:
        self._time += 1
        state = self._state()
        key = (state, tuple(map(self._number, ready.cells)), tuple(ready.choices()))
        if not self._is_new(key):
            return
        self._interleaving += 1
        self._states.append((len(self._trail.changes), state))
        yield from super()._choose(ready, previous)
        self._states.pop()
        self._interleaving -= 1
        if not self._one_plan:
            self._seen.pop(key, None)

    def _do(self, cell: Cell, previous: Step) -> Iterator[Choice]:
        cell.begun = self._time = self._time + 1
        if not cell.loose and cell.task[0] in self.program.operators:
            return Search._do(self, cell, previous)
        state, key = self._state(), None
        start = (state, freeze(resolve(cell.task, self._bindings)) if cell.loose else cell.task)
        if not self._interleaving and (
            start in self._hopeless or not self._is_new(key := (state, self._number(cell)))
        ):
            return iter(())
        return self._watch(cell, previous, start, key)

    def _watch(self, cell: Cell, previous: Step, start: tuple[int, Atom], key: Hashable) -> Iterator[Choice]:
        """Each way to do the task, unless it has come up within itself too often."""
        time, outer = cell.begun, self._relies_on
        first, self._relies_on = self._first.setdefault(start, time), math.inf
        if first < time and self._times_within(cell.parent, start, first) > self._repeats:
            self.cut, self._relies_on = True, first
            detail = f"{brief(start[1])} comes up within itself before anything changes, and was cut off"
            self.limit = self.limit or LimitReached(limits.DEPTH, detail)
        else:
            self._states.append((len(self._trail.changes), start[0]))
            begun, entry = self._begun, (time, start)
            for choice in Search._do(self, cell, previous):
                begun[choice[0]] = entry
                yield choice
                del begun[choice[0]]
            self._states.pop()
        if first == time:
            del self._first[start]
        if not self._one_plan:
            self._seen.pop(key, None)
        elif key and not cell.loose and self._relies_on >= time and _never_reached(cell.rest, time):
            self._hopeless.add(start)
        self._relies_on = min(self._relies_on, outer)

    def _times_within(self, parent: Step | None, start: Hashable, first: int) -> int:
        count = 0
        while parent and (entry := self._begun[parent])[0] >= first:
            count += entry[1] == start
            parent = parent.parent
        return count


def _never_reached(agenda: Agenda, since: int) -> bool:
    return type(agenda) is Cell and agenda.begun < since


def find_loop(facts: Iterable[Atom], last: Step) -> list[Step]:
    """On the way to `last`, the steps from a task until it comes up within itself in the same state."""
    steps, present, codes, state = history(last), set(facts), _Codes(), 0
    positions: dict[Step, int] = {}
    begun: dict[Hashable, int] = {}
    for position, step in enumerate(steps):
        positions[step] = position
        if step.branch:
            start, parent = (state, step.task), step.parent
            while parent and positions[parent] > begun.get(start, position):
                parent = parent.parent
            if parent and positions[parent] == begun.get(start):
                return steps[begun[start] : position]
            begun[start] = position
        for facts, sign in ((step.deletes, -1), (step.adds, 1)):
            for fact in facts:
                if (fact in present) == (sign < 0):
                    present ^= {fact}
                    state += sign * codes[fact]
    return []


def describe_loop(steps: list[Step]) -> str:
    done = " ".join(brief(step.task) for step in steps[:40] if not step.branch)
    after = f", after {done}{' ...' * (len(steps) > 40)}" if done else ""
    return f"It is in a loop: {brief(steps[0].task)} comes up again in the same state{after}"
