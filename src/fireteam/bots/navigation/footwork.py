"""Strafing in a fight."""

import random

from fireteam.game.rules import Rules
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level

_STRIDE = 0.8  # seconds of running to each side
_SIDE_SECONDS = (0.5, 1.4)  # shortest and longest before changing side


class Footwork:
    def __init__(self, level: Level, rules: Rules, dice: random.Random) -> None:
        self._level, self._rules, self._dice = level, rules, dice
        self._side = 1.0
        self._turn_at = 0.0
        self._place: Vec | None = None

    def strafe_to(self, here: Vec, now: float, enemy: Vec, keep: float | None) -> Vec | None:
        """Where to run so as to cross the enemy's aim, while tending towards a distance of `keep`."""
        stride = _STRIDE * self._rules.movement.run_speed
        if now >= self._turn_at:
            self._side, self._turn_at = -self._side, now + self._dice.uniform(*_SIDE_SECONDS)
        elif self._place and stride / 3 < here.distance(self._place) <= stride:
            return self._place
        towards = (enemy - here).flat().unit()
        closing = 0.0 if keep is None else max(-1.0, min(1.0, (here.distance(enemy) - keep) / stride))
        for side, length in (
            (self._side, stride),
            (-self._side, stride),
            (self._side, stride / 2),
            (-self._side, stride / 2),
        ):
            place = here + (towards.sideways() * side + towards * closing).unit() * length
            walkable = self._level.can_walk(here, place)
            if walkable is None:  # no geometry: nodes are the only ground that is known
                place = self._level.graph.nodes[self._level.anchor(place).node]
            if walkable is not False:
                self._side, self._place = side, place
                return place
        return None
