"""The scores and tallies of a match, and the news that everybody in it gets. Each world keeps one."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from fireteam.game.events import Event, FlagChange, FlagChanged, Kill, PointTaken
from fireteam.game.overview import Died, FlagMoved, Happening, PointWon


class Tally(Struct):
    """One player's figures."""

    frags: int = 0
    deaths: int = 0
    shots: int = 0
    hits: int = 0  # shots that hurt an enemy
    flags_taken: int = 0
    flags_returned: int = 0
    flags_captured: int = 0
    points_taken: int = 0
    score: int = 0  # its own, in a mode that gives one


class Scoreboard:
    def __init__(
        self, sides: Iterable[str], side_of: Iterable[str], announce: Callable[[Event], None]
    ) -> None:
        """`side_of` has the side of each player, by id. `announce` tells every bot."""
        self._side_of, self.announce = list(side_of), announce
        self.scores = dict.fromkeys(sides, 0)
        self.tallies = [Tally() for _ in self._side_of]
        self.happenings: list[Happening] = []  # of the last step

    def score(self, side: str, points: int) -> None:
        self.scores = self.scores | {side: self.scores[side] + points}  # a new one, as percepts keep the old

    def died(self, death: Died) -> None:
        self.announce(self.count(death))

    def count(self, death: Died) -> Kill:
        """For a world that must announce the death later."""
        victim, killer = death.victim, death.killer
        self.happenings.append(death)
        self.tallies[victim].deaths += 1
        if killer is not None and self._side_of[killer] != self._side_of[victim]:
            self.tallies[killer].frags += 1
        return Kill(victim, killer, death.cause)

    def flag_moved(self, time: float, side: str, change: FlagChange, player: int | None) -> None:
        self.announce(FlagChanged(side, change))
        self.happenings.append(FlagMoved(time, side, change, player))

    def point_taken(self, time: float, point: str, side: str, player: int | None) -> None:
        self.announce(PointTaken(point, side))
        self.happenings.append(PointWon(time, point, side, player))
        if player is not None:
            self.tallies[player].points_taken += 1


def winner_of(scores: Mapping[str, int]) -> str | None:
    """A shared first place is a draw."""
    leaders = [side for side, points in scores.items() if points == max(scores.values())]
    return leaders[0] if len(leaders) == 1 else None
