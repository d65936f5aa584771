"""The tasks still to do, as linked cells that every branch of the search shares, and the steps done."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from fireteam.common.errors import Place
from fireteam.htn.syntax.model import Branch, Group, PartialOrder, Slot, TaskList
from fireteam.htn.terms import Atom, Term

Agenda = Any  # a `Cell`, a `Fork` or a `Join`, or None when nothing is left
Entry = tuple[bool, Term]  # whether a ready task is immediate, and the task


@dataclass(slots=True, eq=False, repr=False)
class Step:
    """A task that has been done by an operator, or broken down by a method."""

    previous: "Step | None"  # in time
    parent: "Step | None"  # whose method gave the task
    task: Atom
    cost: float  # so far
    branch: Branch | None  # None for an operator
    deletes: Sequence[Atom] = ()
    adds: Sequence[Atom] = ()


@dataclass(slots=True, eq=False, repr=False)
class Cell:
    task: Atom
    immediate: bool
    loose: bool  # the task may hold variables
    place: Place
    parent: Step | None
    rest: Agenda
    number: int = 0  # where loops are detected: it stands for this task and all the rest
    begun: int = 0  # likewise: when the search last came to it


@dataclass(slots=True, eq=False, repr=False)
class Fork:
    branches: list[Agenda]  # unordered


@dataclass(slots=True, eq=False, repr=False)
class Join:
    """Where a fork's branches end. `rest` becomes ready when no branch is `open`."""

    open: int
    rest: Agenda


def link(group: Group, written: TaskList, tasks: Term, loose: bool, parent: Any, rest: Agenda) -> Agenda:
    """The agenda that does `tasks`, laid out as `group` says, and then `rest`."""
    if not group.ordered and group.parts:
        end = Join(len(group.parts), rest)
        return Fork([link(Group(True, (part,)), written, tasks, loose, parent, end) for part in group.parts])
    for part in reversed(group.parts):
        if isinstance(part, Slot):
            position = part.task
            rest = Cell(tasks[position], part.immediate, loose, written.places[position], parent, rest)
        elif isinstance(part, Group):
            rest = link(part, written, tasks, loose, parent, rest)
        else:
            rest = _link_partly(part, written, tasks, parent, rest)
    return rest


def _link_partly(order: PartialOrder, written: TaskList, tasks: Term, parent: Any, rest: Agenda) -> Agenda:
    """Each task stands behind a join of those that it waits for."""
    joins, end = [Join(0, None) for _ in order.followers], Join(0, rest)
    for position, followers in enumerate(order.followers):
        after = [joins[each] for each in followers] or [end]
        for join in after:
            join.open += 1
        joins[position].rest = Cell(
            tasks[position], False, False, written.places[position], parent, Fork(after)
        )
    return Fork([join.rest for join in joins if not join.open])


def open_up(agenda: Agenda) -> tuple[list[Cell], list[Join]]:
    """The cells that become ready on reaching an agenda, and the joins passed, which must be reopened."""
    if type(agenda) is Cell:
        return [agenda], []
    cells, joins, waiting = [], [], [agenda]
    while waiting:
        agenda = waiting.pop()
        if type(agenda) is Cell:
            cells.append(agenda)
        elif type(agenda) is Fork:
            waiting += reversed(agenda.branches)
        elif agenda is not None:
            agenda.open -= 1
            joins.append(agenda)
            if not agenda.open:
                waiting.append(agenda.rest)
    return cells, joins


class Ready:
    """The tasks with no unfinished predecessor, from left to right. JSHOP2 tries them in that order."""

    def __init__(self, agenda: Agenda) -> None:
        self.cells = open_up(agenda)[0]
        self.focus: range | None = None  # the new subtasks, from which the next task must come

    def choices(self) -> Iterator[int]:
        """The position of each cell that may be next."""
        allowed = self.focus or range(len(self.cells))
        cells = self.cells
        for position in allowed:
            if cells[position].immediate:
                return iter((position,))
        return iter(allowed)

    def replace(self, position: int, agenda: Agenda, decomposed: bool) -> Iterator[None]:
        """Yields with the cell replaced by what follows it, and puts it back afterwards."""
        old, focus = self.cells[position], self.focus
        new, joins = open_up(agenda)
        self.cells[position : position + 1] = new
        self.focus = range(position, position + len(new)) if decomposed else None
        yield
        self.cells[position : position + len(new)] = (old,)
        self.focus = focus
        for join in joins:
            join.open += 1


class Rotation(Ready):
    """SHOP3's order: new tasks join the end of a queue, and a method's first subtask is made immediate."""

    def __init__(self, agenda: Agenda) -> None:
        super().__init__(agenda)
        self._entries: list[Entry] = [(cell.immediate, cell.task) for cell in self.cells]
        self._queue = list(self._entries)
        self._immediates = sum(immediate for immediate, _ in self._queue)
        self._turn = 0  # the place in the queue of the task being tried

    def choices(self) -> Iterator[int]:
        queue = self._queue
        turns: Iterable[int]
        if not self._immediates:
            turns = range(len(queue))
        elif self._immediates == 1 and queue[-1][0]:  # as after most methods
            turns = (len(queue) - 1,)
        else:
            turns = (next(turn for turn, entry in enumerate(queue) if entry[0]),)
        for turn in turns:
            self._turn = turn
            yield self._entries.index(queue[turn])  # of identical tasks, the leftmost is used up

    def replace(self, position: int, agenda: Agenda, decomposed: bool) -> Iterator[None]:
        cells, entries, queue, turn = self.cells, self._entries, self._queue, self._turn
        old, entry = cells[position], queue.pop(turn)
        new, joins = open_up(agenda)
        plain, immediates, before = [], 0, self._immediates
        for cell in new:
            plain.append((cell.immediate, cell.task))
            immediates += cell.immediate
        forced = decomposed and not immediates
        self._immediates += immediates + forced - entry[0]
        start, end = len(queue), position + len(new)
        cells[position : position + 1] = new
        entries[position : position + 1] = plain
        queue += plain
        if forced:
            for first, each in enumerate(plain):
                entries[position + first] = queue[start + first] = (True, each[1])
                yield
                entries[position + first] = queue[start + first] = each
        else:
            yield
        cells[position:end], entries[position:end] = (old,), (entry,)
        del queue[start:]
        queue.insert(turn, entry)
        self._turn, self._immediates = turn, before
        for join in joins:
            join.open += 1
