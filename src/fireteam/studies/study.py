"""What every study is given, and what it gives back.

A study is a module that `catalogue.py` names. It has `OPTIONS`, those of a request's `seeds`, `long`,
`extras` and `hits` that it takes, and `run(request) -> Study`. `page.py` makes the page of that.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from fireteam.common.progress import Progress
from fireteam.lab.report.page import Section
from fireteam.lab.results.rows import Row, Tournament
from fireteam.lab.tournament.runner import run_tournament
from fireteam.stats.significance import Tested

Outcome = Literal["holds", "does not hold", "undecided", "not tested"]


class Verdict(Struct, frozen=True):
    """The verdict on one of a paper's findings, computed from the results."""

    claim: str
    outcome: Outcome
    paper: str  # its figures, or that it gives none
    ours: str
    departure: str = ""  # the difference in our setting that matters most to it


class Study(NamedTuple):
    title: str
    subtitle: str  # the paper, and what was played
    departures: str  # of our setting from the paper's, in brief; each section says its own in a `Note`
    verdicts: Sequence[Verdict]
    sections: Sequence[Section]


class Part(NamedTuple):
    """A tournament that was played, and counts of its matches."""

    title: str
    matches: int
    unfinished: int
    warned: int  # such as of a commander that gave few orders


@dataclass(frozen=True, kw_only=True)
class Request:
    folder: Path  # the study's own, to keep anything in
    world: str = "arena"  # or "openarena"
    quick: bool = False  # under a minute
    seeds: int | None = None  # how many, in place of the study's own number
    long: bool = False
    extras: bool = False
    hits: int | None = None  # that each weapon's network learns from, in place of the study's own number
    jobs: int | None = None
    cluster: str | None = None
    force: bool = False
    on_progress: Progress = lambda part, done, size: None
    parts: dict[str, Part] = field(default_factory=dict)  # by subfolder

    def progress_of(self, part: str) -> Progress:
        return lambda _, done, size: self.on_progress(part, done, size)

    def play(self, part: str, tournament: Tournament) -> list[Row]:
        """Go on with the tournament in the subfolder `part`. The study's page links to its report."""
        results = run_tournament(
            tournament,
            self.folder / part,
            jobs=self.jobs,
            cluster=self.cluster,
            force=self.force,
            on_progress=self.progress_of(part),
        )
        rows = list(results)
        ended = [row.result for row in rows if row.result]
        warned = sum(bool(result.warnings) for result in ended)
        self.parts[part] = Part(tournament.title, len(rows), len(rows) - len(ended), warned)
        return rows


def above_zero(*tests: Tested, paper: float = -math.inf) -> Outcome:
    """It holds if every mean is shown to be above zero.

    It does not if one is shown to be below zero, or could be zero and is shown to be below `paper`, which
    is the least that the paper's own results allow.
    """
    if not tests or not all(test.samples for test in tests):
        return "not tested"
    if all(test.sign > 0 for test in tests):
        return "holds"
    refuted = any(test.sign < 0 or (not test.sign and test.estimate.high < paper) for test in tests)
    return "does not hold" if refuted else "undecided"
