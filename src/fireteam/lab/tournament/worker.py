"""The process that plays matches. Jobs come on its standard input, and answers go to its standard output."""

import errno
import faulthandler
import importlib
import os
import queue
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Any, BinaryIO, NoReturn, TextIO

from fireteam.common.blame import blame
from fireteam.common.errors import InputError, UserCodeError
from fireteam.game.settings import Settings
from fireteam.isolation.stopwatch import Overrun
from fireteam.isolation.workers import tether
from fireteam.lab.results.rows import variables_of
from fireteam.lab.tournament.job import Done, Job, Outcome, Touched, receive, send
from fireteam.lab.tournament.opened_files import OpenedFiles
from fireteam.lab.tournament.reset import WorkerReset
from fireteam.lab.tournament.shared_status import SharedStatus
from fireteam.loading.lineup import identify
from fireteam.loading.trial_load import trial_load
from fireteam.match.match import Match
from fireteam.match.metrics import MetricsObserver
from fireteam.running.play import play_out

# Loaded before any team's time runs.
_LAZY = ("fireteam.loading.plan_teams", "fireteam.loading.htn_teams")
_MAX_TEXT = 20_000  # characters kept of a message or a traceback


def main() -> None:
    scratch, folder, lifeline = sys.argv[-3:]
    del sys.argv[1:]
    tether(int(lifeline), scratch)
    jobs_in, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what bots print
    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs_in, jobs), daemon=True).start()
    with open(Path(scratch, "stack"), "w") as stack:
        _leave_stacks_in(stack)
        for name in _LAZY:
            importlib.import_module(name)
        for name in ("FIRETEAM_CACHE", "FIRETEAM_OPENARENA"):
            if os.environ.get(name):
                os.environ[name] = os.path.abspath(os.environ[name])
        os.chdir(folder)
        worker = _Worker(Path(scratch), answers)
        while True:
            worker.do(jobs.get())


def _leave_stacks_in(file: TextIO) -> None:
    """On a crash, on `os._exit`, and when the supervisor asks."""
    faulthandler.enable(file, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, file, all_threads=False)
    leave, pid = os._exit, os.getpid()

    def exit_(status: int) -> NoReturn:
        if os.getpid() == pid:
            faulthandler.dump_traceback(file, all_threads=False)
        leave(status)

    os._exit = exit_


def _listen(stream: BinaryIO, jobs: "queue.SimpleQueue[Job]") -> None:
    while job := receive(stream, Job):
        jobs.put(job)
    os._exit(0)


def _is_from_a_full_disk(error: BaseException) -> bool:
    causes = [error]
    while (cause := causes[-1].__cause__) and cause not in causes:
        causes.append(cause)
    return any(isinstance(each, OSError) and each.errno in (errno.ENOSPC, errno.EDQUOT) for each in causes)


class _Worker:
    def __init__(self, scratch: Path, answers: BinaryIO) -> None:
        self._scratch, self._answers, self._folder = scratch, answers, Path.cwd()
        self._board = SharedStatus(scratch / "board")
        self._reset, self._pid = WorkerReset(), os.getpid()
        self._suspended = False
        self._telling = threading.RLock()
        self._opened = OpenedFiles(self._folder, self._board, self._tell)
        if sys.platform != "win32":
            signal.signal(signal.SIGCONT, lambda *_: setattr(self, "_suspended", True))

    def do(self, job: Job) -> None:
        self._opened.begin(job.files)
        self._suspended = troubled = False
        with self._reset.around_match(job.settings["seed"]):
            try:
                outcome = self._load(job) if job.task == "load" else self._play(job)
            except BaseException as error:
                outcome = self._failure(error)
                # Code that was cut off at a random spot may have left a shared table half made.
                troubled = outcome.status == "error" or isinstance(error, Overrun)
        if os.getpid() != self._pid:  # a bot forked, and its child must not answer too
            os._exit(0)
        self._tell(Done(outcome, troubled or self._reset.spoilt))

    def _tell(self, message: Touched | Done) -> None:
        with self._telling:
            send(self._answers, message)

    def _load(self, job: Job) -> Outcome:
        settings = Settings().changed(job.settings)
        trial_load(identify(job.red.team, settings.mode), job.red.variables, settings, self._board)
        return Outcome(status="ok")

    def _play(self, job: Job) -> Outcome:
        variables = variables_of(job.red, job.blue)
        with Match(job.red.team, job.blue.team, job.settings, variables, board=self._board) as match:
            metrics = MetricsObserver(match)
            match.observers.append(metrics)
            if job.task == "open":
                match.tick()
                return Outcome(status="ok", result=match.result())
            began = time.perf_counter()
            record = self._scratch / "recording" if job.record else None
            result = play_out(match, self._show_life, record, decisions=False)
            seconds = time.perf_counter() - began
            return Outcome(status="ok", result=result, figures=metrics.figures(), seconds=seconds)

    def _show_life(self, *_: object) -> None:
        """A match between a game's own bots has no turns to show."""
        self._board.show(None, 0.0)

    def _failure(self, error: BaseException) -> Outcome:
        side = vars(error).get("side")
        if isinstance(error, Overrun) and self._suspended:
            return Outcome(status="error", message="the worker was suspended")
        if _is_from_a_full_disk(error):
            side = None  # whoever happened to write
        if isinstance(error, InputError):
            message, stack = str(error), ""
        elif side or isinstance(error, UserCodeError):
            told = error if isinstance(error, UserCodeError) else blame(f"{side} failed", error)
            message, stack = told.message, told.user_traceback
        else:
            message, stack = f"{type(error).__name__}: {error}", "".join(traceback.format_exception(error))
        status: Any = "forfeit" if side else "error"
        return Outcome(status=status, blamed=side, message=self._tidy(message), traceback=self._tidy(stack))

    def _tidy(self, text: str) -> str:
        """Paths become relative, so that they are the same on every machine."""
        text = text.replace(os.path.join(self._folder, ""), "") if self._folder.name else text
        if len(text) > _MAX_TEXT:
            text = f"{text[: _MAX_TEXT // 2]}\n...\n{text[-_MAX_TEXT // 2 :]}"
        return text.encode(errors="replace").decode()
