"""The rules of UT99's Domination. In other modes there are no points, and it does nothing."""

from collections.abc import Mapping
from dataclasses import dataclass

from fireteam.game.events import PointTaken
from fireteam.game.overview import PointWon
from fireteam.game.percept import Point
from fireteam.game.settings import SIDES
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.state import Match, Player


@dataclass(slots=True)
class ControlPoint:
    name: str
    position: Vec
    owner: str | None = None
    pays_from: float = 0.0  # game time


class Domination:
    resting = False  # whether the points are out of play

    def __init__(self, match: Match, places: Mapping[str, Vec]) -> None:
        self.match = match
        self.points = {name: ControlPoint(name, position) for name, position in places.items()}
        self.by_pickup = dict(enumerate(self.points.values(), len(match.level.spots) + len(SIDES)))
        self.unseen: dict[str, Point] = {}  # as told to a player who has none of them in view
        self._paid_until = 0  # a whole second of the game clock
        self._seconds_held = dict.fromkeys(SIDES, 0)  # summed over the points
        for index, point in self.by_pickup.items():
            pickup, detail = match.arena.pickups[index], match.detail
            pickup.active = pickup.is_flag = True
            pickup.radius, pickup.half_height = detail.point_radius, detail.point_half_height
            pickup.position[:] = point.position
            self.hand_to(point, None)

    def update(self) -> None:
        """Pay for each whole second of the clock that has passed."""
        match = self.match
        while self.points and self._paid_until + 1 <= match.arena.time + 1e-6:
            self._paid_until += 1
            self._pay(self._paid_until)

    def touch(self, player: Player, point: ControlPoint) -> None:
        if point.owner != player.seat.side:
            self.update()
            self.hand_to(point, player.seat.side)
            self.match.announce(PointTaken(point.name, player.seat.side))
            self.match.happenings.append(
                PointWon(self.match.now, point.name, player.seat.side, player.seat.id)
            )
            player.tally.points_taken += 1

    def hand_to(self, point: ControlPoint, side: str | None) -> None:
        match = self.match
        point.owner, point.pays_from = side, match.arena.time + match.rules.point_delay
        told = Point(point.name, side, match.level.points.get(point.name), False, self.resting)
        self.unseen = self.unseen | {point.name: told}  # a new one, as percepts keep the old

    def _pay(self, second: int) -> None:
        match, limit = self.match, self.match.settings.score_limit
        owners = [point.owner for point in self.points.values()]
        # Should both sides be due to reach the limit, the one that holds more gets there first, and wins.
        for side in sorted(SIDES, key=owners.count, reverse=True):
            self._seconds_held[side] += sum(
                point.owner == side and point.pays_from <= second + 1e-6 for point in self.points.values()
            )
            before, score = match.scores[side], int(self._seconds_held[side] * match.rules.point_rate + 1e-6)
            match.score(side, score - before)
            if before < limit <= score and owners.count("red") != owners.count("blue"):
                return
