"""Wins, draws, losses and leads, from one team's point of view."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from fireteam.game.settings import other_side
from fireteam.lab.results.rows import Row
from fireteam.match.scoring import points_of
from fireteam.stats import intervals
from fireteam.stats.intervals import Estimate
from fireteam.stats.significance import Tested, paired

Key = TypeVar("Key", bound=Hashable)


class Game(NamedTuple):
    """A match that was played to its end or forfeited, as one of its teams saw it."""

    team: str
    opponent: str
    side: str
    map: str
    skill: int
    seed: int
    scored: int
    conceded: int
    seconds: float = 0.0
    course: Sequence[Sequence[float]] = ((), (), ())  # times, and the two scores at those times
    forfeiter: str | None = None  # a side; there is then no score
    outcome: float | None = None  # its points, since a mode may name a winner whatever the score

    @property
    def lead(self) -> int:
        return self.scored - self.conceded

    @property
    def points(self) -> float:
        if self.forfeiter:
            return float(self.forfeiter != self.side)
        if self.outcome is not None:
            return self.outcome
        return 0.5 if not self.lead else float(self.lead > 0)


def games_of(row: Row) -> list[Game]:
    """Red's and blue's; none for a forfeit or an error."""
    if not (result := row.result):
        return []
    figures, games = row.figures, []
    for side in ("red", "blue"):
        other = other_side(side)
        course = (figures.score_times, figures.scores[side], figures.scores[other]) if figures else ((),) * 3
        names = row.entry(side).name, row.entry(other).name
        score = result.score[side], result.score[other]
        game = Game(*names, side, row.map, row.skill, row.seed, *score, result.game_seconds, course)
        games.append(game._replace(outcome=points_of(result, side)))
    return games


def forfeits_of(row: Row) -> list[Game]:
    """Red's and blue's, if the match was forfeited."""
    red, blue, setting = row.red.name, row.blue.name, (row.map, row.skill, row.seed)
    views = ((red, blue, "red"), (blue, red, "blue")) if row.blamed else ()
    return [Game(*view, *setting, 0, 0, forfeiter=row.blamed) for view in views]


@dataclass(frozen=True)
class Record:
    """Each match is in it at most once. A forfeit counts in wins and losses, but has no score."""

    games: Sequence[Game] = ()

    def __len__(self) -> int:
        return len(self.games)

    def where(self, **values: object) -> "Record":
        """Such as `where(map="depot", skill=5)`."""
        wanted = values.items()
        return Record([game for game in self.games if all(getattr(game, key) == is_ for key, is_ in wanted)])

    def by(self, key: Callable[[Game], Key]) -> dict[Key, "Record"]:
        return split(self.games, key)

    @cached_property
    def played(self) -> "Record":
        """Without the forfeits."""
        return Record([game for game in self.games if not game.forfeiter])

    @cached_property
    def samples(self) -> list[Sequence[Game]]:
        """The matches that two teams played on one map, skill and seed are one sample."""
        parts = self.by(lambda game: (*sorted(game[:2]), game.map, game.skill, game.seed))
        return [part.games for part in parts.values()]

    @property
    def pairs(self) -> list[Sequence[Game]]:
        """The samples that have both of their matches."""
        return [sample for sample in self.samples if len(sample) == 2]

    @cached_property
    def tally(self) -> tuple[int, int, int]:
        """Won, drawn and lost."""
        points = [game.points for game in self.games]
        return points.count(1.0), points.count(0.5), points.count(0.0)

    def rate(self, points: float) -> Estimate:
        """The share of matches won (1), drawn (0.5) or lost (0)."""
        return intervals.grouped_share([[game.points == points for game in each] for each in self.samples])

    @cached_property
    def lead(self) -> Tested:
        """The mean lead at the end, over whole pairs, in which any advantage of a side cancels."""
        return paired([(one.lead + other.lead) / 2 for one, other in self.played.pairs])

    @cached_property
    def test(self) -> Tested:
        """Of whether the team is the better.

        It is on the lead, unless there are forfeits. A team may forfeit just the matches that it is losing,
        so it is then on the share of the points, less a half.
        """
        if len(self.played) == len(self):
            return self.lead
        return paired([(one.points + other.points - 1) / 2 for one, other in self.pairs])

    @property
    def score(self) -> tuple[float, float]:
        """The means for and against."""
        if not self.played:
            return math.nan, math.nan
        scored, conceded = zip(*((game.scored, game.conceded) for game in self.played.games), strict=True)
        return statistics.fmean(scored), statistics.fmean(conceded)


def split(games: Iterable[Game], key: Callable[[Game], Key]) -> dict[Key, Record]:
    parts = defaultdict(list)
    for game in games:
        parts[key(game)].append(game)
    return {name: Record(part) for name, part in parts.items()}


def as_red(games: Iterable[Game]) -> Record:
    """The same matches as red saw them. In its `lead` the teams cancel, and the side's bias is left."""
    turned = (game if game.side == "red" else _turned(game) for game in games)
    return Record(list({game[:6]: game for game in turned}.values()))


def _turned(game: Game) -> Game:
    turned = Game(game.opponent, game.team, "red", *game[3:6], game.conceded, game.scored)
    return turned._replace(outcome=1 - game.points)
