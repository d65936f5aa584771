"""Name the side whose code ends the process, where no other process is there to do so."""

import contextlib
import ctypes
import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Iterator
from typing import NoReturn

from fireteam.common.errors import BOT_FAILED, UserCodeError
from fireteam.isolation.stopwatch import Stopwatch, user_stack

_real_exit = os._exit
_LAST_WORDS = 10  # real seconds for a handler, which may meet a lock that the crashed code holds
_SIGACTION_BYTES = 512  # more than any system's `struct sigaction`


def leave(error: UserCodeError) -> NoReturn:
    """End the process at once, as the command line would on `error`."""
    os.write(2, f"{error.user_traceback}error: {error}\n".encode(errors="replace"))
    _real_exit(BOT_FAILED)


@contextlib.contextmanager
def blaming(stopwatch: Stopwatch) -> Iterator[None]:
    """Both traps are the whole process's, so only the main thread's match sets them."""
    with contextlib.ExitStack() as traps:
        if threading.current_thread() is threading.main_thread():
            traps.enter_context(_trapping_exit(stopwatch))
            if sys.platform != "win32":
                traps.enter_context(_trapping_faults(stopwatch))
        yield


@contextlib.contextmanager
def _trapping_exit(stopwatch: Stopwatch) -> Iterator[None]:
    ours, before = (os.getpid(), threading.get_ident()), os._exit

    def exit_(status: int) -> NoReturn:
        if stopwatch.turn and (os.getpid(), threading.get_ident()) == ours:
            raise SystemExit(status)
        before(status)

    os._exit = exit_
    try:
        yield
    finally:
        os._exit = before


@contextlib.contextmanager
def _trapping_faults(stopwatch: Stopwatch) -> Iterator[None]:
    """Python's own handlers run only after the faulty instruction, that is never; so this one is set in C."""
    libc = ctypes.CDLL(None)
    faults = (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGFPE, signal.SIGILL)
    before = {int(number): ctypes.create_string_buffer(_SIGACTION_BYTES) for number in faults}

    def on_fault(number: int) -> None:
        libc.sigaction(number, before[number], None)
        if turn := stopwatch.turn:
            libc.signal(signal.SIGALRM, None)
            libc.alarm(_LAST_WORDS)
            message = f"{turn.side} crashed the process with {signal.Signals(number).name}"
            leave(UserCodeError(message, user_stack(sys._getframe().f_back), turn.side))
        os.kill(os.getpid(), number)

    handler = ctypes.CFUNCTYPE(None, ctypes.c_int)(on_fault)
    for number, action in before.items():
        libc.sigaction(number, None, action)
    if not faulthandler.is_enabled():
        # An embedded Java machine, for one, faults in the course of its work. The handler is the first field.
        before = {key: action for key, action in before.items() if not ctypes.c_void_p.from_buffer(action)}
    try:
        for number in before:
            libc.signal(number, handler)
        yield
    finally:
        for number, action in before.items():
            libc.sigaction(number, action, None)
