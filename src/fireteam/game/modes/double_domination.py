"""UT2004's Double Domination."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from fireteam.game.modes.domination import PointMode
from fireteam.game.modes.mode import SOON, Participant
from fireteam.game.rules import Rules
from fireteam.geometry.vec import Vec

if TYPE_CHECKING:
    from fireteam.levels.level import Level


class DoubleDomination(PointMode):
    """Hold both points through a countdown."""

    title = "Double Domination"
    own_spawns = True

    @classmethod
    def points_in_play(cls, level: Level) -> Mapping[str, Vec]:
        """The two that lie furthest apart."""
        pairs = itertools.combinations(level.points.items(), 2)
        return dict(max(pairs, key=lambda pair: pair[0][1].distance(pair[1][1]), default=()))

    @classmethod
    def fault_of(cls, level: Level) -> str | None:
        return "fewer than two points" if len(level.points) < 2 else None

    def on_start(self) -> None:
        super().on_start()
        self._countdown = Countdown(self.rules)
        self._takers: dict[str, Participant] = {}  # by point

    def on_tick(self, seconds: float) -> None:
        now = self.host.now
        if side := self._countdown.update(now, self.owners):
            self.score(side, 1)
            for taker in self._takers.values():
                self.host.reward(taker, "capture")
            self._takers.clear()
        if self._countdown.is_resting(now) != self.resting:
            self.resting = not self.resting
            for name in self.host.points:
                self.hand_to(name, None)

    def on_touch(self, player: Participant, name: str) -> None:
        self.on_tick(0.0)
        if not self.resting and self.host.points[name].owner != player.side:
            self.take(name, player)
            self._takers[name] = player
            self.on_tick(0.0)


class Countdown:
    """The score, as it follows from who owns the two points when."""

    def __init__(self, rules: Rules) -> None:
        self._hold, self._rest = rules.point_hold_seconds, rules.point_rest_seconds
        self._holder: str | None = None
        self._scores_at = self._opens_at = 0.0

    def is_resting(self, time: float) -> bool:
        """Whether the points are out of play after a score."""
        return time < self._opens_at - SOON

    def update(self, time: float, owners: Collection[str | None]) -> str | None:
        """Call on each tick, and after each change of owner. Gives the side that scores now."""
        holder = next(iter(owners)) if len(set(owners)) == 1 and not self.is_resting(time) else None
        if holder != self._holder:
            self._holder, self._scores_at = holder, time + self._hold
        if holder is None or time < self._scores_at - SOON:
            return None
        self._holder, self._opens_at = None, self._scores_at + self._rest
        return holder
