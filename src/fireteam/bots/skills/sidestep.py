"""Run out of the way of projectiles, which is all that a body with no dodge can do."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fireteam.bots.bot import Bot
from fireteam.geometry.vec import Vec

_HORIZON = 1.0  # seconds to impact, beyond which a projectile can wait
_LAG = 0.1  # seconds that a change of course takes
_STRIDE = 0.5  # seconds of running for which there must be floor
_WIDTH = 2.2  # body radii within which a projectile counts as a hit: its course and ours are both unsure
_HASTE = 8.0  # points of harm that it is worth to keep going the same way
_TURNS = [math.radians(side * angle) for angle in (35, 70, 105, 145) for side in (1, -1)]


class _Threat(NamedTuple):
    offset: Vec  # from the bot
    velocity: Vec
    damage: float
    reach: float  # within which it does harm


def sidestep(bot: Bot) -> bool:
    """Run out of the way of the projectiles in view, for this tick. False if no other course is safer."""
    navigator, here, speed = bot._mind.navigator, bot.position, bot._mind.tables.speed
    if not (threats := _threats(bot)) or not navigator.is_walking:
        return False
    link, present = navigator.link, bot.me.velocity
    course = (link.end - here).flat().unit() if link else Vec(0.0, 0.0, 0.0)
    if not (least := _harm(threats, present, course * speed)):
        return False
    ahead = math.atan2(course.y, course.x) if link else bot.me.yaw
    options = []
    for turn in _TURNS:
        way = Vec(math.cos(ahead + turn), math.sin(ahead + turn), 0.0)
        delay = _HASTE * (1.0 - math.cos(turn)) if link else 0.0
        options.append((_harm(threats, present, way * speed) + delay, way))
    for harm, way in sorted(options):
        if harm >= least:
            break
        if bot.level.can_walk(here, aside := here + way * (_STRIDE * speed)):
            navigator.swerve(aside)
            return True
    return False


def _threats(bot: Bot) -> list[_Threat]:
    rules, here, found = bot.rules, bot.position, []
    for each in bot._mind.now.reader.projectiles():
        offset = each.position - here
        if not each.own and 0.0 < -offset.dot(each.velocity) < _HORIZON * each.velocity.dot(each.velocity):
            mode = rules.weapons[each.weapon].modes[each.secondary]
            reach = _WIDTH * rules.movement.radius + mode.splash
            found.append(_Threat(offset, each.velocity, mode.damage, reach))
    return found


def _harm(threats: Sequence[_Threat], present: Vec, velocity: Vec) -> float:
    """The damage that running at this velocity would bring, less for each miss the wider it is."""
    harm, (vx, vy, _) = 0.0, velocity
    lag_x, lag_y = (present.x - vx) * _LAG, (present.y - vy) * _LAG
    for (x, y, z), (wx, wy, wz), damage, reach in threats:
        x, y, wx, wy = x - lag_x, y - lag_y, wx - vx, wy - vy
        seconds = max(0.0, -(x * wx + y * wy + z * wz) / (wx * wx + wy * wy + wz * wz or 1.0))
        miss = math.hypot(x + wx * seconds, y + wy * seconds, (z + wz * seconds) / 2)  # a body is tall
        harm += damage * max(0.0, 1.0 - (miss / reach) ** 2)
    return harm
