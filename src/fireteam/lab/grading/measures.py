"""What a rubric can ask of a whole match."""

from collections.abc import Callable
from typing import NamedTuple

from fireteam.lab.results.bot_totals import COUNTS
from fireteam.match.result import MatchResult
from fireteam.match.scoring import lead_of, points_of


class Measure(NamedTuple):
    words: str
    of: Callable[[MatchResult, str], float]  # for one side
    bounds: tuple[float | None, float | None] = (None, None)


def _total(count: str) -> Measure:
    def of(result: MatchResult, side: str) -> float:
        return float(sum(getattr(player, count) for player in result.players if player.side == side))

    return Measure(count.replace("_", " "), of, (0, None))


MEASURES = {
    "score": Measure("score", lambda result, side: result.score[side]),
    "lead": Measure("lead", lambda result, side: lead_of(result.score, side)),
    "win_share": Measure("win share", points_of, (0, 1)),
    "seconds": Measure("seconds of play", lambda result, _: result.game_seconds, (0, None)),
    **{count: _total(count) for count in COUNTS},
}
