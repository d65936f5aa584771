"""Keep worker processes: start them, watch them, and say whose fault it is when one dies or hangs."""

import contextlib
import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from typing import IO, NamedTuple

import msgspec

from fireteam.common.errors import InputError
from fireteam.game.settings import Settings
from fireteam.isolation.stopwatch import overrun_message
from fireteam.lab.tournament.job import Done, Job, Outcome, Touched, receive, send
from fireteam.lab.tournament.shared_status import EMPTY, SharedStatus
from fireteam.lab.tournament.team_files import PACKAGE, digest

ATTEMPTS = 3  # at a match that fails through nobody's fault
STALL = 600.0  # real seconds with no sign of life outside the teams' turns; compiling takes about 60
GRACE = 2.0  # real seconds that a worker has to end an overrun by itself

_POLL = 0.1  # real seconds
_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGINT")
_START = "import sys; sys.path.append(sys.argv[1]); from fireteam.lab.tournament import worker; worker.main()"
# One thread a worker, since there is one worker a core; and one order of sets in all of them.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}


class Dismissed(Exception):
    """The supervisor was closed during a job."""


class _Attempt(NamedTuple):
    outcome: Outcome
    proofs: int = 1  # how many attempts must end so before it is believed


class Supervisor:
    """As many workers as there are threads that call `run`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._workers: dict[int, _Worker] = {}
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job) -> Outcome:
        verdicts: Counter[str | None] = Counter()
        for _ in range(ATTEMPTS):
            outcome, proofs = self._worker().run(job)
            if self._closed:
                raise Dismissed
            verdicts[outcome.blamed] += 1
            if verdicts[outcome.blamed] >= proofs:
                return outcome
        return msgspec.structs.replace(outcome, status="error", blamed=None)

    def _worker(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise Dismissed
            worker = self._workers.get(threading.get_ident())
            if worker is None or not worker.is_alive():
                if worker:
                    self._workers.pop(threading.get_ident()).close()
                try:
                    worker = self._workers[threading.get_ident()] = _Worker(self._folder)
                except OSError as error:
                    cure = "Check the free memory, and the space in the temporary folder. Then run it again"
                    raise InputError(f"cannot start a worker ({error.strerror})", cure=cure) from None
            return worker

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._workers:
                self._workers.popitem()[1].close()


class _Worker:
    def __init__(self, folder: Path) -> None:
        with contextlib.ExitStack() as cleanup:
            self._folder, self._scratch = folder, Path(tempfile.mkdtemp(prefix="fireteam-worker-"))
            cleanup.callback(shutil.rmtree, self._scratch, ignore_errors=True)
            (self._scratch / "board").write_bytes(EMPTY)
            self._board = cleanup.enter_context(contextlib.closing(SharedStatus(self._scratch / "board")))
            lifeline, our_end = os.pipe()  # never written: it closes when we end, however we do
            cleanup.callback(os.close, lifeline)
            cleanup.callback(os.close, our_end)
            # Not multiprocessing, which Dask's daemonic workers may not use and which reruns a user's script.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, PACKAGE.parent, self._scratch, folder, str(lifeline)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=() if sys.platform == "win32" else (lifeline,),
                env=_ENVIRONMENT | dict(os.environ),
                start_new_session=True,  # Ctrl-C is the runner's to deal with
            )
            self._cleanup = cleanup.pop_all()
        self._messages: queue.SimpleQueue[Touched | Done | None] = queue.SimpleQueue()
        self._busy = threading.Lock()
        self._killed = False
        threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()

    def _listen(self, answers: IO[bytes]) -> None:
        with answers, contextlib.suppress(OSError, msgspec.DecodeError):
            while message := receive(answers, Touched | Done):
                self._messages.put(message)
        self._messages.put(None)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Job) -> _Attempt:
        touched: list[Touched] = []
        with self._busy:
            assert self._process.stdin
            if self._process.stdin.closed:
                raise Dismissed
            with contextlib.suppress(OSError):  # it has died, as will show
                send(self._process.stdin, job)
            outcome, proofs = self._await(job, touched)
            if job.record:
                outcome = msgspec.structs.replace(outcome, recording=self._take_recording())
        written = {each.name for each in touched if each.digest is None}
        files = {each.name: each.digest or "" for each in touched}
        files |= {name: digest(self._folder / name) for name in job.files}
        files = {name: value for name, value in files.items() if name not in written}
        return _Attempt(msgspec.structs.replace(outcome, files=files), proofs)

    def _take_recording(self) -> bytes:
        """One that a crash has cut short is still worth having."""
        path = self._scratch / "recording"
        recording = path.read_bytes() if path.exists() else b""
        path.unlink(missing_ok=True)
        return recording

    def _await(self, job: Job, touched: list[Touched]) -> _Attempt:
        last, still = -1, 0.0  # the board's count, and for how many seconds it has been that
        while True:
            try:
                message = self._messages.get(timeout=_POLL)
            except queue.Empty:
                if not self.is_alive():
                    self._kill()  # a child that it forked would hold the pipe open
                changes, side, seconds_left = self._board.read()
                last, still = changes, still + _POLL if changes == last else 0.0
                if still > (seconds_left + GRACE if side else STALL):
                    return self._hang(job, side, seconds_left)
                continue
            if message is None:
                return self._death()
            if isinstance(message, Touched):
                touched.append(message)
                continue
            if message.spoilt:
                self._kill()
            return _Attempt(message.outcome, ATTEMPTS if message.outcome.status == "error" else 1)

    def _hang(self, job: Job, side: str | None, seconds: float) -> _Attempt:
        """The machine may have frozen during a team's turn, so it must happen twice."""
        if sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)
            time.sleep(3 * _POLL)
        self._kill()
        if side is None:
            message = f"the worker gave no sign of life for {STALL:.0f} s"
            return _Attempt(Outcome(status="error", message=message, traceback=self._stack()), ATTEMPTS)
        message = overrun_message(side, Settings().changed(job.settings).timeout_seconds, seconds)
        return _Attempt(Outcome(status="forfeit", blamed=side, message=message, traceback=self._stack()), 2)

    def _death(self) -> _Attempt:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE)
        self._kill()
        code, side = self._process.returncode, self._board.read()[1]
        how = {-each.value: each.name for each in signal.Signals}.get(code, f"exit status {code}")
        if side is None:
            message = f"the worker ended with {how}"
            return _Attempt(Outcome(status="error", message=message, traceback=self._stack()), ATTEMPTS)
        message = f"{side} ended the process with {how}"
        outcome = Outcome(status="forfeit", blamed=side, message=message, traceback=self._stack())
        # On Windows, a process that is killed just exits with 1.
        doubtful = how in _FROM_OUTSIDE or sys.platform == "win32"
        return _Attempt(outcome, ATTEMPTS if doubtful else 1)

    def _stack(self) -> str:
        """The team's frames in what faulthandler wrote, which has the innermost first."""
        with contextlib.suppress(OSError):
            text = (self._scratch / "stack").read_text(errors="replace")
            frames = re.findall(r'^  File ".*', text.partition('stopwatch.py"')[0], re.MULTILINE)[:-1]
            shown = [each for each in frames if str(PACKAGE) not in each] or frames
            lines = ["Traceback (most recent call last):", *reversed(shown), ""] if shown else []
            return "\n".join(lines).replace(os.path.join(self._folder, ""), "")
        return ""

    def _kill(self) -> None:
        with contextlib.suppress(OSError):
            if sys.platform != "win32" and not self._killed:
                os.killpg(self._process.pid, signal.SIGKILL)  # with whatever a bot has started
        self._killed = True
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self._kill()
        with self._busy:
            assert self._process.stdin
            with contextlib.suppress(OSError):
                self._process.stdin.close()
            self._cleanup.close()
