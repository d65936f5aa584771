"""The score of Double Domination, which follows from who owns the two points when."""

from collections.abc import Collection

from fireteam.game.rules import Rules

_SOON = 1e-6  # seconds; sums of steps are not exact


class Countdown:
    def __init__(self, rules: Rules) -> None:
        self._hold, self._rest = rules.point_hold_seconds, rules.point_rest_seconds
        self._holder: str | None = None
        self._scores_at = self._opens_at = 0.0

    def is_resting(self, time: float) -> bool:
        """Whether the points are out of play after a score."""
        return time < self._opens_at - _SOON

    def update(self, time: float, owners: Collection[str | None]) -> str | None:
        """Call on each tick, and after each change of owner. Gives the side that scores now."""
        holder = next(iter(owners)) if len(set(owners)) == 1 and not self.is_resting(time) else None
        if holder != self._holder:
            self._holder, self._scores_at = holder, time + self._hold
        if holder is None or time < self._scores_at - _SOON:
            return None
        self._holder, self._opens_at = None, self._scores_at + self._rest
        return holder
