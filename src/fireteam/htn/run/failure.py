"""Explain a dead end by replaying the way to it, so that the search itself need keep no notes."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fireteam.common.errors import InputError, Place
from fireteam.htn.compile.program import Program, Way
from fireteam.htn.compile.runtime import Run, modes_of
from fireteam.htn.limits import LimitReached
from fireteam.htn.run.effects import Trail
from fireteam.htn.run.search import DeadEnd, history
from fireteam.htn.state import State
from fireteam.htn.syntax.model import Goal, Method, Operator
from fireteam.htn.terms import Atom, brief, format_term, to_python

_MAX_WITHIN = 8  # enclosing tasks that are named
_SPARE_NODES = 1_000  # beyond those of the search, for finding the reasons


class Reason(NamedTuple):
    place: Place
    text: str


class Failure(NamedTuple):
    """The task that failed furthest into the search, and what stopped each way to do it."""

    task: Atom
    depth: int  # its position on the way to a plan, from 1, counting compound tasks too
    within: tuple[Atom, ...]  # the nearest tasks that it is a part of, innermost first
    reasons: tuple[Reason, ...]

    def __str__(self) -> str:
        lines = [f"deepest failure: {brief(self.task)}", *(f"  within {brief(task)}" for task in self.within)]
        return "\n".join([*lines, *(f"  {place}: {text}" for place, text in self.reasons)])

    def as_json(self) -> dict[str, Any]:
        return {
            "task": format_term(self.task),
            "depth": self.depth,
            "within": [format_term(task) for task in self.within],
            "reasons": [place._asdict() | {"message": text} for place, text in self.reasons],
        }


def explain(program: Program, facts: list[Atom], dead_end: DeadEnd, nodes: int) -> Failure:
    run = Run(State(facts), 2 * nodes + _SPARE_NODES, None)
    trail, task = Trail(program, run), dead_end.task
    within, parent = list[Atom](), dead_end.cell.parent
    while parent and len(within) < _MAX_WITHIN:
        if not (parent.branch and parent.branch.hidden):
            within.append(to_python(parent.task))
        parent = parent.parent
    ways = [way for way in program.ways(task[0], modes_of(task)) if way.answers]
    reasons: list[Reason] = []
    if not ways:
        error = program.misfit(task, None)
        reasons.append(Reason(dead_end.cell.place, str(error)))
    try:
        for step in history(dead_end.previous):
            if not step.branch:
                trail.apply(step.deletes, step.adds, program.definitions.place)
        for way in ways:
            reasons += _reasons(program, run, trail, way, task)
    except (LimitReached, InputError):  # answers come in another order here, and may lead elsewhere
        reasons.append(Reason(dead_end.cell.place, "no precondition holds"))
    return Failure(to_python(task), dead_end.depth, tuple(within), tuple(reasons))


def _reasons(program: Program, run: Run, trail: Trail, way: Way, task: Atom) -> Iterator[Reason]:
    item = way.item
    if next(program.probe(item, (), None, modes_of(task))(run, task), None) is None:
        yield Reason(item.place, "the head does not match")
    elif isinstance(item, Method):
        for number, branch in enumerate(item.branches, 1):
            if reason := _false_goal(program, run, item, branch.precondition, task):
                where = "" if branch.hidden else f"in branch {branch.name or number}, "
                yield Reason(reason.place, where + reason.text)
    elif reason := _false_goal(program, run, item, item.precondition, task):
        yield reason
    elif way.answers and (answer := next(way.answers(run, task), None)):
        length = len(trail.changes)
        if protected := trail.apply(answer[1], answer[2], item.place):
            yield Reason(item.place, f"it would undo the protected {brief(protected)}")
        trail.undo(length)


def _false_goal(program: Program, run: Run, item: Operator | Method, goal: Goal, task: Atom) -> Reason | None:
    """The first goal that no answer of the goals before it gets past."""
    goals, modes = _in_sequence(goal), modes_of(task)
    reason = None
    for count in range(len(goals) + 1):
        shown = goals[count] if count < len(goals) else None
        answer = next(program.probe(item, goals[:count], shown, modes)(run, task), None)
        if answer is None:
            return reason
        if shown:
            reason = Reason(shown.place, f"{brief(answer[0])} does not hold")
    return None


def _in_sequence(goal: Goal) -> tuple[Goal, ...]:
    while goal.kind in ("first", "sort") or (goal.kind in ("list", "and") and len(goal.parts) == 1):
        if goal.parts[0].kind != "list" and not goal.parts[0].written:
            break  # made by the parser, as for `imply`
        goal = goal.parts[0]
    whole = goal.kind in ("list", "and") and all(part.written for part in goal.parts)
    return goal.parts if whole else (goal,)
