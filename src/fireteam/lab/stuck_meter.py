"""Measure the time that bots are stuck, from their percepts and apart from their own stuck handling."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from fireteam.game.percept import Percept
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Motion

# A bot under a move order is stuck if it stays within so many body widths for so many seconds:
_PINNED = (1.0, 1.0)
_PENNED = (4.0, 5.0)  # however it hops about
_PAUSE = 0.5  # seconds without a move order that do not end a spell


@dataclass(slots=True)
class _Spell:
    place: Vec
    since: float


class StuckMeter:
    def __init__(self, body_width: float) -> None:
        self._scales = [(widths * body_width, seconds) for widths, seconds in (_PINNED, _PENNED)]
        self._spells: dict[int, list[_Spell]] = {}  # one for each scale
        self._tried_at: dict[int, float] = defaultdict(lambda: -math.inf)
        self._counted_until: dict[int, float] = defaultdict(float)
        self.seconds: dict[int, float] = defaultdict(float)
        self.longest = 0.0  # seconds of one spell

    def observe(self, percepts: Mapping[int, Percept]) -> None:
        for id, percept in percepts.items():
            motion, position, now = percept.me.motion, percept.me.position, percept.time
            if motion is not Motion.MOVING and motion is not Motion.FAILED:
                if now - self._tried_at[id] >= _PAUSE:
                    self._spells.pop(id, None)
                continue
            self._tried_at[id] = now
            if id not in self._spells:
                self._spells[id] = [_Spell(position, now) for _ in self._scales]
            for spell, (reach, seconds) in zip(self._spells[id], self._scales):  # noqa: B905
                if math.dist(spell.place, position) > reach:
                    spell.place, spell.since = position, now
                elif now - spell.since >= seconds:
                    self.seconds[id] += now - max(spell.since, self._counted_until[id])
                    self._counted_until[id], self.longest = now, max(self.longest, now - spell.since)
