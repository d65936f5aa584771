"""Between the ticks of a live match: keep its pace, and do as it is told."""

import math
import queue
from collections.abc import Callable, Mapping
from time import monotonic

import msgspec

from fireteam.match.match import Match
from fireteam.recording.capture.head import teams_of
from fireteam.recording.recorder import Recorder
from fireteam.running.live.messages import Command, Notice, Pace, Pause, SetVariable, Status, Step, Stop
from fireteam.running.live.plan_reloader import PlanReloader, reloaders_for

_LOOK = 0.2  # real seconds between looks at the plans' files, and between reports
_MAX_ARREARS = 0.5  # real seconds that a late match makes up for by hurrying
_KEPT_NOTICES = 8


class Stopped(BaseException):
    """Not an `Exception`, so that a recording takes it as it does Ctrl-C."""


class Controller:
    """The `on_tick` of a match. No team's clock runs while it waits."""

    def __init__(
        self,
        match: Match,
        recorder: Recorder,
        commands: "queue.Queue[Command]",
        status: Status,
        report: Callable[[], None],
    ) -> None:
        self._recorder, self._commands, self._status, self._report = recorder, commands, status, report
        self._world, self._reloaders = match.world, reloaders_for(match)
        self._paused = False
        self._steps = 0  # ticks owed in a pause
        self._looked = -math.inf
        self._since: tuple[float, float] | None = None  # the real and game times from which it is paced
        briefing = match.world.briefing
        status.teams = teams_of(match)
        status.map, status.seconds = briefing.level.name, match.settings.seconds
        status.own_clock = briefing.settings.realtime

    def __call__(self, time: float, scores: Mapping[str, int]) -> None:
        status = self._status
        status.time, status.scores = float(time), dict(scores)
        while not self._world.over:
            wait = self._wait()
            phase, status.phase = status.phase, "paused" if self._paused else "playing"
            if wait == math.inf or phase == "starting":
                self._recorder.flush()
            if phase != status.phase or monotonic() - self._looked >= _LOOK:
                self._look()
            try:
                self._obey(self._commands.get(timeout=min(wait, _LOOK)))
            except queue.Empty:
                if not wait:
                    self._steps = max(0, self._steps - 1)
                    return

    def _wait(self) -> float:
        """Real seconds until the next tick is due."""
        status, now = self._status, monotonic()
        if self._paused:
            return 0.0 if self._steps else math.inf
        if status.own_clock or not status.speed:
            return 0.0
        real, game = self._since = self._since or (now, status.time)
        wait = real + (status.time - game) / status.speed - now
        if wait < -_MAX_ARREARS:
            self._since = None
        return max(wait, 0.0)

    def _obey(self, command: Command) -> None:
        match command:
            case Stop():
                raise Stopped
            case Pause(paused):
                self._paused, self._steps, self._since = paused and not self._status.own_clock, 0, None
            case Step():
                self._steps += self._paused
            case Pace(speed):
                self._status.speed, self._since = speed, None
            case SetVariable(side, name, value):
                reloader = self._reloaders.get(side)
                refusal = Notice(False, f"{side} has no plan")
                self._note(reloader.ask(PlanReloader.set_variable, name, value) if reloader else refusal)
                self._look()

    def _look(self) -> None:
        for reloader in self._reloaders.values():
            for notice in reloader.ask(PlanReloader.look)[-_KEPT_NOTICES:]:
                self._note(notice)
        self._status.variables = {
            side: each.ask(PlanReloader.variables) for side, each in self._reloaders.items()
        }
        self._status.plans = {side: each.ask(PlanReloader.refusals) for side, each in self._reloaders.items()}
        self._looked = monotonic()
        self._report()

    def _note(self, notice: Notice) -> None:
        known = self._status.notices
        numbered = msgspec.structs.replace(notice, number=known[-1].number + 1 if known else 1)
        self._status.notices = [*known, numbered][-_KEPT_NOTICES:]
