"""Many matches between two teams, with each seed played from both sides."""

import contextlib
import itertools
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, UserCodeError
from fireteam.game.settings import SIDES, Settings, other_side
from fireteam.isolation.watchdog import watching
from fireteam.isolation.workers import count_workers, run_all
from fireteam.lab.results.side_by_side import SideBySide
from fireteam.lab.validation import check_settings, refuse_repeats
from fireteam.loading.lineup import TeamSource, identify
from fireteam.match.match import Match
from fireteam.match.result import MatchResult
from fireteam.match.scoring import lead_of, points_of
from fireteam.stats.intervals import Estimate, grouped_share, spell
from fireteam.stats.significance import paired
from fireteam.worlds.catalogue import capabilities_of


class Played(NamedTuple):
    side: str  # of the first team
    skill: int
    result: MatchResult

    @property
    def lead(self) -> int:
        return lead_of(self.result.score, self.side)

    @property
    def points(self) -> float:
        """1 for a win and 0.5 for a draw. A mode may name a winner whatever the score."""
        return points_of(self.result, self.side)


@dataclass(frozen=True)
class Series:
    """Every figure is from the first team's point of view, and every interval is of 95%.

    The two matches of a seed may go together, so a pair is the sample, as in a tournament's report.
    """

    matches: list[Played]  # in pairs: as red, then as blue

    @property
    def wins(self) -> int:
        return sum(match.points == 1 for match in self.matches)

    @property
    def draws(self) -> int:
        return sum(match.points == 0.5 for match in self.matches)

    @property
    def losses(self) -> int:
        return sum(match.points == 0 for match in self.matches)

    @property
    def win_rate(self) -> Estimate:
        """The share of all matches that were won, so a draw counts against it."""
        return grouped_share([[match.points == 1 for match in pair] for pair in self._pairs()])

    @property
    def mean_lead(self) -> Estimate:
        """The mean lead at the end of a match. Any advantage of a side cancels."""
        return paired([(as_red.lead + as_blue.lead) / 2 for as_red, as_blue in self._pairs()]).estimate

    @property
    def warnings(self) -> list[str]:
        return [warning for match in self.matches for warning in match.result.warnings]

    @property
    def account(self) -> SideBySide:
        """Where the teams differed, if the series was played with `account=True`."""
        first, second = self.matches[0].result.teams.values()
        table = SideBySide((first, second) if first != second else (f"{first} (first)", f"{second} (second)"))
        for match in self.matches:
            table.add(match.result, match.side)
        return table

    def _pairs(self) -> Iterator[tuple[Played, Played]]:
        return zip(self.matches[::2], self.matches[1::2], strict=True)

    def __str__(self) -> str:
        first, second = self.matches[0].result.teams.values()
        return (
            f"{first} against {second}: {self.wins} won, {self.draws} drawn, {self.losses} lost; "
            f"win rate {self.win_rate:.0%}; mean lead {spell(self.mean_lead, '+.1f')}"
        ) + "".join(f". Warnings: {len(self.warnings)}, the first that {each}" for each in self.warnings[:1])


class _Fixture(NamedTuple):
    side: str
    teams: tuple[TeamSource, TeamSource]  # red and blue
    variables: dict[str, object]
    settings: dict[str, Any]
    account: bool = False


@checked
def play_series(
    team: TeamSource,
    opponent: TeamSource,
    *,
    maps: Sequence[str] | None = None,
    skills: Sequence[int] | None = None,
    seeds: int | Iterable[int] = 5,
    jobs: int | None = None,
    variables: Mapping[str, object] | None = None,
    opponent_variables: Mapping[str, object] | None = None,
    on_result: Callable[[Played], object] | None = None,
    account: bool = False,
    **settings: Any,
) -> Series:
    """Play each map, skill and seed from both sides, on `jobs` processes (by default, one for each core).

    `seeds` is a count from `seed`, or the seeds themselves. `on_result` gets each match. Other keywords are
    match settings; what they give red is the first team's, whichever side it plays. `account` keeps what
    `Series.account` needs.
    """
    fixtures = arrange(team, opponent, settings, maps, skills, seeds, variables, opponent_variables)
    matches = []
    for played in play_fixtures(fixtures, jobs, account):
        matches.append(played)
        if on_result:
            on_result(played)
    return Series(matches)


def arrange(
    team: TeamSource,
    opponent: TeamSource,
    settings: Mapping[str, Any],
    maps: Sequence[str] | None = None,
    skills: Sequence[int] | None = None,
    seeds: int | Iterable[int] = 1,
    variables: Mapping[str, object] | None = None,
    opponent_variables: Mapping[str, object] | None = None,
) -> list[_Fixture]:
    if "seed" in settings and not isinstance(seeds, int):
        cure = "Leave out `seed`, or give a count"
        raise InputError("`seed` and a list of `seeds` are both given", cure=cure)
    if maps is not None and settings.get("map"):
        raise InputError("both one map and a list of maps are given", cure="Leave out one of them")
    base = check_settings(settings)
    seeds = list(range(base.seed, base.seed + seeds) if isinstance(seeds, int) else seeds)
    refuse_repeats(map=maps or (), skill=skills or (), seed=seeds)
    if skills is not None and all(identify(each, base.mode).skill for each in (team, opponent)):
        raise InputError("both teams have a skill of their own", cure="Leave out `skills`, or the @")
    sizes, own_skills = (base.red_size, base.blue_size), (base.red_skill, base.blue_skill)
    per_side = ("size", "skill", "red_size", "blue_size", "red_skill", "blue_skill")
    as_red, as_blue = {"size": sizes, "skill": own_skills}, {"size": sizes[::-1], "skill": own_skills[::-1]}
    settings = {key: value for key, value in settings.items() if key not in per_side}
    grid = itertools.product(
        [base.map] if maps is None else maps,
        [{}] if skills is None else [{"skill": skill} for skill in skills],
        seeds,
        SIDES,
    )
    fixtures = [
        _Fixture(
            side,
            (team, opponent) if side == "red" else (opponent, team),
            _keyed(side, variables) | _keyed(other_side(side), opponent_variables),
            settings | (as_red if side == "red" else as_blue) | skill | {"map": name, "seed": seed},
        )
        for name, skill, seed, side in grid
    ]
    if not fixtures:
        raise InputError("the series has no matches", cure="Give at least one map, skill and seed")
    return fixtures


def play_fixtures(
    fixtures: list[_Fixture], jobs: int | None, account: bool = False
) -> Generator[Played, None, None]:
    """In their order, however many workers there are. Closing it ends the matches that are under way."""
    fixtures = [fixture._replace(account=account) for fixture in fixtures]
    if capabilities_of(Settings().changed(fixtures[0].settings).world).remote:
        return run_all(_play, fixtures, 1)
    workers = count_workers(jobs)
    # Bad input shows before any match is played, and workers find kernels and graphs in the cache.
    for fixture in {str(fixture.settings["map"]): fixture for fixture in fixtures}.values():
        with _opened(fixture) as match, watching(match.stopwatch):
            match.tick()
    return run_all(_play, fixtures, workers)


def _keyed(side: str, variables: Mapping[str, object] | None) -> dict[str, object]:
    return {f"{side}.{name}": value for name, value in (variables or {}).items()}


def _play(fixture: _Fixture) -> Played:
    with _opened(fixture) as match:
        if fixture.account:
            match.keep_accounts()
        return Played(fixture.side, match.settings.skill(fixture.side), match.play())


@contextlib.contextmanager
def _opened(fixture: _Fixture) -> Iterator[Match]:
    """The teams swap sides, so a failure must say which was which."""
    try:
        with Match(*fixture.teams, fixture.settings, fixture.variables) as match:
            yield match
    except UserCodeError as error:
        if error.side in SIDES:
            team = name_of(fixture.teams[SIDES.index(error.side)])
            error.message += f" ({team} was {error.side}, with seed {fixture.settings['seed']})"
        raise


def name_of(team: TeamSource) -> str:
    return team.__name__ if isinstance(team, type) else str(team)
