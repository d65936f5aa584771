"""Run programs for one agent, a tick at a time."""

import logging
import time
from collections.abc import Callable, Iterable

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError
from fireteam.posh.compile.program import Path, Program
from fireteam.posh.run.agent import Agent
from fireteam.posh.run.branch import Branch
from fireteam.posh.run.linker import link_drives, link_goal
from fireteam.posh.run.nodes import FINISHED, RUNNING, RUNNING_ONCE, SATISFIED, UNREADY, Status
from fireteam.posh.run.trace import Decision, End

MAX_STEPS = 100  # walks from the drives to an action, for one plan in one tick

_log = logging.getLogger("fireteam.posh")


class _Running:
    """One program, as one agent runs it."""

    __slots__ = ("branch", "drives", "plan", "step")

    def __init__(self, program: Program, branch: Branch) -> None:
        self.plan = program.plan
        self.branch = branch
        goal_holds = link_goal(program.root, branch.agent)
        self.drives = link_drives(program.root, branch)
        step = self.drives.step
        self.step = step if goal_holds is None else lambda: SATISFIED if goal_holds() else step()


class Engine:
    """Runs one program, or several side by side with the first as the highest priority.

    `context` is the first argument of every primitive. `clock` gives seconds, for periods and time-outs.
    `trace`, if given, is called with a `Decision` for each plan in each tick.
    """

    @checked
    def __init__(
        self,
        programs: Program | Iterable[Program],
        context: object = None,
        *,
        clock: Callable[[], float] = time.monotonic,
        trace: Callable[[Decision], object] | None = None,
        max_steps: int = MAX_STEPS,
    ) -> None:
        if max_steps < 1:
            raise InputError("max_steps must be at least 1")
        self.loop: str | None = None  # describes the latest loop that used up a tick's steps
        self._clock = clock
        self._trace = trace
        self._max_steps = max_steps
        self._loops_told: set[str] = set()
        self._agent = Agent(context, tracing=trace is not None)
        self._plans: list[_Running] = []
        self._take_up([programs] if isinstance(programs, Program) else programs)

    def tick(self) -> list[End]:
        """Let each plan decide and act. Returns how each one's tick ended."""
        agent = self._agent
        agent.turn += 1
        if agent.needs_clock:
            agent.now = round(self._clock() * 1000)
        ends: list[End] = []
        taken, untraced = 0, self._trace is None
        agent.steps_left = all_steps = self._max_steps
        for running in self._plans:
            branch, step = running.branch, running.step
            branch.blocked, branch.used, branch.path = taken, 0, ()
            status = step()
            if (status is RUNNING or status is RUNNING_ONCE) and agent.steps_left == all_steps and untraced:
                ends.append("yield")
            else:
                ends.append(self._complete(running, status))
            taken |= branch.used
        return ends

    def active_paths(self) -> list[tuple[str, Path]]:
        """For each plan, its name and what `Decision.path` is for the latest tick. It needs no tracing."""
        return [(running.plan.name, running.branch.path) for running in self._plans]

    def reset(self) -> None:
        """End the current actions and restart the plans. Periods and class instances are kept."""
        self._agent.turn += 1  # a missed tick renews the tries of every choice
        for running in self._plans:
            running.drives.reset()
            running.branch.stop()
            running.branch.path = ()

    def _complete(self, running: _Running, status: Status) -> End:
        """The rest of a plan's tick, after its first step."""
        agent = self._agent
        while status is FINISHED:
            agent.steps_left -= 1
            if agent.steps_left <= 0:
                break
            status = running.step()
        end: End = "goal" if status is SATISFIED else "idle" if status is UNREADY else "yield"
        if agent.steps_left <= 0:
            end = "livelock"
            self._name_loop(running)
        agent.steps_left = self._max_steps
        agent.finished.clear()
        if agent.events is not None and self._trace is not None:
            events = agent.events.copy()
            agent.events.clear()
            self._trace(Decision(running.plan.name, agent.now / 1000, end, events))
        return end

    def _take_up(self, programs: Iterable[Program]) -> None:
        """Between ticks, end the current actions and start on these programs. Class instances go on."""
        listed = tuple(programs)
        everyone: list[Branch] = []
        plans = [_Running(program, Branch(self._agent, everyone)) for program in listed]
        for branch in everyone:
            branch.find_rivals()
        for running in self._plans:  # only now, since linking can fail
            running.branch.stop()
        self._programs, self._plans = listed, plans

    def _trace_to(self, trace: Callable[[Decision], object]) -> None:
        """Turn tracing on before the first tick."""
        self._trace, self._agent.events, self._agent.needs_clock = trace, [], True
        self._take_up(self._programs)

    def _name_loop(self, running: _Running) -> None:
        finished = self._agent.finished
        culprits = sorted(set(finished[len(finished) // 2 :]))[:5]
        place = culprits[0][1] if culprits else running.plan.collection.place
        names = ", ".join(" > ".join(path) for path, _ in culprits) or running.plan.collection.name
        self.loop = (
            f"{place}: the tick was cut off after {self._max_steps} steps, in a loop through {names}. "
            "An action that is done but changes no trigger should return RUNNING_ONCE, not FINISHED"
        )
        if self.loop not in self._loops_told:
            self._loops_told.add(self.loop)
            _log.warning("%s", self.loop)
