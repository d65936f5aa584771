"""What a search found, and whether the gain holds on seeds that had no part in it."""

import statistics
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from fireteam.lab.series import Played, Series
from fireteam.lab.text_table import in_columns
from fireteam.lab.tuning.ranges import Values
from fireteam.match.command_line import spelt
from fireteam.stats import intervals
from fireteam.stats.intervals import Estimate


class Goal(NamedTuple):
    score: Callable[[Played], float]
    words: str
    spec: str  # for printing a gain


GOALS = {
    "lead": Goal(lambda match: match.lead, "mean lead", "+.2f"),
    "points": Goal(lambda match: match.points, "share of the points", "+.0%"),
}


class Trial(NamedTuple):
    values: Values
    score: float | None  # on the search's own seeds, so the best are overrated; None if it failed
    matches: int


@dataclass(frozen=True)
class Tuning:
    """It prints as a short report."""

    team: str
    goal: str
    values: Values  # the best that were found, other than the defaults
    defaults: Values
    tuned: Series  # on the test seeds
    untuned: Series  # the defaults, on the same seeds
    trials: list[Trial]  # one for each set of values, the best first
    played: int  # matches in this run; the rest were stored already
    command: str  # plays a match with the values
    warnings: list[str]

    @property
    def gain(self) -> Estimate:
        """The gain over the defaults, with its 95% interval. All the matches of a seed are one sample."""
        score, gains = GOALS[self.goal].score, defaultdict(list)
        for tuned, untuned in zip(self.tuned.matches, self.untuned.matches, strict=True):
            gains[tuned.result.seed].append(score(tuned) - score(untuned))
        return intervals.mean([statistics.fmean(each) for each in gains.values()])

    @property
    def verdict(self) -> Literal["better", "worse", "not shown"]:
        gain = self.gain
        return "better" if gain.low > 0 else "worse" if gain.high < 0 else "not shown"

    @property
    def sentence(self) -> str:
        goal = GOALS[self.goal]
        figure = f"the {goal.words} changes by {self.gain:{goal.spec}}, with 95% confidence"
        return {
            "better": f"The tuned values are better: {figure}.",
            "worse": f"The tuned values are worse: {figure}. Keep the defaults.",
            "not shown": f"No gain is shown: {figure}. Keep the defaults, or test on more seeds.",
        }[self.verdict]

    def __str__(self) -> str:
        rows = [("variable", "default", "tuned")]
        rows += [(name, spelt(self.defaults.get(name, "")), spelt(new)) for name, new in self.values.items()]
        seeds = [match.result.seed for match in self.tuned.matches]
        return (
            f"{in_columns(rows)}\n\n"
            f"On the seeds {min(seeds)} to {max(seeds)}, which had no part in the search:\n"
            f"  defaults  {_record(self.untuned)}\n"
            f"  tuned     {_record(self.tuned)}\n"
            f"{self.sentence}\n\n{self.command}"
        )

    def as_dict(self) -> dict[str, Any]:
        """As `fireteam tune --json` prints it."""
        return {
            "team": self.team,
            "goal": self.goal,
            "values": self.values,
            "defaults": self.defaults,
            "verdict": self.verdict,
            "sentence": self.sentence,
            "gain": self.gain._asdict(),
            "tuned": _figures(self.tuned),
            "untuned": _figures(self.untuned),
            "command": self.command,
            "trials": [trial._asdict() for trial in self.trials],
            "played": self.played,
            "warnings": self.warnings,
        }


def _figures(series: Series) -> dict[str, float]:
    lead = series.mean_lead.value
    return {"wins": series.wins, "draws": series.draws, "losses": series.losses, "mean_lead": lead}


def _record(series: Series) -> str:
    return "{wins} won, {draws} drawn, {losses} lost; mean lead {mean_lead:+.2f}".format_map(_figures(series))
