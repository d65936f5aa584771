"""The server tells of no shots, so they are counted from spent ammunition, and hits matched to them."""

from collections import deque

from fireteam.game.overview import Fired
from fireteam.game.rules import Rules
from fireteam.geometry.vec import Vec

_KEPT = 64  # shots
_LONGEST_FLIGHT = 10.0  # seconds
_MOST_AT_ONCE = 40  # more in one batch is a miscount


class Shots:
    def __init__(self, rules: Rules, player: int) -> None:
        self._rules, self._player = rules, player
        self.count = self.hits = 0
        self._recent: deque[Fired] = deque(maxlen=_KEPT)
        self._answered: deque[int] = deque(maxlen=_KEPT)  # numbers of those that hurt an enemy

    def fire(
        self, weapon: str, secondary: bool, number: int, span: tuple[float, float], start: Vec
    ) -> list[Fired]:
        """So many shots, spread evenly over a span of time."""
        number, fired = min(number, _MOST_AT_ONCE), []
        for index in range(number):
            self.count += 1
            time = span[0] + (span[1] - span[0]) * (index + 0.5) / number
            fired.append(Fired(time, self._player, self.count, weapon, secondary, start, None))
        self._recent += fired
        return fired

    def blame(self, weapon: str, time: float, victim_at: Vec | None, is_foe: bool) -> Fired | None:
        """The shot that was due to arrive nearest to that time."""

        def unlikeliness(shot: Fired) -> float:
            mode = self._rules.weapons[weapon].modes[shot.secondary]
            flight = shot.start.distance(victim_at) / mode.speed if mode.speed and victim_at else 0.0
            spent = mode.kind == "instant" and shot.shot in self._answered  # a bullet hits once
            return abs(shot.time + flight - time) + (0.25 if spent else 0.0)

        candidates = (s for s in self._recent if s.weapon == weapon and time - s.time < _LONGEST_FLIGHT)
        if (shot := min(candidates, key=unlikeliness, default=None)) is None:
            return None
        if is_foe and shot.shot not in self._answered:
            self._answered.append(shot.shot)
            self.hits += 1
        return shot
