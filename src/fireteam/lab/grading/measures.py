"""What a rubric can ask of a whole match."""

from collections.abc import Callable
from typing import NamedTuple

from fireteam.game.settings import other_side
from fireteam.lab.results.bot_totals import COUNTS
from fireteam.match.result import MatchResult


class Measure(NamedTuple):
    words: str
    of: Callable[[MatchResult, str], float]  # for one side
    bounds: tuple[float | None, float | None] = (None, None)


def _lead(result: MatchResult, side: str) -> float:
    return result.score[side] - result.score[other_side(side)]


def _win_share(result: MatchResult, side: str) -> float:
    return 0.5 if result.winner is None else float(result.winner == side)


def _total(count: str) -> Measure:
    def of(result: MatchResult, side: str) -> float:
        return float(sum(getattr(player, count) for player in result.players if player.side == side))

    return Measure(count.replace("_", " "), of, (0, None))


MEASURES = {
    "score": Measure("score", lambda result, side: result.score[side]),
    "lead": Measure("lead", _lead),
    "win_share": Measure("win share", _win_share, (0, 1)),
    "seconds": Measure("seconds of play", lambda result, _: result.game_seconds, (0, None)),
    **{count: _total(count) for count in COUNTS},
}
