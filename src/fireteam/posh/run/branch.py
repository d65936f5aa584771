"""The action life cycle. A branch (a plan, or a member of a parallel) has one current action."""

from collections.abc import Callable, Generator
from types import MethodType
from typing import Any

from fireteam.posh.compile.program import Path, Use
from fireteam.posh.primitives import Result
from fireteam.posh.run.agent import Agent, failure


class Activity:
    """An action with its arguments. Calls of it from anywhere in a branch share one life cycle."""

    __slots__ = ("done", "init", "mask", "run", "use")

    def __init__(self, use: Use, agent: Agent) -> None:
        self.use = use
        self.mask = agent.mask(use.primitive.channels)
        methods = use.primitive.signatures
        run = agent.bind(use, "run")
        takes_context_only = len(run.args) == 1 and not run.keywords and agent.context is not None
        # The interpreter calls a method without leaving its loop, and a partial through C.
        self.run: Callable[[], Any] = MethodType(run.func, agent.context) if takes_context_only else run
        self.init = agent.bind(use, "init") if "init" in methods else None
        self.done: Callable[[], Any] | None = agent.bind(use, "done") if "done" in methods else None
        if use.primitive.is_generator:
            steps = _Steps(self.run, self.done)
            self.run, self.done = steps.run, steps.done

    def start(self) -> None:
        if self.init is not None:
            self._call(self.init)

    def stop(self) -> None:
        if self.done is not None:
            self._call(self.done)

    def _call(self, method: Callable[[], Any]) -> None:
        try:
            method()
        except Exception as error:
            raise failure(self.use, error) from error


class _Steps:
    """Runs a generator by one `yield` a tick."""

    def __init__(
        self, start: Callable[[], Generator[Any, None, Any]], after: Callable[[], Any] | None
    ) -> None:
        self._start = start
        self._after = after
        self._generator: Generator[Any, None, Any] | None = None

    def run(self) -> Any:
        if self._generator is None:
            self._generator = self._start()
        try:
            return next(self._generator)
        except StopIteration as stop:
            return Result.FINISHED if stop.value is None else stop.value

    def done(self) -> None:
        generator, self._generator = self._generator, None
        if generator is not None:
            generator.close()
        if self._after is not None:
            self._after()


class Fork:
    """The branches of a parallel. Together they are the current action of the branch around them."""

    mask = 0

    def __init__(self, outer: "Branch", on_stop: Callable[[], None]) -> None:
        self.outer = outer
        self.branches: list[Branch] = []
        self.done = on_stop

    def stop(self) -> None:
        for branch in self.branches:
            branch.stop()
        self.done()


class Branch:
    __slots__ = (
        *("_activities", "_everyone", "_fork", "_rivals", "_wanted"),
        *("agent", "blocked", "current", "path", "running", "used"),
    )

    def __init__(self, agent: Agent, everyone: list["Branch"], fork: Fork | None = None) -> None:
        self.agent = agent
        self.current: Activity | Fork | None = None
        self.running: Path | None = None  # of the call that last ran `current`
        self.blocked = 0  # channels that higher branches have used in this tick
        self.used = 0  # channels that this one has used in this tick
        self.path: Path = ()  # to the action that has ended its tick
        self._fork = fork
        self._everyone = everyone
        self._wanted = 0  # channels of all its activities
        self._rivals: list[Branch] = []
        self._activities: dict[object, Activity] = {}
        everyone.append(self)

    def fork(self, count: int, on_stop: Callable[[], None]) -> Fork:
        fork = Fork(self, on_stop)
        fork.branches = [Branch(self.agent, self._everyone, fork) for _ in range(count)]
        return fork

    def activity(self, use: Use) -> Activity:
        if (activity := self._activities.get(use.identity)) is None:
            activity = self._activities[use.identity] = Activity(use, self.agent)
            self._wanted |= activity.mask
        return activity

    def find_rivals(self) -> None:
        """Once all is linked, note the other branches that may want the same channels."""
        if self._wanted:
            self._rivals = [
                each for each in self._everyone if each._wanted & self._wanted and each is not self
            ]

    def make_current(self, successor: Activity | Fork) -> None:
        """Stop whatever is in the way, so that its `done` cannot undo the successor's work."""
        current = self.current
        self.current = self.running = None
        if current is not None and current.done is not None:
            current.stop()
        fork = self._fork
        if fork is not None and fork.outer.current is not fork:
            fork.outer.make_current(fork)
        if successor.mask:
            for other in self._rivals:
                if other.current is not None and other.current.mask & successor.mask:
                    other.stop()
        self.current = successor

    def stop(self) -> None:
        current = self.current
        self.current = self.running = None
        if current is not None:
            current.stop()
