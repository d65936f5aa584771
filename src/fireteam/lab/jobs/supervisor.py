"""Keep worker processes, and try again a match that fails through nobody's fault."""

import contextlib
import errno
import os
import shutil
import tempfile
import threading
from pathlib import Path

import msgspec

from fireteam.common.errors import InputError
from fireteam.isolation.children.channel import POLL
from fireteam.isolation.children.child import ALIKE, Child
from fireteam.isolation.children.keeper import Terms
from fireteam.isolation.children.script import Surroundings
from fireteam.isolation.stopwatch import LOADING_PATIENCE
from fireteam.lab.jobs.digests import digest
from fireteam.lab.jobs.job import Alive, Done, Job, Outcome, Touched

ATTEMPTS = 3  # at a match that fails through nobody's fault
STALL = 600.0  # real seconds with no sign of life, beyond the teams' own time; compiling takes about 60

_FULL = (errno.ENOSPC, errno.EDQUOT)
_read = msgspec.json.Decoder(Touched | Alive | Done).decode


class Closed(Exception):
    """The supervisor was closed during a job."""


class Supervisor:
    """As many workers as there are threads that call `run`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._workers: dict[int, _Worker] = {}
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job) -> Outcome:
        for _ in range(ATTEMPTS):
            outcome = self._worker().run(job)
            if self._closed:
                raise Closed
            if outcome.blamed and self._met_a_full_disk(job, outcome):
                outcome = msgspec.structs.replace(outcome, status="error", blamed=None)
            if outcome.status != "error":
                break
        return outcome

    def _met_a_full_disk(self, job: Job, outcome: Outcome) -> bool:
        """Any team can say so, and one in a sandbox writes only in folders of its own."""
        says_so = any(f"[Errno {number}]" in outcome.message for number in _FULL)
        places = self._folder, Path(tempfile.gettempdir())
        return says_so and job.settings.get("isolation") != "sandbox" and any(map(is_full, places))

    def _worker(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise Closed
            worker = self._workers.get(threading.get_ident())
            if worker is None or worker.is_closed:
                worker = self._workers[threading.get_ident()] = _Worker(self._folder)
            return worker

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._workers:
                self._workers.popitem()[1].close()


def is_full(folder: Path) -> bool:
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(1 << 20))
    except OSError as error:
        return error.errno in _FULL
    return False


class _Worker:
    def __init__(self, folder: Path) -> None:
        try:
            self._folder, self._scratch = folder, Path(tempfile.mkdtemp(prefix="fireteam-worker-"))
        except OSError as error:
            cure = "Check the space in the temporary folder. Then run it again"
            raise InputError(f"cannot start a worker ({error.strerror})", cure=cure) from None
        environment = ALIKE | dict(os.environ)
        for name in filter(environment.get, ("FIRETEAM_CACHE", "FIRETEAM_OPENARENA")):
            environment[name] = os.path.abspath(os.path.expanduser(environment[name]))
        terms = Terms("fireteam.lab.jobs.worker:main", scratch=str(self._scratch))
        self._child = Child(terms, Surroundings(str(folder), environment, None, {}))
        self.is_closed, self._silent, self._patience = False, 0.0, STALL
        self._child.channel.watch(self._wait)
        with contextlib.suppress(EOFError):  # it has died, as will show
            self._child.channel.send_object(str(self._scratch))

    def run(self, job: Job) -> Outcome:
        touched: list[Touched] = []
        outcome = self._await(job, touched)
        if job.record:
            outcome = msgspec.structs.replace(outcome, recording=self._take_recording())
        if outcome.status == "error" or (job.shares_a_process and not hasattr(os, "fork")):
            self.close()
        written = {each.name for each in touched if each.written}
        names = dict.fromkeys([*(each.name for each in touched), *job.files])
        files = {name: digest(self._folder / name) for name in names if name not in written}
        return msgspec.structs.replace(outcome, files=files)

    def _await(self, job: Job, touched: list[Touched]) -> Outcome:
        self._silent = 0.0
        self._patience = STALL + 2 * float(job.settings.get("timeout_seconds") or LOADING_PATIENCE)
        try:
            self._child.channel.send_object(job)
            while not isinstance(message := _read(self._child.channel.receive()), Done):
                self._silent = 0.0
                if isinstance(message, Touched):
                    touched.append(message)
            return message.outcome
        except (EOFError, msgspec.DecodeError):
            return Outcome(status="error", message=f"the worker ended with {self._child.close(1.0)}")
        except _Stalled:
            return Outcome(
                status="error", message=f"the worker gave no sign of life for {self._silent:.0f} s"
            )

    def _wait(self) -> None:
        self._silent += POLL
        if self._silent > self._patience:
            raise _Stalled

    def _take_recording(self) -> bytes:
        """One that a failure has cut short is still worth having."""
        with contextlib.suppress(OSError):
            recording = (self._scratch / "recording").read_bytes()
            (self._scratch / "recording").unlink()
            return recording
        return b""

    def close(self) -> None:
        self.is_closed = True
        self._child.close()
        shutil.rmtree(self._scratch, ignore_errors=True)  # in case its keeper was killed


class _Stalled(Exception):
    pass
