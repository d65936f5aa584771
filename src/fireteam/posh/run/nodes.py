"""What every running element has in common, and the leaves of the tree.

A step walks from the drives down to an action. Each node answers with one of an action's four results, or
with one of two reasons why it did nothing. A node that is `live` afterwards is not over, whatever it
answered, and the next step goes straight back to it.
"""

import enum
from typing import Any, NoReturn

from fireteam.common.errors import Finding
from fireteam.posh.compile.program import Act
from fireteam.posh.primitives import Result
from fireteam.posh.run.agent import failure
from fireteam.posh.run.branch import Branch
from fireteam.posh.run.trace import Run


class Pass(enum.Enum):
    UNREADY = "has nothing ready"
    SATISFIED = "its goal already holds"


Status = Result | Pass

# Globals are read faster than enum members.
RUNNING, RUNNING_ONCE, FINISHED, FAILED = Result
UNREADY, SATISFIED = Pass


class Node:
    __slots__ = ("live",)

    def __init__(self) -> None:
        self.live = False

    def step(self) -> Status:
        raise NotImplementedError

    def inner(self) -> "Node | None":
        """The child in which a live node has its place."""
        return None

    def interrupt(self) -> None:
        """Another drive has taken over: forget the place, unless something here outlasts that."""
        if inner := self.inner():
            inner.interrupt()
        if not (inner and inner.live):
            self.reset()

    def reset(self) -> None:
        """Forget the place."""
        if inner := self.inner():
            inner.reset()
        self.live = False


class Broken(Node):
    """A call that could not be compiled. Only scripted runs have these."""

    def __init__(self, problem: Finding) -> None:
        super().__init__()
        self._problem = problem

    def step(self) -> NoReturn:
        raise self._problem.as_error()


class Action(Node):
    __slots__ = ("_act", "_activity", "_branch", "_mark", "_path", "_run")

    def __init__(self, act: Act, branch: Branch) -> None:
        super().__init__()
        self._act, self._path, self._mark = act, act.path, (act.path, act.use.call.place)
        self._branch = branch
        self._activity = branch.activity(act.use)
        self._run = self._activity.run if branch.agent.events is None else self._run_traced

    def step(self) -> Status:
        branch, activity = self._branch, self._activity
        mask = activity.mask
        if mask and mask & branch.blocked:
            return self._give_way()
        if branch.current is not activity:
            branch.make_current(activity)
            if activity.init is not None:
                activity.start()
        branch.running = self._path
        run = self._run  # called as `self._run()`, it would be looked for among the methods first
        try:
            result: Result | None = run()
        except Exception as error:
            raise failure(self._act.use, error) from error
        if result is None or result is RUNNING:
            if mask:
                branch.used |= mask
            branch.path = self._path
            return RUNNING
        self.end(result)
        return result

    def end(self, result: object) -> None:
        """The action has answered that it is over."""
        branch, activity = self._branch, self._activity
        if type(result) is not Result:
            raise failure(self._act.use, TypeError(f"an action must return a Result or None, not {result!r}"))
        # With nothing to begin or end, an action that is done may as well stay current, to run again quickly.
        if result is FAILED or activity.init is not None or activity.done is not None:
            branch.current = branch.running = None
            if activity.done is not None:
                activity.stop()
        if result is not FAILED:
            branch.used |= activity.mask
            if result is FINISHED:
                branch.agent.finished.append(self._mark)
            else:
                branch.path = self._path

    def _give_way(self) -> Status:
        agent = self._branch.agent
        if agent.events is not None:
            channels = " and ".join(agent.channels(self._activity.mask & self._branch.blocked))
            agent.refuse(self._act.path, self._act.use.call.place, f"a higher branch has {channels}")
        return UNREADY

    def _run_traced(self) -> Any:
        result, act, events = self._activity.run(), self._act, self._branch.agent.events
        if events is not None and isinstance(result, Result | None):
            events.append(Run(act.path, act.use.call.place, act.use.arguments, result or RUNNING))
        return result
