"""What a worker is asked to do, and what it answers. Paths are relative to the tournament's folder."""

from typing import IO, Any, Literal

import msgspec

from fireteam.lab.results.rows import Entry
from fireteam.match.metrics import Figures
from fireteam.match.result import MatchResult


class Job(msgspec.Struct, frozen=True, kw_only=True):
    task: Literal["play", "load", "open"]  # a match; red's team alone; or the world, for one tick
    red: Entry
    blue: Entry
    settings: dict[str, Any]
    files: list[str] = []  # that the teams and the map are known to consist of
    record: bool = False


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    status: Literal["ok", "forfeit", "error"]
    blamed: str | None = None
    message: str = ""
    traceback: str = ""
    result: MatchResult | None = None
    figures: Figures | None = None
    recording: bytes = b""
    files: dict[str, str] = {}  # the digest of each that the job was given or read
    seconds: float = 0.0  # of real time in play, without loading


class Touched(msgspec.Struct, tag=True):
    """A team opened a file. The worker tells at once, since it may not live to tell later."""

    name: str
    digest: str | None  # None if it is written


class Done(msgspec.Struct, tag=True):
    outcome: Outcome
    spoilt: bool  # the worker is not fit for another match


def send(stream: IO[bytes], message: Job | Touched | Done) -> None:
    data = msgspec.json.encode(message)
    stream.write(len(data).to_bytes(8) + data)
    stream.flush()


def receive(stream: IO[bytes], kind: Any) -> Any:
    """None once the other end has gone."""
    size = int.from_bytes(stream.read(8))
    data = stream.read(size)
    return msgspec.json.decode(data, type=kind) if size and len(data) == size else None
