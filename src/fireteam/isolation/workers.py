"""Run jobs on all cores, in processes that end with their parent."""

import contextlib
import io
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from fireteam.common.errors import InputError, UserCodeError

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

# Run in the background, so that it is no child of the worker. Its arguments are the worker, then folders.
_TETHER = 'exec 3<&0; (read _ <&3; kill -9 "$0"; rm -rf "$@"; kill -9 0) &'


_ENDED = (
    "a worker process ended suddenly, as when a bot crashes it. "
    'If a script started this, put its call under `if __name__ == "__main__":`, or pass jobs=1'
)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def count_workers(jobs: int | None) -> int:
    if jobs is not None and jobs < 0:
        raise InputError(f"jobs cannot be {jobs}", cure="Give 1 or more, or leave it out for one a core")
    return jobs or cores()


def run_all(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], workers: int
) -> Generator[Outcome, None, None]:
    """The outcomes, in the order of the jobs."""
    if min(workers, len(jobs)) <= 1:
        yield from map(work, jobs)
        return
    context = multiprocessing.get_context("spawn")
    listening, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(workers, len(jobs)), context, _serve, (listening,))
    try:
        futures = [pool.submit(work, job) for job in jobs]
        yield from (future.result() for future in futures)
    except BrokenProcessPool:
        raise UserCodeError(_ENDED) from None
    finally:
        lifeline.close()  # ends the matches that are under way, and any thread that a bot has left
        pool.shutdown()
        listening.close()


class Remote:
    """An object in a process of its own. `ask` starts a call, and `answer` waits for its outcome."""

    def __init__(self, make: Callable[..., object], *arguments: object) -> None:
        try:
            recipe = pickle.dumps((make, arguments))
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            cure = "Define teams and functions at the top level of a file, or pass jobs=1"
            raise InputError(f"this cannot be sent to another process: {error}", cure=cure) from None
        context = multiprocessing.get_context("spawn")
        listening, self._lifeline = context.Pipe(duplex=False)
        self._line, far_end = context.Pipe()
        self._process = context.Process(target=_host, args=(listening, far_end, recipe), daemon=True)
        with listening, far_end:
            self._process.start()
        self._is_asked = False

    def ask(self, method: str, *arguments: object) -> None:
        if self._is_asked:  # its last answer was not waited for
            with contextlib.suppress(Exception):
                self.answer()
        with contextlib.suppress(OSError):  # `answer` tells of a process that has ended
            self._line.send((method, arguments))
        self._is_asked = True

    def answer(self) -> Any:
        try:
            went_well, outcome = self._line.recv()
        except (EOFError, OSError):
            raise UserCodeError(_ENDED) from None
        self._is_asked = False
        if not went_well:
            raise outcome
        return outcome

    def close(self) -> None:
        self._lifeline.close()
        self._line.close()
        self._process.join()


def _host(listening: Connection, line: Connection, recipe: bytes) -> None:
    _serve(listening)
    make, arguments = pickle.loads(recipe)
    served = make(*arguments)
    with contextlib.suppress(EOFError, OSError):
        while True:
            method, arguments = line.recv()
            try:
                reply = True, getattr(served, method)(*arguments)
            except Exception as error:
                reply = False, error
            line.send(reply)


def tether(lifeline: int, *scratch: str) -> None:
    """When the pipe's other end closes, end this process and all that it started, and remove `scratch`.

    A shell waits for that, since a bot can keep every thread of ours from running. Not for Windows.
    """
    if sys.platform != "win32":
        if os.getpgrp() != os.getpid():
            os.setpgid(0, 0)
        command = ["/bin/sh", "-c", _TETHER, str(os.getpid()), *scratch]
        subprocess.run(command, stdin=lifeline, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def _serve(listening: Connection) -> None:
    def leave_with_parent() -> None:
        wait([listening])  # nothing is ever sent: it wakes when the other end closes
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # it gets no chance to flush
    tether(listening.fileno())
    threading.Thread(target=leave_with_parent, daemon=True).start()
