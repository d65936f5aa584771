"""End a team's turn from outside, when it has gone on too long."""

import contextlib
import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import PurePath
from time import perf_counter
from traceback import walk_stack
from types import FrameType

from fireteam.common.errors import UserCodeError
from fireteam.isolation import crashes
from fireteam.isolation.stopwatch import Stopwatch, Turn, user_stack

_POLL = 0.2  # real seconds
_STARVED = 1.0  # CPU seconds without a poll, which mean that the team's code keeps the interpreter's lock
_GRACE = 3.0  # real seconds for which a turn may ignore being interrupted
# Not SIGALRM, which scripts, bots and test runners have their own uses for.
_ALARM: int = getattr(signal, "SIGVTALRM", 0)
_DEBUGGERS = ("bdb", "pdb", "pydevd", "debugpy")


class _Interrupt(BaseException):
    """Not an `Exception`, so that a bot's own error handling lets it through."""


@contextlib.contextmanager
def watching(stopwatch: Stopwatch) -> Iterator[None]:
    """Interrupt a turn of this thread that overruns, and raise the blame for it."""
    dog = _Watchdog(stopwatch)
    with contextlib.nullcontext() if stopwatch.board else crashes.blaming(stopwatch):
        try:
            with dog.on_guard():
                yield
        except (_Interrupt, UserCodeError):
            if dog.verdict is None:
                raise
            raise dog.verdict from None


class _Watchdog:
    def __init__(self, stopwatch: Stopwatch) -> None:
        self.verdict: UserCodeError | None = None
        self._stopwatch = stopwatch
        self._ward = threading.get_ident()
        self._is_main = threading.current_thread() is threading.main_thread()
        # Only a signal ends a sleep, and only the main thread gets signals.
        self._signals = bool(self._is_main and _ALARM and signal.getsignal(_ALARM) == signal.SIG_DFL)
        self._finished = threading.Event()
        self._looked = self._judged = perf_counter()

    @contextlib.contextmanager
    def on_guard(self) -> Iterator[None]:
        with contextlib.ExitStack() as undo:
            if self._signals:
                undo.callback(signal.signal, _ALARM, signal.SIG_DFL)
                undo.callback(self._wind_alarm, 0)
                signal.signal(_ALARM, self._on_alarm)
                self._wind_alarm(_STARVED)
            thread = threading.Thread(target=self._patrol, name="watchdog", daemon=True)
            undo.callback(self._dismiss, thread)
            thread.start()
            yield

    def _dismiss(self, thread: threading.Thread) -> None:
        self._finished.set()
        if thread.is_alive():
            thread.join()

    def _patrol(self) -> None:
        while not self._finished.wait(_POLL):
            self._wind_alarm(_STARVED)
            if not self._is_overdue(sys._current_frames().get(self._ward)):
                continue
            if self._signals:
                signal.pthread_kill(self._ward, _ALARM)
            else:
                thread, error = ctypes.c_ulong(self._ward), ctypes.py_object(_Interrupt)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
            ignored = perf_counter() - self._judged > _GRACE
            if ignored and self.verdict and self._is_main and not self._stopwatch.board:
                crashes.leave(self.verdict)

    def _wind_alarm(self, seconds: float) -> None:
        """It rings only if the patrol is held up, by a long regular expression for one."""
        if self._signals:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)

    def _on_alarm(self, _: int, frame: FrameType | None) -> None:
        if self._is_overdue(frame):
            raise _Interrupt

    def _is_overdue(self, frame: FrameType | None) -> bool:
        now = perf_counter()
        since, self._looked = now - self._looked, now
        turn = self._stopwatch.turn
        if turn is None or turn.paused:
            return False
        if not turn.overdue and self._length(turn, now, since, frame) > turn.seconds:
            self.verdict, self._judged = self._stopwatch.overrun(turn, user_stack(frame)), now
            turn.overdue = True
        return turn.overdue

    def _length(self, turn: Turn, now: float, since: float, frame: FrameType | None) -> float:
        if self._stopwatch.allowance is not None:
            return now - turn.began
        # Nobody asked for a limit, so time in a debugger or with the process suspended does not count.
        if not _in_debugger(frame):
            turn.watched += min(since, now - turn.began, 2 * _STARVED)
        return turn.watched


def _in_debugger(frame: FrameType | None) -> bool:
    files = [each.f_code.co_filename for each, _ in walk_stack(frame)] if frame else []
    ours = [index for index, file in enumerate(files) if PurePath(file).name == "stopwatch.py"]
    return any(PurePath(file).stem.startswith(_DEBUGGERS) for file in files[: ours[0] if ours else 0])
