"""A Python process that cannot outlive this one.

It does not come from multiprocessing, which Dask's workers may not use, and which reruns a user's script.
"""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from fireteam.common.errors import InputError
from fireteam.isolation.children import keeper, script
from fireteam.isolation.children.channel import POLL, Channel
from fireteam.isolation.children.ending import Ending
from fireteam.isolation.children.keeper import Terms
from fireteam.isolation.children.script import Surroundings

if sys.platform == "win32":
    from fireteam.isolation.children.windows_job import Job

PACKAGE = Path(__file__).resolve().parents[2]
# One thread a process, since there is one process a core; and one order of sets in all of them.
ALIKE = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}

_START = (  # with this Fireteam, even if another is installed
    "import sys; sys.path.insert(0, sys.argv[1]); import fireteam; del sys.path[0]; "
    f"import {keeper.__name__} as it; it.start()"
)
_KEEPERS_TIME = 10.0  # real seconds in which to report

# Starts a child by forking: it gets the terms, and the lifeline followed by the three standard streams.
Forker = Callable[[Terms, Sequence[int]], None]


class Child:
    """Threads may share it."""

    def __init__(
        self,
        terms: Terms,
        surroundings: Surroundings | None = None,
        *,
        output: tuple[int, int] | tuple[None, None] = (None, None),
        wrapper: Sequence[str] = (),
        forker: Forker | None = None,
    ) -> None:
        """By default, it has this process's surroundings and output. `wrapper` is a command to run it in."""
        surroundings = surroundings or script.of_this_process()
        self._terms, self._process = terms, None
        self._ending: Ending | None = None
        self._lock = threading.Lock()
        try:
            (ours, theirs), (self._lifeline, far_end) = socket.socketpair(), socket.socketpair()
            self.channel = Channel(ours)
            with theirs, far_end:
                if sys.platform == "win32":
                    self._start_on_windows(surroundings, theirs, far_end, output)
                elif forker and output[0] is not None:
                    forker(terms, [far_end.fileno(), theirs.fileno(), *output])
                else:
                    self._process = _spawn(terms, surroundings, theirs, far_end, output, wrapper)
        except OSError as error:
            cure = "Check the free memory, and the limits on processes and open files"
            raise InputError(f"cannot start a process ({error.strerror})", cure=cure) from None
        with contextlib.suppress(EOFError):  # it has died, as will show
            self.channel.send_object(surroundings)

    if sys.platform == "win32":

        def _start_on_windows(
            self,
            surroundings: Surroundings,
            channel: socket.socket,
            lifeline: socket.socket,
            output: tuple[int | None, int | None],
        ) -> None:
            for end in (self.channel.socket, channel):  # they are TCP's, which holds small messages back
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.channel.socket.settimeout(POLL)  # an endless wait is deaf to Ctrl-C
            # A virtual environment's python.exe only starts the real one, which is to get the sockets.
            self._process = process = subprocess.Popen(
                [sys._base_executable, *_arguments(self._terms), ""],  # type: ignore[attr-defined]
                stdin=subprocess.PIPE,
                stdout=output[0],
                stderr=output[1],
                env=surroundings.environment | {"__PYVENV_LAUNCHER__": sys.executable},
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,  # Ctrl-C is the parent's to deal with
            )
            assert process.stdin
            with process.stdin:  # it waits for this, so it starts nothing before it is in the job
                self._job = Job(process)
                for end in (channel, lifeline):
                    process.stdin.write(f"{end.share(process.pid).hex()}\n".encode())

    def ask_for_stack(self) -> None:
        """See `leave_stacks_in`."""
        with contextlib.suppress(OSError):
            self._lifeline.send(b"?")

    def close(self, patience: float = 0.0) -> Ending:
        """End it, with all that it started, unless it ends by itself within `patience` seconds."""
        with self._lock:
            if self._ending is None:
                self._ending = self._end(patience)
                with contextlib.suppress(OSError):
                    self.channel.socket.shutdown(socket.SHUT_RDWR)  # which wakes a thread that listens
                self.channel.socket.close()
                self._lifeline.close()
            return self._ending

    def _end(self, patience: float) -> Ending:
        if sys.platform == "win32":
            assert self._process
            self._lifeline.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(patience + self._terms.grace)
            self._job.close()
            return Ending(self._process.wait())
        report = self._report(patience) if patience else b""
        with contextlib.suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_WR)
        report = report or self._report(self._terms.grace + _KEEPERS_TIME)
        if self._process:
            self._process.kill()
            self._process.wait()
        return Ending(*json.loads(report)) if report else Ending(-signal.SIGKILL)

    def _report(self, seconds: float) -> bytes:
        self._lifeline.settimeout(seconds)
        with contextlib.suppress(OSError):
            return self._lifeline.recv(4096)
        return b""


def _arguments(terms: Terms) -> list[str]:
    return ["-P", "-c", _START, os.fspath(PACKAGE.parent), json.dumps(terms)]


def _spawn(
    terms: Terms,
    surroundings: Surroundings,
    channel: socket.socket,
    lifeline: socket.socket,
    output: tuple[int | None, int | None],
    wrapper: Sequence[str],
) -> "subprocess.Popen[bytes]":
    python = [sys.executable, *_arguments(terms)]
    return subprocess.Popen(
        [*python, str(lifeline.fileno()), *([*wrapper, *python, ""] if wrapper else ())],
        stdin=channel.fileno(),
        stdout=output[0],
        stderr=output[1],
        pass_fds=(lifeline.fileno(),),
        env=surroundings.environment,
        start_new_session=True,  # Ctrl-C is the parent's to deal with
    )
