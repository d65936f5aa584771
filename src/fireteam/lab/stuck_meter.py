"""Measure the time that bots are stuck, from their percepts and apart from their own stuck handling."""

import math
from collections import Counter
from collections.abc import Mapping

from fireteam.game.percept import Percept
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Motion

_SECONDS = 1.0  # under a move order, without getting a body's width further, that count as stuck
_TRYING = (Motion.MOVING, Motion.FAILED)


class StuckMeter:
    def __init__(self, body_width: float) -> None:
        self._width = body_width
        self._spells: dict[
            int, tuple[Vec, float, float]
        ] = {}  # where and when it began, and counted until when
        self.seconds: dict[int, float] = Counter()  # type: ignore[assignment]
        self.longest = 0.0  # seconds of one spell

    def observe(self, percepts: Mapping[int, Percept]) -> None:
        before, self._spells = self._spells, {}
        for id, percept in percepts.items():
            me, now = percept.me, percept.time
            if me.motion not in _TRYING:
                continue
            spell = before.get(id)
            if spell is None or math.dist(spell[0], me.position) > self._width:
                spell = (me.position, now, now)
            elif now - spell[1] >= _SECONDS:
                self.seconds[id] += now - spell[2]
                self.longest = max(self.longest, now - spell[1])
                spell = (spell[0], spell[1], now)
            self._spells[id] = spell
