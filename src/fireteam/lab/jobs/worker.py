"""The process that plays a tournament's matches, one job after another."""

import os
import random
import time
import traceback
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from fireteam.bots.bot import Bot
from fireteam.common.blame import blame
from fireteam.common.errors import InputError, UserCodeError
from fireteam.game.settings import Settings
from fireteam.isolation import guard
from fireteam.isolation.children.channel import Channel
from fireteam.isolation.namespace import is_users_file_running
from fireteam.isolation.opened_files import FileWatch, watch_files
from fireteam.isolation.process_state import open_plain_output, wind_up
from fireteam.isolation.stopwatch import is_a_teams_turn
from fireteam.lab.jobs.digests import relative
from fireteam.lab.jobs.job import Alive, Done, Job, Outcome, Touched
from fireteam.lab.results.rows import variables_of
from fireteam.loading.lineup import identify
from fireteam.match.match import Match
from fireteam.match.metrics import MetricsObserver
from fireteam.match.sides.opening import Access, loaded_alone
from fireteam.match.sides.team_process import prepare
from fireteam.running.play import play_out
from fireteam.running.scenario_file import load_script, run_script

_MAX_TEXT = 20_000  # characters kept of a message or a traceback
_ALIVE_EVERY = 5.0  # real seconds


def main(channel: Channel) -> None:
    os.dup2(2, 1)  # what bots print
    open_plain_output()
    worker = _Worker(Path(channel.receive_object()), channel)
    while True:
        worker.do(channel.receive_object())


def _seed_libraries(job: Job) -> None:
    random.seed(job.settings["seed"])
    np.random.seed(job.settings["seed"] % 2**32)


class _Worker:
    def __init__(self, scratch: Path, channel: Channel) -> None:
        self._scratch, self._channel, self._folder = scratch, channel, Path.cwd()
        self._told = 0.0
        self._rules_folders, self._rules_files = set[str](), list[tuple[str, bool]]()

    def do(self, job: Job) -> None:
        if not job.shares_a_process:
            self._tell(Done(self._run_own_rules(job) if job.has_own_rules else self._outcome(job)))
        elif not hasattr(os, "fork"):  # the supervisor then replaces this worker
            self._tell(Done(self._share_process(job)))
        elif (watched := guard.fork_and_watch()) is None:  # a fork leaves nothing for later matches
            pid, outcome = os.getpid(), self._share_process(job)
            if os.getpid() == pid:  # a bot's own fork must not answer too
                self._tell(Done(outcome))
            os._exit(0)
        elif watched.blame:
            self._tell(Done(self._failure(watched.blame)))
        elif watched.ending.status:
            self._tell(Done(Outcome(status="error", message=f"the worker ended with {watched.ending}")))

    def _share_process(self, job: Job) -> Outcome:
        """With no isolation. This process is not fit for another match afterwards."""
        prepare()  # off the teams' time
        _seed_libraries(job)
        watch_files(self._file_watch(job), lambda: is_a_teams_turn() or is_users_file_running())
        outcome = self._outcome(job)
        wind_up()
        return outcome

    def _run_own_rules(self, job: Job) -> Outcome:
        """Not in a fork, which would have to load the kernels and start a server of teams for each match.

        The watch tells of a file only once, so a job counts as opening all that this worker's jobs have.
        """
        if not self._rules_folders:
            watch = FileWatch(self._rules_folders, lambda *opened: self._rules_files.append(opened))
            watch_files(watch, is_users_file_running)
        own_watch = self._file_watch(job)
        self._rules_folders.update(own_watch.folders)
        _seed_libraries(job)
        outcome = self._outcome(job)
        for path, written in self._rules_files:
            own_watch.tell(path, written)
        return outcome

    def _outcome(self, job: Job) -> Outcome:
        readable = {side: [self._path(name) for name in names] for side, names in job.readable.items()}
        access = Access(readable, self._file_watch(job))
        try:
            return self._load(job, access) if job.task == "load" else self._play(job, access)
        except BaseException as error:
            return self._failure(error)

    def _path(self, name: str) -> Path:
        return (self._folder / name).resolve()

    def _file_watch(self, job: Job) -> FileWatch:
        """Of the tournament's folder, and those of the job's files."""
        folders = {self._folder, *(self._path(name).parent for name in job.files)}
        return FileWatch(
            list(map(str, folders)),
            lambda path, written: self._tell(Touched(relative(Path(path), self._folder), written)),
        )

    def _tell(self, message: Touched | Alive | Done) -> None:
        self._channel.send(msgspec.json.encode(message))

    def _load(self, job: Job, access: Access) -> Outcome:
        settings = Settings().changed(job.settings)
        with loaded_alone(identify(job.red.team, settings.mode), job.red.variables, settings, access):
            return Outcome(status="ok")

    def _play(self, job: Job, access: Access) -> Outcome:
        variables = variables_of(job.red, job.blue)
        record = self._scratch / "recording" if job.record else None
        with Match(
            job.red.team or Bot, job.blue.team or Bot, job.settings, variables, access=access
        ) as match:
            if job.scenario and job.task == "play":
                measure, message = run_script(job.scenario, match, record, self._show_life)
                return Outcome(
                    status="ok", result=match.result(), measure=measure, message=self._tidy(message)
                )
            metrics = MetricsObserver(match)
            match.observers.append(metrics)
            match.keep_accounts()
            if job.task == "open":
                if job.scenario:
                    load_script(job.scenario)
                match.tick()
                return Outcome(status="ok", result=match.result())
            began = time.perf_counter()
            result = play_out(match, self._show_life, record, decisions=False)
            seconds = time.perf_counter() - began
            return Outcome(status="ok", result=result, figures=metrics.figures(), seconds=seconds)

    def _show_life(self, *_: object) -> None:
        if time.monotonic() - self._told > _ALIVE_EVERY:
            self._told = time.monotonic()
            self._tell(Alive())

    def _failure(self, error: BaseException) -> Outcome:
        side = vars(error).get("side")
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
