"""`ft.run_tournament`."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fireteam.lab.tournament.rows import Row, Rows, Tournament


@dataclass(frozen=True)
class Results:
    """Iterate over it for the rows."""

    folder: Path
    rows: Rows
    played: int  # in this run; the rest were stored already
    standings: Any  # from `write_report`, or None with no report

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def run_tournament(
    tournament: str | os.PathLike[str] | Tournament,
    out: str | os.PathLike[str],
    *,
    jobs: int | None = None,
    cluster: str | None = None,
    forfeit_broken: bool = False,
    force: bool = False,
    report: bool = True,
    on_progress: Callable[[int, int, Row | None], object] | None = None,
) -> Results:
    """Play the matches that the folder `out` lacks. One folder holds one tournament.

    `on_progress` gets the number of matches done, the number in all, and the new row (None at the start).
    """
    raise NotImplementedError
