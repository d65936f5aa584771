"""How a process ended, and where its code stood."""

import faulthandler
import re
import signal
import sys
from typing import NamedTuple

from fireteam.common.blame import is_users

# It asks a process to write its stack. One that has no use for it ignores it.
SHOW_STACK: int = getattr(signal, "SIGURG", 0)

_FAULTS = ("SIGSEGV", "SIGBUS", "SIGABRT", "SIGFPE", "SIGILL")
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)', re.MULTILINE)


class Ending(NamedTuple):
    status: int  # the exit status, or minus the number of a signal
    over: str = ""  # the limit for which it was ended, "memory" or "cpu"

    def __str__(self) -> str:
        return {-each.value: each.name for each in signal.Signals}.get(
            self.status, f"exit status {self.status}"
        )

    def blamed_on(self, side: str) -> str:
        return f"{side} {'crashed' if str(self) in _FAULTS else 'ended'} the process with {self}"


def leave_stacks_in(descriptor: int) -> None:
    """On a crash, and on SHOW_STACK."""
    faulthandler.enable(descriptor, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(SHOW_STACK, descriptor, all_threads=False)


def users_stack(dump: bytes) -> str:
    """As a traceback, from what `leave_stacks_in` wrote. That has the innermost frame first."""
    inside = dump.decode(errors="replace").partition('stopwatch.py"')[0]
    frames = _FRAME.findall(inside)
    lines = [f'  File "{file}", line {line}, in {name}\n' for file, line, name in frames if is_users(file)]
    return "".join(["Traceback (most recent call last):\n", *reversed(lines)]) if lines else ""
