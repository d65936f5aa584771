"""What a tournament is, and what it keeps of each match."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

from fireteam.game.settings import other_side
from fireteam.match.metrics import Figures
from fireteam.match.result import MatchResult


class Entry(msgspec.Struct, frozen=True):
    name: str  # distinct within a tournament
    source: str  # a shipped team, "native", or a file relative to `Tournament.folder`; with no "@K"
    variables: dict[str, Any] = {}  # of its plans or its commander, with no side before them
    skill: int | None = None  # its own, which overrides the tournament's

    @property
    def team(self) -> str:
        """As `--red` takes it."""
        return self.source if self.skill is None else f"{self.source}@{self.skill}"


def variables_of(red: Entry, blue: Entry) -> dict[str, Any]:
    """As a match takes them."""
    sides = {"red": red, "blue": blue}
    return {f"{side}.{name}": value for side, each in sides.items() for name, value in each.variables.items()}


class Tournament(msgspec.Struct, frozen=True, kw_only=True):
    """Each pair plays on every map, at every skill and with every seed, from both sides."""

    title: str
    entries: Sequence[Entry]
    pairs: Sequence[tuple[str, str]] = ()  # of names; with none, it is a round robin
    maps: Sequence[str] = ("",)  # "" is the world's choice for the mode
    skills: Sequence[int] = (5,)
    seeds: Sequence[int] = (0,)
    settings: dict[str, Any] = {}  # any of a match's but the map, the skills and the seed
    record: bool = False  # keep each match's recording
    folder: Path = Path()  # to which files are relative


class Row(msgspec.Struct, frozen=True, kw_only=True):
    red: Entry
    blue: Entry
    map: str  # as the tournament names it, or the name of the one that the world chose
    skill: int  # the tournament's; an entry may have its own
    seed: int
    settings: dict[str, Any]  # as `ft.play` takes them, with the map, the skill and the seed
    status: Literal["ok", "forfeit", "error"]  # an error is nobody's fault, and is tried again next time
    blamed: str | None = None  # the side that forfeits
    message: str = ""  # why the match did not end
    traceback: str = ""
    result: MatchResult | None = None  # only if the status is "ok"
    figures: Figures | None = None  # likewise
    recording: str = ""  # its path within the output folder
    measure: bool | float | None = None  # what a rubric's scenario found

    def entry(self, side: str) -> Entry:
        return self.red if side == "red" else self.blue

    @property
    def winner(self) -> str | None:
        """The side that won, by play or by forfeit."""
        if self.result:
            return self.result.winner
        return other_side(self.blamed) if self.blamed else None
