"""What a bot believes about the points of Domination."""

import math
from collections.abc import Callable, Iterable

from fireteam.game.percept import Percept
from fireteam.geometry.vec import Vec


class PointBelief:
    """What a bot believes about a point of Domination. The same object is used all through a match."""

    __slots__ = ("name", "owner", "position", "resting", "since", "visible")

    def __init__(self, name: str) -> None:
        self.name = name
        self.owner: str | None = None  # a side
        self.since = 0.0  # game time at which the bot learnt of this owner
        self.position: Vec | None = None  # None until it is found
        self.visible = False
        self.resting = False  # out of play after a score, in Double Domination

    def __repr__(self) -> str:
        return f"<{self.name} of {self.owner or 'nobody'} at {self.position or 'an unknown place'}>"


class Points(list[PointBelief]):
    """A list of points that answers questions about them."""

    __slots__ = ("_route_length", "_side")

    def __init__(
        self, points: Iterable[PointBelief], side: str, route_length: Callable[[Vec], float]
    ) -> None:
        self += points
        self._side, self._route_length = side, route_length

    def where(self, test: Callable[[PointBelief], object]) -> "Points":
        """The points for which `test` is true."""
        return Points(filter(test, self), self._side, self._route_length)

    @property
    def known(self) -> "Points":
        """Those whose place is known."""
        return self.where(lambda point: point.position is not None)

    @property
    def ours(self) -> "Points":
        return self.where(lambda point: point.owner == self._side)

    @property
    def not_ours(self) -> "Points":
        return self.where(lambda point: point.owner != self._side)

    def nearest(self) -> PointBelief | None:
        """The nearest known point along a route, or None."""
        best, least = None, math.inf
        for point in self:
            if point.position is not None and (length := self._route_length(point.position)) < least:
                best, least = point, length
        return best


def observe_points(beliefs: dict[str, PointBelief], percept: Percept) -> list[PointBelief]:
    """Bring the beliefs up to date, and give those whose place the bot has just found."""
    found = []
    for name, point in percept.points.items():
        belief = beliefs.get(name) or beliefs.setdefault(name, PointBelief(name))
        if point.owner != belief.owner:
            belief.owner, belief.since = point.owner, percept.time
        belief.visible, belief.resting = point.visible, point.resting
        if belief.position is None and point.position is not None:
            belief.position = point.position
            found.append(belief)
    return found
