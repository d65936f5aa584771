"""Test in a method what its subtasks will need, and choose each parameter's value only when it is used.

HDDL leaves a planner to try every object for a parameter that no precondition names. Most would fail
in a subtask, so a condition of the subtask is moved up if nothing before it can make it true.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from fireteam.common.errors import Place
from fireteam.htn.hddl.declarations import TYPE, Declarations, Kind
from fireteam.htn.hddl.ordering import in_order, is_typing
from fireteam.htn.limits import MAX_GOALS
from fireteam.htn.syntax.model import Branch, Goal, Method, Operator, TaskList, in_sequence, variables
from fireteam.htn.terms import Atom, Term, Var

Mask = int  # the kinds of object that a term may stand for, one bit for each
Changes = dict[tuple[bool, str], tuple[Mask, ...]]  # by whether it is added, and by predicate
_ANY = -1


class Literal(NamedTuple):
    holds: bool
    atom: Atom


Needs = dict[Literal, Place]


class Lookahead:
    """`kinds` are those of all the objects. If tasks are `interleaved`, any may come between two others."""

    def __init__(
        self,
        tasks: dict[str, list[Operator | Method]],
        declared: Declarations,
        kinds: Iterable[Kind],
        interleaved: bool,
    ) -> None:
        self._tasks, self._declared, self._interleaved = tasks, declared, interleaved
        self._masks: dict[str, Mask] = {}
        for bit, kind in enumerate(kinds):
            for name in kind:
                self._masks[TYPE + name] = self._masks.get(TYPE + name, 0) | 1 << bit
        self._arguments = {name: [Var("?") for _ in types] for name, types in declared.tasks.items()}
        self._callers: dict[str, dict[str, None]] = {name: {} for name in tasks}
        for name, ways in tasks.items():
            for task in (task for way in ways for task in _subtasks(way)):
                self._callers[task[0]][name] = None
        self._changes: dict[str, Changes] = {name: {} for name in tasks}  # that a task may make
        self._update_all(self._update_changes)
        self._all_changes = _merged(self._changes.values())
        self._needs: dict[str, Needs] = {}  # at a task's start, however it is done
        self._update_all(self._update_needs)

    def _update_all(self, update: Callable[[str], bool]) -> None:
        """Update each task, and again whenever one of its subtasks has changed."""
        waiting, listed = deque(reversed(self._tasks)), set(self._tasks)
        while waiting:
            listed.remove(name := waiting.popleft())
            if update(name):
                waiting += [caller for caller in self._callers[name] if caller not in listed]
                listed.update(self._callers[name])

    def _update_changes(self, name: str) -> bool:
        parts = [self._changes[task[0]] for way in self._tasks[name] for task in _subtasks(way)]
        for way in self._tasks[name]:
            if isinstance(way, Operator):
                masks = self._masks_in(way.precondition.parts)
                for adds, effects in ((True, way.adds), (False, way.deletes)):
                    parts += [{(adds, atom[0]): _masked(atom, masks)} for (atom,), _, _ in effects]
        before, self._changes[name] = self._changes[name], _merged(parts)
        return before != self._changes[name]

    def _update_needs(self, name: str) -> bool:
        """A way counts once all its subtasks have some way, so a recursion keeps what its last step needs."""
        before = needs = self._needs.get(name)
        for way in self._tasks[name]:
            if all(task[0] in self._needs for task in _subtasks(way)):
                goals = (way if isinstance(way, Operator) else way.branches[0]).precondition.parts
                found = _literals(goals) | self._ahead(way, self._masks_in(goals))
                own = dict(_renamed(found, dict(zip(way.head[1:], self._arguments[name], strict=True))))
                needs = own if needs is None else {each: needs[each] for each in needs if each in own}
        if needs is not None:
            self._needs[name] = needs
        return needs != before

    def _masks_in(self, goals: Iterable[Goal]) -> dict[Term, Mask]:
        masks: dict[Term, Mask] = {}
        for name, term in (goal.terms[0] for goal in goals if is_typing(goal)):
            masks[term] = masks.get(term, _ANY) & self._masks[name]
        return masks

    def _ahead(self, way: Operator | Method, masks: dict[Term, Mask]) -> Needs:
        """What the subtasks need, of the things that must already be so when the first one starts."""
        found: Needs = {}
        earlier = self._all_changes if self._interleaved and not is_total(way) else {}
        for task in _subtasks(way):
            given = dict(zip(self._arguments[task[0]], task[1:], strict=True))
            for literal, place in _renamed(self._needs.get(task[0], {}), given):
                changed = earlier.get((literal.holds, literal.atom[0]))
                may_change = changed is not None and all(
                    map(int.__and__, changed, _masked(literal.atom, masks))
                )
                if not may_change and len(found) < MAX_GOALS:
                    found.setdefault(literal, place)
            earlier = self._all_changes if self._interleaved else _merged([earlier, self._changes[task[0]]])
        return found

    def rewritten(self, way: Operator | Method) -> Iterator[Operator | Method]:
        """The way as the search should run it, and then any hidden methods that go on from it."""
        if isinstance(way, Operator):
            goals = [goal for goal in way.precondition.parts if not _types_a_parameter(goal, way)]
            yield replace(way, precondition=replace(way.precondition, parts=tuple(goals)))
            return
        types = self._declared.tasks.get(way.head[0], ())
        sure = {term: self._masks[TYPE + name] for term, name in zip(way.head[1:], types, strict=False)}
        rest: Method | None = way
        while rest:
            method, rest = self._first_part(rest, sure)
            yield method

    def _first_part(self, method: Method, sure: dict[Term, Mask]) -> tuple[Method, Method | None]:
        """Split a method before the first subtask with a parameter that nothing so far narrows down."""
        (branch,) = method.branches
        own, written = branch.precondition.parts, branch.subtasks
        ahead, known = self._ahead(method, self._masks_in(own)), _literals(own)
        goals = [*own, *(_goal(each, place) for each, place in ahead.items() if each not in known)]
        early = {*variables((method.head, written.tasks[:1]))}
        early.update(each for goal in own if not is_typing(goal) for each in goal.mentions())
        for holds, atom in ahead:
            if holds and early.intersection(atom):
                early.update(variables(atom))
        layout, rest = written.layout if self._interleaved else in_sequence(len(written.tasks)), None
        subtasks = TaskList(written.tasks, written.places, layout)
        cut = next((at for at, task in enumerate(written.tasks) if not early.issuperset(variables(task))), 0)
        if cut and layout == in_sequence(len(written.tasks)):
            later = dict.fromkeys(variables(written.tasks[cut:]))
            head = (f":rest-of-{branch.name}", *(each for each in later if each in early))
            typing = tuple(goal for goal in own if is_typing(goal) and goal.terms[0][1] in later)
            tail = TaskList(written.tasks[cut:], written.places[cut:], in_sequence(len(written.tasks) - cut))
            hidden = Branch(f"{branch.name}+{cut}", replace(branch.precondition, parts=typing), tail, True)
            rest = Method(head, (hidden,), method.place)
            subtasks = TaskList((*written.tasks[:cut], head), written.places[: cut + 1], in_sequence(cut + 1))
            late = later.keys() - early
            goals = [goal for goal in goals if late.isdisjoint(goal.mentions())]
        goals = self._without_sure_types(goals, sure)
        parts = in_order(goals, variables(method.head), set(variables(subtasks.tasks)))
        branch = replace(branch, precondition=replace(branch.precondition, parts=parts), subtasks=subtasks)
        return replace(method, branches=(branch,)), rest

    def _without_sure_types(self, goals: list[Goal], sure: dict[Term, Mask]) -> list[Goal]:
        """Leave out each test of a type that a narrower one implies. `sure` learns from those that stay."""
        implied = set()
        for goal in sorted(
            filter(is_typing, goals), key=lambda goal: self._masks[goal.terms[0][0]].bit_count()
        ):
            name, term = goal.terms[0]
            if not sure.get(term, _ANY) & ~self._masks[name]:
                implied.add(goal)
            sure[term] = sure.get(term, _ANY) & self._masks[name]
        return [goal for goal in goals if goal not in implied]


def _types_a_parameter(goal: Goal, operator: Operator) -> bool:
    """The declared types come first, and whoever gave the task has seen to them."""
    return goal in operator.precondition.parts[: len(operator.head) - 1]


def _subtasks(way: Operator | Method) -> tuple[Atom, ...]:
    return () if isinstance(way, Operator) else way.branches[0].subtasks.tasks


def is_total(way: Operator | Method) -> bool:
    return isinstance(way, Operator) or way.branches[0].subtasks.layout == in_sequence(len(_subtasks(way)))


def _masked(atom: Atom, masks: dict[Term, Mask]) -> tuple[Mask, ...]:
    return tuple([masks.get(each, _ANY) for each in atom[1:]])


def _merged(parts: Iterable[Changes]) -> Changes:
    merged: Changes = {}
    for part in parts:
        for key, masks in part.items():
            known = merged.setdefault(key, masks)
            if known != masks:
                merged[key] = tuple(map(int.__or__, known, masks))
    return merged


def _literals(goals: Iterable[Goal]) -> Needs:
    found: Needs = {}
    for goal in goals:
        inner = goal.parts[0] if goal.kind == "not" else goal
        if inner.kind == "atom":
            found.setdefault(Literal(inner is goal, inner.terms[0]), goal.place)
    return found


def _goal(literal: Literal, place: Place) -> Goal:
    goal = Goal("atom", place, (literal.atom,), (), literal.atom)
    return goal if literal.holds else Goal("not", place, (), (goal,), ("not", literal.atom))


def _renamed(needs: Needs, terms: dict[Term, Term]) -> Iterator[tuple[Literal, Place]]:
    """Those whose variables are all among `terms`, with each variable replaced."""
    for (holds, atom), place in needs.items():
        renamed = tuple([terms.get(each) if type(each) is Var else each for each in atom])
        if None not in renamed:
            yield Literal(holds, renamed), place
