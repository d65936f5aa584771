"""Run jobs on all cores, in processes that end with their parent."""

import collections
import contextlib
import functools
import io
import os
import queue
import sys
import traceback
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from fireteam.common.errors import InputError, UserCodeError
from fireteam.isolation.children import script
from fireteam.isolation.children.channel import POLL, Channel
from fireteam.isolation.children.child import Child
from fireteam.isolation.children.keeper import Terms

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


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
    idle: queue.SimpleQueue[Remote] = queue.SimpleQueue()

    def run(job: Job) -> Any:
        remote = idle.get()
        try:
            remote.ask("__call__", job)
            return remote.answer()
        finally:
            idle.put(remote)

    with contextlib.ExitStack() as cleanup:
        threads = ThreadPoolExecutor(count := min(workers, len(jobs)))
        cleanup.callback(threads.shutdown, cancel_futures=True)
        for _ in range(count):  # closing them ends the matches that are under way
            idle.put(cleanup.enter_context(contextlib.closing(Remote(functools.partial, work))))
        waiting = collections.deque(threads.submit(run, job) for job in jobs)
        while waiting:
            if wait([waiting[0]], POLL).done:  # on Windows an endless wait is deaf to Ctrl-C
                yield waiting.popleft().result()


class Remote:
    """A trusted object in a process of its own. `ask` starts a call, and `answer` waits for its outcome."""

    def __init__(self, make: Callable[..., object], *arguments: object) -> None:
        recipe = script.dumps((make, arguments))
        self._child, self._is_asked = Child(Terms(f"{__name__}:host")), False
        self._send(recipe)

    def ask(self, method: str, *arguments: object) -> None:
        if self._is_asked:  # its last answer was not waited for
            with contextlib.suppress(Exception):
                self.answer()
        self._send(script.dumps((method, arguments)))
        self._is_asked = True

    def _send(self, data: bytes) -> None:
        with contextlib.suppress(EOFError):  # `answer` tells of a process that has ended
            self._child.channel.send(data)

    def answer(self) -> Any:
        try:
            went_well, outcome = self._child.channel.receive_object()
        except EOFError:
            ending = self._child.close(patience=1.0)
            raise UserCodeError(f"a worker process ended with {ending}, as when a bot crashes it") from None
        self._is_asked = False
        if not went_well:
            raise outcome
        return outcome

    def close(self) -> None:
        self._child.close()


def host(channel: Channel) -> None:
    """The life of a `Remote`'s process."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # It gets no chance to flush, and a bot may print a letter that the code page lacks.
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    recipe = channel.receive()

    @functools.cache
    def served() -> object:
        make, arguments = script.loads(recipe)
        return make(*arguments)

    while True:
        call = channel.receive()
        try:
            method, arguments = script.loads(call)
            reply = True, getattr(served(), method)(*arguments)
        except Exception as error:
            if not isinstance(error, InputError | UserCodeError):
                error.add_note("".join(["In a worker process:\n", *traceback.format_tb(error.__traceback__)]))
            reply = False, error
        channel.send_object(reply)
