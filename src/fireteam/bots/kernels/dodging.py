"""Dodge, where there is floor to land on."""

from fireteam.bots.kernels.course import heading
from fireteam.bots.kernels.navigation import is_walking
from fireteam.bots.kernels.orders import add_once
from fireteam.bots.kernels.state import MindRecord
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import record_at
from fireteam.game.flat.records import DODGE
from fireteam.geometry.triples import ZERO, along, dot, length, load, scale, sub
from fireteam.geometry.vec import Triple
from fireteam.levels.ground import YES, can_walk
from fireteam.physics.state import NOTHING

ASK, BLINDLY, TOWARDS, AHEAD, EVADE = range(5)  # ways to call `try_dodge`
_WARNING = (0.15, 0.9)  # seconds to impact: too late to dodge, and too early


@kernel
def try_dodge(minds: list[MindRecord], way: int, point: Triple, double: bool) -> bool:
    """`point` is a direction to dodge BLINDLY, or a place to dodge TOWARDS. ASK tells if one is ready."""
    mind = minds[0]
    if way == BLINDLY:
        return _dodge(mind, point, double)
    if way == ASK or not can_dodge(mind):
        return can_dodge(mind)
    if way == EVADE:
        return evade(mind)
    navigator, tables = mind.navigator, record_at(mind.tables)
    if way == AHEAD:  # if the link under way is long enough, and not uphill
        here, point = (
            load(record_at(mind.percept).me.look.position),
            load(navigator.course.legs[max(navigator.link, 0)].end),
        )
        is_long = navigator.link != NOTHING and length(sub(point, here)) >= tables.dodge_distance
        if not (is_long and point[2] < here[2] + tables.body.radius / 2):
            return False
    return dodge_towards(mind, point)


@routine
def can_dodge(mind: MindRecord) -> bool:
    body, percept = record_at(mind.tables).body, record_at(mind.percept)
    is_rested = percept.time - mind.navigator.dodged_at >= body.dodge_interval
    return body.dodge_speed > 0.0 and is_rested and is_walking(mind.navigator, percept.me)


@routine
def dodge_towards(mind: MindRecord, place: Triple) -> bool:
    direction = sub(place, load(record_at(mind.percept).me.look.position))
    return _can_land(mind, direction) and _dodge(mind, direction, False)


@routine
def evade(mind: MindRecord) -> bool:
    """Dodge the first projectile that is about to hit."""
    percept, tables = record_at(mind.percept), record_at(mind.tables)
    for index in range(percept.projectile_count):
        projectile = percept.projectiles[index]
        velocity, offset = (
            load(projectile.velocity),
            sub(load(percept.me.look.position), load(projectile.position)),
        )
        seconds = dot(offset, velocity) / dot(velocity, velocity)
        if projectile.own or not _WARNING[0] < seconds < _WARNING[1]:
            continue
        miss = along(offset, sub(load(percept.me.look.velocity), velocity), seconds)
        if (
            length(miss)
            < 2 * tables.body.radius + tables.weapons[projectile.weapon].splash[int(projectile.secondary)]
        ):
            x, y = heading(ZERO, (-velocity[1], velocity[0], 0.0))
            aside = (x, y, 0.0) if miss[0] * x + miss[1] * y >= 0.0 else (-x, -y, 0.0)
            for way in (aside, scale(aside, -1.0)):
                if _can_land(mind, way):
                    return _dodge(mind, way, False)
            break
    return False


@routine
def _can_land(mind: MindRecord, direction: Triple) -> bool:
    """Where that is unknown the answer is no: a blind dodge can end in a pit."""
    tables, here = record_at(mind.tables), load(record_at(mind.percept).me.look.position)
    x, y = heading(ZERO, direction)
    landing = along(here, (x, y, 0.0), tables.dodge_distance + 2 * tables.body.radius)
    return can_walk(record_at(tables.ground), here, landing) == YES


@routine
def _dodge(mind: MindRecord, direction: Triple, double: bool) -> bool:
    add_once(mind, DODGE, NOTHING, double, direction)
    mind.navigator.dodged_at = mind.navigator.shaken_at = record_at(mind.percept).time
    return True
