"""How a process ended, and where its code stood."""

import faulthandler
import os
import re
import signal
import sys
import threading
import traceback
from typing import NamedTuple

from fireteam.common.blame import is_users

# It asks a process to write its stack. One that has no use for it ignores it.
SHOW_STACK: int = getattr(signal, "SIGURG", 0)

_FAULTS = ("SIGSEGV", "SIGBUS", "SIGABRT", "SIGFPE", "SIGILL")
_WINDOWS_FAULTS = range(0xC000_0000, 0xD000_0000)  # exit statuses, such as that of an access violation
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)', re.MULTILINE)

_stacks: int | None = None  # the descriptor to which this process writes them


class Ending(NamedTuple):
    status: int  # the exit status, or minus the number of a signal
    over: str = ""  # the limit for which it was ended, "memory" or "cpu"

    def __str__(self) -> str:
        if self.status in _WINDOWS_FAULTS:
            return f"exception 0x{self.status:X}"
        names = {-each.value: each.name for each in signal.Signals if each}  # Windows has one numbered 0
        return names.get(self.status, f"exit status {self.status}")

    def blamed_on(self, side: str) -> str:
        is_crash = str(self) in _FAULTS or self.status in _WINDOWS_FAULTS
        return f"{side} {'crashed' if is_crash else 'ended'} the process with {self}"


def leave_stacks_in(descriptor: int) -> None:
    """On a crash, and on SHOW_STACK."""
    global _stacks
    _stacks = descriptor
    faulthandler.enable(descriptor, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(SHOW_STACK, descriptor, all_threads=False)


def write_main_stack() -> None:
    """From another thread, what SHOW_STACK would write. Windows has no such signal."""
    if _stacks is not None:
        stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
        lines = (f'  File "{it.filename}", line {it.lineno} in {it.name}\n' for it in reversed(stack))
        os.write(_stacks, "".join(lines).encode(errors="replace"))


def users_stack(dump: bytes) -> str:
    """As a traceback, from what `leave_stacks_in` wrote. That has the innermost frame first."""
    inside = dump.decode(errors="replace").partition('stopwatch.py"')[0]
    frames = _FRAME.findall(inside)
    lines = [f'  File "{file}", line {line}, in {name}\n' for file, line, name in frames if is_users(file)]
    return "".join(["Traceback (most recent call last):\n", *reversed(lines)]) if lines else ""
