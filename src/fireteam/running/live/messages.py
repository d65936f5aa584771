"""What goes to and fro between a live match and the process that started it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from fireteam.game.controls import Controls, Deed
from fireteam.recording.records import Value

Speed = Annotated[float, Meta(ge=0, le=1000)]  # game seconds to a real one; 0 is as fast as it can


class MatchRequest(Struct, frozen=True, kw_only=True):
    """The match to play. Its paths are relative to `folder`."""

    folder: str
    record: str
    red: str | None = None
    blue: str | None = None
    also: tuple[str, ...] = ()
    settings: dict[str, Any] = {}
    variables: dict[str, str] = {}
    trace: str | None = None
    speed: Speed = 1.0
    person: str | None = None  # the side on which a person has a seat


class Pause(Struct, tag="pause"):
    paused: bool


class Step(Struct, tag="step"):
    """One more tick of a paused match."""


class Pace(Struct, tag="pace"):
    speed: Speed


class SetVariable(Struct, tag="variable"):
    side: str
    name: str
    value: str | None  # None for the plan's default


class Stop(Struct, tag="stop"):
    pass


class Presence(Struct, tag="presence", forbid_unknown_fields=True):
    """Whether the person is at the controls."""

    present: bool


class Call(Struct, tag="call", forbid_unknown_fields=True):
    """A person's order by radio, to one teammate or to all."""

    order: Literal["attack", "defend", "follow", "free"]
    to: int | None = None


PersonInput = Controls | Deed | Presence | Call
Command = Pause | Step | Pace | SetVariable | Stop | PersonInput


class Notice(Struct, frozen=True):
    good: bool
    text: str
    number: int = 0  # counts a match's notices from 1


class Status(Struct, kw_only=True):
    phase: Literal["starting", "playing", "paused", "finished", "stopped", "failed"] = "starting"
    waiting_for: str = ""  # while starting
    compiled: int = 0  # functions so far, on a first run
    speed: float = 1.0
    own_clock: bool = False  # a world in real time can be neither paused nor paced
    person: str | None = None  # the side on which a person has a seat
    teams: dict[str, str] = {}
    map: str = ""
    time: float = 0.0
    seconds: float = 0.0  # the time limit
    scores: dict[str, int] = {}
    variables: dict[str, list[dict[str, Value]]] = {}  # by side, for each plan
    plans: dict[str, dict[str, str]] = {}  # by side and file: why its last save was refused, or ""
    notices: list[Notice] = []  # the latest few
    trouble: str = ""
    traceback: str = ""

    @property
    def over(self) -> bool:
        return self.phase in ("finished", "stopped", "failed")
