"""`ft.compare`: is this team better than that one?"""

import contextlib
import functools
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError
from fireteam.lab.series import Played, Series, arrange, name_of, play_fixtures
from fireteam.loading.lineup import TeamSource
from fireteam.stats.intervals import Estimate
from fireteam.stats.sequential import SequentialTest

EVEN_WITHIN = 0.05  # of half the points
MAX_MATCHES = 100_000

Verdict = Literal["better", "worse", "even", "undecided"]


@dataclass(frozen=True)
class Comparison:
    """From the first team's point of view. It prints as a sentence."""

    teams: tuple[str, str]
    verdict: Verdict
    share: Estimate  # of the wins, with a draw as half; the interval allows for stopping early
    error_rate: float
    series: Series

    def __str__(self) -> str:
        (team, opponent), series = self.teams, self.series
        count = len(series.matches)
        finding = {
            "better": f"{team} is better than {opponent}, as the test decided after {count} matches",
            "worse": f"{opponent} is better than {team}, as the test decided after {count} matches",
            "even": f"{team} and {opponent} are even, as the test decided after {count} matches",
            "undecided": f"The cap of {count} matches was reached with no decision on {team} and {opponent}",
        }[self.verdict]
        share, confidence = self.share, 100 * (1 - self.error_rate)
        return (
            f"{finding}: {team} won {series.wins}, drew {series.draws} and lost {series.losses}, which is "
            f"{share.value:.0%} of the points ({share.low:.0%} to {share.high:.0%} "
            f"with {confidence:g}% confidence)."
        )

    def as_dict(self) -> dict[str, Any]:
        """As `fireteam compare --json` prints it."""
        series = self.series
        return {
            "teams": list(self.teams),
            "verdict": self.verdict,
            "sentence": str(self),
            "matches": len(series.matches),
            "wins": series.wins,
            "draws": series.draws,
            "losses": series.losses,
            "share": self.share._asdict(),
            "mean_lead": sum(match.lead for match in series.matches) / len(series.matches),
            "error_rate": self.error_rate,
            "warnings": series.warnings,
        }


@checked
def compare(
    team: TeamSource,
    opponent: TeamSource,
    *,
    maps: Sequence[str] | None = None,
    max_matches: int = 200,
    error_rate: float = 0.05,
    jobs: int | None = None,
    variables: Mapping[str, object] | None = None,
    opponent_variables: Mapping[str, object] | None = None,
    on_result: Callable[[Comparison], object] | None = None,
    account: bool = False,
    **settings: Any,
) -> Comparison:
    """Play seed after seed from both sides, until a sequential test decides or `max_matches` is reached.

    Equal teams are called unequal with a chance of at most `error_rate`. Each seed is played on all the
    `maps`, and then `on_result` gets the comparison so far. Other keywords are match settings: `seed` is the
    first, and what they give red is `team`'s. `account` keeps what `series.account` needs.
    """
    if not 2 <= max_matches <= MAX_MATCHES:
        raise InputError(f"the cap cannot be {max_matches} matches", cure=f"Give from 2 to {MAX_MATCHES:,}")
    if not 0 < error_rate <= 0.5:
        raise InputError(f"the error rate cannot be {error_rate}", cure="Give a share such as 0.05")
    arranged = functools.partial(
        arrange, team, opponent, settings, maps, variables=variables, opponent_variables=opponent_variables
    )
    per_seed = len(arranged(seeds=1))
    if max_matches < per_seed:
        cure = f"Give at least {per_seed}"
        cause = f"a cap of {max_matches} matches leaves no room for one seed on every map"
        raise InputError(cause, cure=cure)
    fixtures = sorted(arranged(seeds=max_matches // per_seed), key=lambda fixture: fixture.settings["seed"])
    teams = _label(team, opponent, variables), _label(opponent, team, opponent_variables)
    test = SequentialTest(error_rate)
    matches: list[Played] = []
    with contextlib.closing(play_fixtures(fixtures, jobs, account)) as played:
        for sample in zip(*[played] * per_seed, strict=True):
            matches += sample
            share = test.add(statistics.fmean(each.points for each in sample))
            comparison = Comparison(teams, judge(share), share, error_rate, Series(matches.copy()))
            if on_result:
                on_result(comparison)
            if comparison.verdict != "undecided":
                break
    return comparison


def judge(share: Estimate) -> Verdict:
    if share.low >= 0.5:
        return "better"
    if share.high <= 0.5:
        return "worse"
    return "even" if share.low >= 0.5 - EVEN_WITHIN and share.high <= 0.5 + EVEN_WITHIN else "undecided"


def _label(team: TeamSource, other: TeamSource, variables: Mapping[str, object] | None) -> str:
    """A file goes by its name, as in a match, unless the other team's has the same."""
    name = name_of(team)
    if Path(name).name != Path(name_of(other)).name:
        name = Path(name).name
    values = ", ".join(f"{key}={value}" for key, value in (variables or {}).items())
    return f"{name} ({values})" if values else name
