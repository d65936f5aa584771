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
_MOVING, _FAILED = Motion.MOVING, Motion.FAILED


@dataclass(slots=True)
class _Spell:
    reach: float
    seconds: float
    place: Vec
    since: float


class StuckMeter:
    def __init__(self, body_width: float) -> None:
        self._scales = [(widths * body_width, seconds) for widths, seconds in (_PINNED, _PENNED)]
        self._spells: dict[int, list[_Spell]] = {}  # one for each scale
        self._tried_at: dict[int, float] = {}
        self._counted_until: dict[int, float] = defaultdict(float)
        self.seconds: dict[int, float] = defaultdict(float)
        self.longest = 0.0  # seconds of one spell

    def observe(self, percepts: Mapping[int, Percept]) -> None:
        spells, tried_at = self._spells, self._tried_at
        for id, percept in percepts.items():
            me, now = percept.me, percept.time
            if me.motion is not _MOVING and me.motion is not _FAILED:
                if id in spells and now - tried_at[id] >= _PAUSE:
                    del spells[id]
                continue
            tried_at[id], position = now, me.position
            if id not in spells:
                spells[id] = self._begin(position, now)
            for spell in spells[id]:
                if math.dist(spell.place, position) > spell.reach:
                    spell.place, spell.since = position, now
                elif now - spell.since >= spell.seconds:
                    self.seconds[id] += now - max(spell.since, self._counted_until[id])
                    self._counted_until[id], self.longest = now, max(self.longest, now - spell.since)

    def _begin(self, position: Vec, now: float) -> list[_Spell]:
        return [_Spell(reach, seconds, position, now) for reach, seconds in self._scales]
