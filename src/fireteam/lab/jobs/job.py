"""What a worker is asked to do, and what it answers. Paths are relative to the tournament's folder."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import msgspec

from fireteam.lab.results.rows import Entry, Row
from fireteam.match.metrics import Figures
from fireteam.match.result import MatchResult


class Job(msgspec.Struct, frozen=True, kw_only=True):
    task: Literal["play", "load", "open"]  # a match; red's team alone; or the world, for one tick
    red: Entry  # with no source, its bots do nothing
    blue: Entry
    settings: dict[str, Any]
    files: list[str] = []  # that the teams and the map are known to consist of
    readable: dict[str, list[str]] = {}  # in a sandbox, by side
    record: bool = False
    scenario: str = ""  # "FILE.py:FUNCTION", which plays the match in its own way

    @property
    def shares_a_process(self) -> bool:
        """Whether a user's team will run beside the world."""
        is_users = is_path(self.red.source) or is_path(self.blue.source)
        return is_users and self.settings.get("isolation", "none") == "none"

    @property
    def has_own_rules(self) -> bool:
        """Whether it runs a mode or a scenario from a file. Those are trusted, unlike teams."""
        return bool(self.scenario) or is_path(self.settings.get("mode", ""))


def is_path(name: str) -> bool:
    """Of a team or a map, as against the name of one of ours."""
    return bool(Path(name).suffix) or len(Path(name).parts) > 1


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    status: Literal["ok", "forfeit", "error"]
    blamed: str | None = None
    message: str = ""
    traceback: str = ""
    result: MatchResult | None = None
    figures: Figures | None = None
    measure: bool | float | None = None  # what a scenario found
    recording: bytes = b""
    files: dict[str, str] = {}  # the digest of each that the job was given or read
    seconds: float = 0.0  # of real time in play, without loading

    def changed_file(self, digest_of: Callable[[str], str]) -> str | None:
        """One that the worker found otherwise than the run did."""
        return next((name for name, digest in self.files.items() if digest != digest_of(name)), None)

    def as_row(self, job: Job, map: str, skill: int) -> Row:
        shared = ("status", "blamed", "message", "traceback", "result", "figures", "measure")
        told = {name: getattr(self, name) for name in shared}
        seed = job.settings["seed"]
        return Row(red=job.red, blue=job.blue, map=map, skill=skill, seed=seed, settings=job.settings, **told)


class Touched(msgspec.Struct, tag=True):
    """A team opened a file. The worker tells at once, since it may not live to tell later."""

    name: str
    written: bool


class Alive(msgspec.Struct, tag=True):
    """The match goes on."""


class Done(msgspec.Struct, tag=True):
    outcome: Outcome
