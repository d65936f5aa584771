"""Put a method's conditions into an order in which each can be tested. In HDDL their order means nothing."""

from collections.abc import Collection, Iterable

from fireteam.htn.hddl.declarations import TYPE
from fireteam.htn.syntax.model import Goal
from fireteam.htn.terms import Var


def is_typing(goal: Goal) -> bool:
    return goal.kind == "atom" and goal.terms[0][0].startswith(TYPE)


def in_order(goals: list[Goal], given: Iterable[Var], wanted: Collection[Var]) -> tuple[Goal, ...]:
    """Each test comes as soon as its variables have values, and the facts supply those where they can.

    The `given` variables have values at the start. Every other must have a goal that states its type.
    """
    open_ = {each for goal in goals if is_typing(goal) for each in goal.mentions()}.difference(given)
    waiting = {goal: open_.intersection(goal.mentions()) for goal in goals}
    ordered: list[Goal] = []
    while True:
        ordered += [
            goal if goal.kind in ("atom", "not", "test") else _once(goal)
            for goal in waiting
            if not waiting[goal]
        ]
        waiting = {goal: free for goal, free in waiting.items() if free}
        if not waiting:
            return tuple(ordered)
        best = min(
            (goal for goal in waiting if goal.kind == "atom"), key=lambda goal: _cost(goal, waiting[goal])
        )
        bound = waiting.pop(best)
        matters = any(each in wanted for each in bound) or any(bound & free for free in waiting.values())
        ordered.append(best if matters else _once(best))
        waiting = {goal: free - bound for goal, free in waiting.items()}


def _cost(goal: Goal, free: set[Var]) -> tuple[int, int]:
    """A guess at how many answers an atom has."""
    name, *arguments = goal.terms[0]
    anchored = any(each not in free for each in arguments)
    if name == "=":
        return (0 if anchored else 4), 0
    return (3 if is_typing(goal) else 1 if anchored else 2), len(free)


def _once(goal: Goal) -> Goal:
    """Its further answers would only repeat the subtasks."""
    return Goal("first", goal.place, (), (goal,), goal.written)
