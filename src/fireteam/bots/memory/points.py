"""What a bot believes about the points of Domination."""

import math
from collections.abc import Callable, Iterable
from functools import partial

from fireteam.bots.kernels.state import MindRecord, PointBeliefRecord
from fireteam.bots.memory.located import Located
from fireteam.common.records import Rows, bytes_of
from fireteam.game.flat.names import Names
from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Vec

_POINTS = Rows(MindRecord, "points", PointBeliefRecord)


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

    __slots__ = ("_between", "_route_length", "_side")

    def __init__(
        self,
        points: Iterable[PointBelief],
        side: str,
        route_length: Callable[[Vec], float],
        between: Callable[[Vec, Vec], float],
    ) -> None:
        self += points
        self._side, self._route_length, self._between = side, route_length, between

    def where(self, test: Callable[[PointBelief], object]) -> "Points":
        """The points for which `test` is true."""
        return Points(filter(test, self), self._side, self._route_length, self._between)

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

    def within(self, distance: float, of: Located | None = None) -> "Points":
        """The known points no further than this along a route from the bot, or from the place `of`."""
        measure = self._measure_from(of)
        return self.where(lambda point: point.position is not None and measure(point.position) <= distance)

    def nearest(self, to: Located | None = None) -> PointBelief | None:
        """The known point that is nearest along a route from the bot, or from the place `to`; or None."""
        best, least, measure = None, math.inf, self._measure_from(to)
        for point in self:
            if point.position is not None and (length := measure(point.position)) < least:
                best, least = point, length
        return best

    def _measure_from(self, place: Located | None) -> Callable[[Vec], float]:
        return self._route_length if place is None else partial(self._between, as_point(place))


class PointMemory:
    def __init__(self, mind: MindRecord, names: Names) -> None:
        self.beliefs: dict[str, PointBelief] = {}
        self._mind, self._names, self._memory, self._rows = mind, names, bytes_of(mind), list[object]()

    def refresh(self) -> None:
        """Bring the beliefs up to date with the bot's record."""
        names, rows = self._names, list(_POINTS.of(self._memory, self._mind.point_count))
        if rows == self._rows:
            return
        self._rows = list(rows)
        for name, (owner, since, visible, resting, located, *place) in zip(names.points, rows, strict=False):
            belief = self.beliefs.get(name) or self.beliefs.setdefault(name, PointBelief(name))
            belief.owner, belief.position = names.sides.word(owner), Vec(*place) if located else None
            belief.since, belief.visible, belief.resting = since, visible, resting
