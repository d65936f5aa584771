"""Moving in a fight: strafing, and getting out of a projectile's way."""

import math
import random
from collections.abc import Sequence

from fireteam.game.percept import Percept
from fireteam.game.rules import Rules
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.physics.movement import Link, LinkKind

_STRIDE = 0.8  # seconds of running to each side
_SIDE_SECONDS = (0.5, 1.4)  # shortest and longest before changing side
_TACK = 0.4  # seconds of running forward, and as many aside, in one leg of a zigzag
_HEAD_ON = 0.7  # cosine between a route and the line of fire, above which the bot is an easy mark
_WARNING = (0.15, 0.9)  # seconds to impact: too late to dodge, and too early
_WALK = LinkKind.WALK


class Footwork:
    def __init__(self, level: Level, rules: Rules, dice: random.Random) -> None:
        self._level, self._rules, self._dice = level, rules, dice
        self._side = 1.0
        self._turn_at = 0.0
        self._place: Vec | None = None

    def strafe_to(self, percept: Percept, enemy: Vec, keep: float | None) -> Vec | None:
        """Where to run so as to cross the enemy's aim, while tending towards a distance of `keep`."""
        here, now, stride = percept.me.position, percept.time, _STRIDE * self._rules.movement.run_speed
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

    def way_out(self, percept: Percept) -> Vec | None:
        """A direction in which to dodge, if something is about to hit and there is floor to land on."""
        here, radius = percept.me.position, self._rules.movement.radius
        for projectile in percept.projectiles:
            if projectile.own or not (speed := math.hypot(*projectile.velocity)):
                continue
            offset = here - projectile.position
            seconds = offset.dot(projectile.velocity) / speed**2
            if not _WARNING[0] < seconds < _WARNING[1]:
                continue
            miss = offset + (percept.me.velocity - projectile.velocity) * seconds
            splash = self._rules.weapons[projectile.weapon].modes[projectile.secondary].splash
            if miss.length < 2 * radius + splash:
                aside = projectile.velocity.sideways().unit()
                aside = aside if miss.dot(aside) >= 0 else -aside
                return next((way for way in (aside, -aside) if self.can_dodge(here, way)), None)
        return None

    def can_dodge(self, here: Vec, direction: Vec) -> bool:
        """Where the level has no geometry the answer is no: a blind dodge can end in a pit."""
        body = self._rules.movement
        landing = here + direction.flat().unit() * (body.dodge_distance + 2 * body.radius)
        return bool(body.dodge_speed and self._level.can_walk(here, landing))


def zigzag(
    level: Level, here: Vec, links: Sequence[Link], threat: Vec, speed: float
) -> tuple[Vec, int] | None:
    """A point aside from a route, and the link whose end leads on from it. `speed`'s sign is the side."""
    stride = _TACK * abs(speed)
    for index, link in enumerate(links):
        if link.kind is not _WALK:
            break
        if math.dist(here, end := link.end) > 2 * stride:
            (x, y), (threat_x, threat_y) = _heading(here, end), _heading(here, threat)
            if abs(x * threat_x + y * threat_y) < _HEAD_ON:
                return None  # the route crosses the line of fire as it is
            swerve = _TACK * speed
            aside = Vec(here[0] + x * stride - y * swerve, here[1] + y * stride + x * swerve, here[2])
            return (aside, index) if level.can_walk(here, aside) and level.can_walk(aside, end) else None
    return None


def _heading(start: Vec, end: Vec) -> tuple[float, float]:
    """Of length 1 on the flat, or 0."""
    x, y = end[0] - start[0], end[1] - start[1]
    factor = 1.0 / (math.hypot(x, y) or 1.0)
    return x * factor, y * factor
