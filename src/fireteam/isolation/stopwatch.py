"""Count the real time that each team's own code uses in a match."""

import threading
import traceback
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter, process_time, thread_time
from types import FrameType
from typing import Any, TypeVar

from numba.core import event

from fireteam.common.blame import is_users
from fireteam.common.errors import UserCodeError
from fireteam.isolation import guard

T = TypeVar("T")

# With no `timeout_seconds` a team has all the time it likes, but not in one go.
PATIENCE = 60.0  # real seconds for one tick
LOADING_PATIENCE = 300.0  # real seconds


@dataclass(slots=True)
class Turn:
    side: str
    seconds: float  # that it may last
    began: float
    paused: float = 0.0  # since when, or 0
    watched: float = 0.0  # seconds for which the watchdog has seen it go on
    overdue: bool = False


class Stopwatch:
    def __init__(self, allowance: float | None) -> None:
        self.allowance = allowance
        self.used: defaultdict[str, float] = defaultdict(float)  # seconds, by side
        self.turn: Turn | None = None

    def seconds_left(self, side: str, loading: bool = False) -> float:
        """For the side's next turn."""
        if self.allowance is None:
            return LOADING_PATIENCE if loading else PATIENCE
        return self.allowance - self.used[side]

    def run(self, side: str, work: Callable[..., T], *arguments: Any, loading: bool = False) -> T:
        """Do `work` on a side's time. Whatever it raises is marked with that `side`."""
        outer = _running.stopwatch  # a bot may play a match of its own
        try:
            _running.stopwatch = self
            turn = self.turn = Turn(side, self.seconds_left(side, loading), perf_counter())
            self.show()
            outcome = work(*arguments)
        except BaseException as error:
            vars(error)["side"] = side
            raise
        finally:
            self.turn, _running.stopwatch = None, outer
            (outer or self).show()
        self.used[side] += perf_counter() - turn.began
        if turn.overdue or (self.allowance is not None and self.used[side] > self.allowance):
            raise self.overrun(side, turn.seconds)
        return outcome

    def overrun(self, side: str, waited: float, stack: str = "") -> UserCodeError:
        return UserCodeError(self._overrun_message(side, waited), stack, side)

    def _overrun_message(self, side: str, waited: float) -> str:
        if self.allowance is None:
            return f"{side} gave no answer for {waited:.0f} s. If it needs longer, set timeout_seconds"
        return f"{side} ran out of time: its code used more than the {self.allowance:g} s of timeout_seconds"

    def show(self) -> None:
        """Tell whose turn it is to the process that watches this one, if there is any."""
        if not guard.board:
            return
        if (turn := self.turn) and not turn.paused:
            seconds = 0.0 if turn.overdue else turn.seconds
            guard.board.show(turn.side, seconds, self._overrun_message(turn.side, turn.seconds))
        else:
            guard.board.show()

    def pause(self) -> None:
        if turn := self.turn:
            turn.paused = perf_counter()
            self.show()

    def resume(self) -> None:
        if (turn := self.turn) and turn.paused:
            turn.began, turn.paused = turn.began + perf_counter() - turn.paused, 0.0
            self.show()


def is_a_teams_turn() -> bool:
    """In this thread."""
    return _running.stopwatch is not None


def user_stack(frame: FrameType | None) -> str:
    """Where a team's code stands, from the point at which the platform called it."""
    stack = list(traceback.extract_stack(frame)) if frame else []
    turns = [index for index, each in enumerate(stack) if each.filename == __file__]
    called = stack[turns[-1] + 1 :] if turns else stack
    own = [index for index, each in enumerate(called) if is_users(each.filename)]
    shown = called[own[0] : own[-1] + 1] if own else called
    return "".join(["Traceback (most recent call last):\n", *traceback.format_list(shown)]) if shown else ""


def playing_time() -> float:
    """The process's CPU seconds, less those spent in compiling and loading kernels."""
    return process_time() - _compiler.seconds


class _Running(threading.local):
    stopwatch: Stopwatch | None = None
    compilations = 0  # they nest
    compiling_since = 0.0  # the thread's CPU seconds


_running = _Running()


class _Compiler(event.Listener):  # type: ignore[misc]
    """A kernel is compiled or read from the cache at its first call, which is no fault of the caller's."""

    seconds = 0.0  # of CPU time

    def on_start(self, _: object) -> None:
        _running.compilations += 1
        if _running.compilations == 1:
            _running.compiling_since = thread_time()
            if _running.stopwatch:
                _running.stopwatch.pause()

    def on_end(self, _: object) -> None:
        _running.compilations -= 1
        if not _running.compilations:
            self.seconds += thread_time() - _running.compiling_since
            if _running.stopwatch:
                _running.stopwatch.resume()


_compiler = _Compiler()
event.register("numba:compiler_lock", _compiler)
