"""What a tournament is, and what it keeps of each match."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec

from fireteam.game.settings import SIDES, other_side
from fireteam.match.metrics import Figures, unpack
from fireteam.match.result import MatchResult

_LARGEST = 1e20  # of a stored figure, so that sums and squares stay finite
_COUNTED = ("runs", "won at", "taken")  # the topics of an account whose counts a report tests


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


def check_row(row: Row) -> Row:
    """One that was stored. Raises ValueError unless its parts fit each other, as reports assume."""
    result, figures, sides = row.result, row.figures, set(SIDES)
    if row.blamed not in (None, *SIDES) or not _is_bounded(msgspec.to_builtins([result, figures]), -_LARGEST):
        raise ValueError("a result has an impossible value")
    if result:
        if not sides <= result.score.keys() or (result.accounts and not sides <= result.accounts.keys()):
            raise ValueError("a result lacks a side")
        if not _is_bounded([each.get(topic) for each in result.accounts.values() for topic in _COUNTED], 0):
            raise ValueError("a result has a negative count")
    if figures:
        figures.floor.shades()
        for side in SIDES:
            scores, heat = figures.scores.get(side), figures.heat.get(side)
            if scores is None or heat is None or len(scores) != len(figures.score_times):
                raise ValueError("a result lacks figures")
            unpack(heat.movement, figures.floor)
            unpack(heat.deaths, figures.floor)
    return row


def _is_bounded(value: object, least: float) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(_is_bounded(it, least) for it in (value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int | float) or least <= value <= _LARGEST
