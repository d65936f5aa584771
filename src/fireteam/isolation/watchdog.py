"""End the turn of a team in this process, when it has gone on too long."""

import contextlib
import ctypes
import os
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import PurePath
from time import perf_counter
from traceback import walk_stack
from types import FrameType

from fireteam.common.errors import BOT_FAILED, UserCodeError
from fireteam.isolation import guard
from fireteam.isolation.stopwatch import Stopwatch, Turn, user_stack

_POLL = 0.2  # real seconds
_LONGEST_GAP = 2.0  # real seconds between two looks that count; a longer one means a suspended process
_GRACE = 3.0  # real seconds for which a turn may ignore being interrupted
_SPARE: int = getattr(signal, "SIGVTALRM", 0)  # Windows has none
_DEBUGGERS = ("bdb", "pdb", "pydevd", "debugpy")


@contextlib.contextmanager
def watching(stopwatch: Stopwatch) -> Iterator[None]:
    """Interrupt a turn of this thread that overruns, and raise the blame for it."""
    dog = _Watchdog(stopwatch)
    thread = threading.Thread(target=dog.patrol, name="watchdog", daemon=True)
    try:
        with _waking_signal(stopwatch) as dog.signal:
            try:
                thread.start()
                yield
            finally:
                dog.finished.set()
                if thread.is_alive():
                    thread.join()
    except (KeyboardInterrupt, UserCodeError):
        if dog.verdict is None:
            raise
        raise dog.verdict from None


@contextlib.contextmanager
def _waking_signal(stopwatch: Stopwatch) -> Iterator[int | None]:
    """One that raises KeyboardInterrupt in this thread, since nothing else ends a sleep.

    Ctrl-C's does, unless the program has changed it. Only then, and for a time limit, is another borrowed.
    """
    if threading.current_thread() is not threading.main_thread():
        yield None
    elif signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        yield signal.SIGINT
    elif stopwatch.allowance is None or not _SPARE or signal.getsignal(_SPARE) != signal.SIG_DFL:
        yield None
    else:
        signal.signal(_SPARE, signal.default_int_handler)
        try:
            yield _SPARE
        finally:
            signal.signal(_SPARE, signal.SIG_DFL)


class _Watchdog:
    def __init__(self, stopwatch: Stopwatch) -> None:
        self.verdict: UserCodeError | None = None
        self.signal: int | None = None
        self.finished = threading.Event()
        self._stopwatch = stopwatch
        self._ward = threading.get_ident()
        self._is_main = threading.current_thread() is threading.main_thread()
        self._looked = self._judged = perf_counter()

    def patrol(self) -> None:
        while not self.finished.wait(_POLL):
            if not self._is_overdue(sys._current_frames().get(self._ward)):
                continue
            self._interrupt()
            ignored = perf_counter() - self._judged > _GRACE
            if ignored and self.verdict and self._is_main and not guard.board:
                os.write(2, f"{self.verdict.user_traceback}error: {self.verdict}\n".encode(errors="replace"))
                os._exit(BOT_FAILED)

    def _interrupt(self) -> None:
        if self.signal and sys.platform == "win32":
            signal.raise_signal(self.signal)  # there, whichever thread raises it, the main one wakes
        elif self.signal:
            signal.pthread_kill(self._ward, self.signal)
        else:
            thread, error = ctypes.c_ulong(self._ward), ctypes.py_object(KeyboardInterrupt)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)

    def _is_overdue(self, frame: FrameType | None) -> bool:
        now = perf_counter()
        since, self._looked = now - self._looked, now
        turn = self._stopwatch.turn
        if turn is None or turn.paused:
            return False
        if not turn.overdue:
            if self._length(turn, now, since, frame) > turn.seconds:
                self.verdict = self._stopwatch.overrun(turn.side, turn.seconds, user_stack(frame))
                self._judged, turn.overdue = now, True
            self._stopwatch.show()  # a sign of life, which a call that keeps Python's lock would stop
        return turn.overdue

    def _length(self, turn: Turn, now: float, since: float, frame: FrameType | None) -> float:
        if self._stopwatch.allowance is not None:
            return now - turn.began
        # Nobody asked for a limit, so time in a debugger or with the process suspended does not count.
        if not _in_debugger(frame):
            turn.watched += min(since, now - turn.began, _LONGEST_GAP)
        return turn.watched


def _in_debugger(frame: FrameType | None) -> bool:
    files = [each.f_code.co_filename for each, _ in walk_stack(frame)] if frame else []
    ours = [index for index, file in enumerate(files) if PurePath(file).name == "stopwatch.py"]
    return any(PurePath(file).stem.startswith(_DEBUGGERS) for file in files[: ours[0] if ours else 0])
