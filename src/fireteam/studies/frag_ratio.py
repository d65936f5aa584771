"""The weapon paper's measure: a bot's frags over its enemy's."""

import math
from collections.abc import Iterable, Sequence

from fireteam.lab.results.rows import Row
from fireteam.lab.results.team_records import Record, games_of
from fireteam.match.result import MatchResult
from fireteam.stats import intervals
from fireteam.stats.intervals import Estimate

_Z = 1.96


def frags(result: MatchResult, side: str) -> tuple[int, int]:
    """This side's and the other's. Unlike the score, they take no account of suicides."""
    ours = sum(player.frags for player in result.players if player.side == side)
    return ours, sum(player.frags for player in result.players) - ours


def frag_record(team: str, rows: Iterable[Row]) -> Record:
    """A record in which frags stand for the score."""
    games = []
    for row in rows:
        for game in games_of(row):
            if row.result and game.team == team:
                scored, conceded = frags(row.result, game.side)
                games.append(game._replace(scored=scored, conceded=conceded))
    return Record(games)


def frag_ratio(samples: Sequence[tuple[int, int]]) -> Estimate:
    """Of independent samples of frags for and against, such as a seed's two matches.

    Frags within a sample go together. So the interval is Wilson's for our share of all frags, on as many
    frags as the spread between the samples warrants (Korn and Graubard), turned into a ratio.
    """
    from scipy import special

    count, total = len(samples), sum(map(sum, samples))
    if not total:
        return Estimate(math.nan, 0.0, math.inf)
    share = sum(ours for ours, _ in samples) / total
    if count < 2:
        return Estimate(_odds(share), 0.0, math.inf)
    spread = sum((ours - share * (ours + theirs)) ** 2 for ours, theirs in samples) * count / (count - 1)
    clumping = max(1.0, spread / (total * share * (1 - share))) if 0 < share < 1 else 1.0
    effective = total / clumping * (_Z / float(special.stdtrit(count - 1, 0.975))) ** 2
    _, low, high = intervals.share(share * effective, effective)
    return Estimate(_odds(share), _odds(min(low, share)), _odds(max(high, share)))


def _odds(share: float) -> float:
    return share / (1 - share) if share < 1 else math.inf
