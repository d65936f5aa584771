"""The rules of UT2004's Double Domination: hold both points through a countdown."""

from collections.abc import Mapping

from fireteam.game.modes.double_domination import Countdown
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.adrenaline import reward
from fireteam.worlds.arena.domination import ControlPoint, Domination
from fireteam.worlds.arena.state import Match, Player


class DoubleDomination(Domination):
    def __init__(self, match: Match, places: Mapping[str, Vec]) -> None:
        super().__init__(match, places)
        self._countdown = Countdown(match.rules)
        self._takers: dict[str, Player] = {}  # by point

    def update(self) -> None:
        match = self.match
        if side := self._countdown.update(match.now, [point.owner for point in self.points.values()]):
            match.score(side, 1)
            for taker in self._takers.values():
                reward(match, taker, "capture")
            self._takers.clear()
        if self._countdown.is_resting(match.now) != self.resting:
            self.resting = not self.resting
            for point in self.points.values():
                self.hand_to(point, None)

    def touch(self, player: Player, point: ControlPoint) -> None:
        self.update()
        if not self.resting and point.owner != player.seat.side:
            super().touch(player, point)
            self._takers[point.name] = player
            self.update()
