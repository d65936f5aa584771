"""`ft.Recording`: a recorded match, for a script."""

import math
import os
from typing import Any

import msgspec

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place, choose
from fireteam.recording.archive import Archive
from fireteam.recording.tables import RECIPES, build_table, needs_decisions


class Recording:
    """A file made by `fireteam match --record` or `ft.play(record=...)`. It may be unfinished, or growing."""

    tables = tuple(RECIPES)  # the names that `table` takes

    @checked
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._archive = Archive(path)
        head = self._archive.head
        self.settings: dict[str, Any] = {**head.settings, "map": head.map}
        self.teams: dict[str, str] = dict(head.teams)  # by side

    @property
    def players(self) -> list[dict[str, Any]]:
        return [msgspec.structs.asdict(seat) for seat in self._archive.roster]

    @property
    def seconds(self) -> float:
        """The game time that the file holds."""
        return self._archive.seconds

    @property
    def result(self) -> dict[str, Any] | None:
        """As `fireteam match --json` prints it. None unless the file holds the whole match."""
        ending = self._archive.ending
        return ending.result if ending else None

    @checked
    def table(self, name: str, start: float = 0.0, end: float = math.inf) -> dict[str, list[Any]]:
        """A list for each column, as `pandas.DataFrame` takes it, from `start` to `end` in game seconds."""
        name = choose("table", name, RECIPES)
        if needs_decisions(name) and not self._archive.head.decisions:
            cure = "Record the match with --decisions, or decisions=True"
            raise InputError(f"the recording holds no {name}", Place(str(self._archive.path)), cure)
        return build_table(self._archive, name, start, end)

    def refresh(self) -> bool:
        """Read what a running match has written since the last look. True if there was anything."""
        return self._archive.refresh()

    def __repr__(self) -> str:
        teams = " against ".join(self.teams.values())
        return f"<Recording of {teams} on {self.settings['map']}, {self.seconds:g} s>"
