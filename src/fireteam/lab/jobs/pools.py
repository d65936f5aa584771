"""Hand jobs to workers, a few at a time, and take their outcomes as they come."""

import itertools
import queue
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Protocol, TypeVar

from fireteam.lab.jobs.job import Job, Outcome
from fireteam.lab.jobs.supervisor import Supervisor

Label = TypeVar("Label")


class Pool(Protocol):
    def width(self) -> int:
        """How many matches it can play at once, just now."""

    def submit(self, job: Job) -> Future[Outcome]: ...

    def outcome(self, done: Future[Outcome]) -> Outcome: ...

    def close(self) -> None: ...


class LocalPool:
    def __init__(self, folder: Path, workers: int) -> None:
        self._supervisor, self._workers = Supervisor(folder), workers
        self._threads = ThreadPoolExecutor(workers)

    def width(self) -> int:
        return self._workers

    def submit(self, job: Job) -> Future[Outcome]:
        return self._threads.submit(self._supervisor.run, job)

    def outcome(self, done: Future[Outcome]) -> Outcome:
        return done.result()

    def close(self) -> None:
        self._supervisor.close()
        self._threads.shutdown(cancel_futures=True)


def run_jobs(pool: Pool, jobs: Iterable[tuple[Label, Job]]) -> Iterator[tuple[Label, Job, Outcome]]:
    """Each worker has one job waiting for it, and no more are made: memory stays flat."""
    waiting = iter(jobs)
    running: dict[Future[Outcome], tuple[Label, Job]] = {}
    finished: queue.SimpleQueue[Future[Outcome]] = queue.SimpleQueue()
    while True:
        for label, job in itertools.islice(waiting, max(0, 2 * max(1, pool.width()) - len(running))):
            pending = pool.submit(job)
            running[pending] = (label, job)
            pending.add_done_callback(finished.put)
        if not running:
            return
        try:
            done = finished.get(timeout=1)  # a cluster may grow or vanish meanwhile
        except queue.Empty:
            continue
        yield *running.pop(done), pool.outcome(done)
