"""What a bot knows, as numbers from -1 to 1, in the order of `OBSERVATION`."""

import math
from typing import Any

from fireteam.bots.kernels.state import RECENT, MindRecord
from fireteam.bots.kernels.tables import owned
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import array_at, record_at
from fireteam.game.flat.records import DAMAGED, DROPPED, HIT, SPAWNED, TAKEN, PerceptRecord
from fireteam.geometry.trace import trace
from fireteam.geometry.triples import clamp, dot, length, load, sub, unit
from fireteam.geometry.vec import Triple
from fireteam.levels.terrain import solid_of
from fireteam.physics.state import NOTHING
from fireteam.rl.kernels.actions import write_mask
from fireteam.rl.kernels.focus import KINDS, Learner, count_points, point_at, update_focus
from fireteam.rl.layout import CATEGORIES, ENEMIES, OBSERVATION, POINTS, TEAMMATES

_HALF_NEAR = 2.0  # seconds of running at which `near` is a half
HALF_LEAD = 3.0  # points at which `lead` is a half
_BLUE = 1

# Where each part begins.
_HOLDS, _SPEED, _PLACE, _DEALT, _SIDE = map(
    OBSERVATION.index, ("holds_instant", "speed_ahead", "x", "dealt", "blue")
)
_DESTINATION, _ENEMY, _TEAMMATE, _PROJECTILE, _ITEM, _BASE, _OPEN_POINT, _POINT = (
    OBSERVATION.index(f"{name}.near")
    for name in (
        "destination",
        "enemy1",
        "teammate1",
        "projectile",
        "health_item",
        "our_base",
        "open_point",
        "point1",
    )
)
_CATEGORIES, _RAY = len(CATEGORIES), len(OBSERVATION)

_Out = Any  # an array of float32
# A position, the cosine and sine of a heading, and where `near` is a half.
_Eye = tuple[Triple, float, float, float]


@kernel
def observe(learners: list[Learner]) -> None:
    """Write each one's observation and mask. The dead see nothing, and can only carry on."""
    for learner in learners:
        mind = record_at(learner.mind)
        out: _Out = array_at(learner.observation)
        percept = record_at(mind.percept)
        for index in range(len(out)):
            out[index] = 0.0
        if percept.alive:
            update_focus(learner, mind)
            yaw, half = percept.me.look.yaw, _HALF_NEAR * record_at(mind.tables).body.run_speed
            eye = load(percept.me.look.position), math.cos(yaw), math.sin(yaw), half
            _write_self(out, learner, mind, eye)
            _write_players(out, learner, mind, eye)
            _write_things(out, learner, mind, eye)
            _write_rays(out, learner, mind, eye)
        write_mask(learner, mind)


@routine
def _bearing(out: _Out, at: int, eye: _Eye, place: Triple) -> None:
    """Four numbers: near, ahead, left and up."""
    (east, north, up), cos, sin, half = sub(place, eye[0]), eye[1], eye[2], eye[3]
    distance = max(length((east, north, up)), 1e-9)
    out[at], out[at + 3] = half / (half + distance), up / distance
    out[at + 1], out[at + 2] = (east * cos + north * sin) / distance, (north * cos - east * sin) / distance


@routine
def _within_one(value: float) -> float:
    return clamp(value, -1.0, 1.0)


@routine
def _write_self(out: _Out, learner: Learner, mind: MindRecord, eye: _Eye) -> None:
    tables, percept, cos, sin = record_at(mind.tables), record_at(mind.percept), eye[1], eye[2]
    me, look = percept.me, percept.me.look
    out[0], out[1], out[2] = (
        1.0,
        _within_one(me.health / tables.max_health),
        _within_one(me.armor / tables.max_armor),
    )
    out[3] = me.adrenaline / tables.max_adrenaline if tables.max_adrenaline else 0.0
    out[4], out[5], out[6] = me.combo != NOTHING, me.powerup_seconds > 0.0, look.has_flag
    out[7], out[8], weapons, count = me.on_ground, look.firing, owned(me), 0
    for weapon in range(tables.weapon_count):
        count += weapons >> weapon & 1
    out[9], out[10] = count / tables.weapon_count, 1.0
    if 0 <= look.weapon < tables.weapon_count:
        held = tables.weapons[look.weapon]
        if held.cost[0]:
            out[10] = _within_one(me.ammo[held.ammo[0]] / tables.max_ammo[held.ammo[0]])
        for index, kind in enumerate(KINDS):
            out[_HOLDS + index] = held.kind == kind
    east, north, _ = load(look.velocity)
    out[_SPEED] = _within_one((east * cos + north * sin) / (2 * tables.body.run_speed))
    out[_SPEED + 1] = _within_one((north * cos - east * sin) / (2 * tables.body.run_speed))
    for axis in range(3):
        out[_PLACE + axis] = _within_one((look.position[axis] - learner.centre[axis]) / learner.reach[axis])
    out[_PLACE + 3], out[_PLACE + 4] = cos, sin
    dealt, hurt, east, north = _hits(percept)
    out[_DEALT], out[_DEALT + 1] = (
        _within_one(dealt / tables.start_health),
        _within_one(hurt / tables.start_health),
    )
    out[_DEALT + 2], out[_DEALT + 3] = (
        _within_one(east * cos + north * sin),
        _within_one(north * cos - east * sin),
    )
    lead = _lead(percept)
    out[_SIDE], out[_SIDE + 1] = mind.side == _BLUE, learner.rank
    out[_SIDE + 2], out[_SIDE + 3] = (
        _within_one(1.0 - percept.time / learner.seconds),
        lead / (abs(lead) + HALF_LEAD),
    )
    if mind.navigator.has_target:
        _bearing(out, _DESTINATION, eye, load(mind.navigator.target))


@routine
def _hits(percept: PerceptRecord) -> tuple[float, float, float, float]:
    """The damage dealt and taken since the last tick, and where the last hit came from."""
    dealt = hurt = east = north = 0.0
    for index in range(percept.event_count):
        event = percept.events[index]
        if event.kind == HIT:
            dealt += event.what
        elif event.kind == DAMAGED:
            hurt += event.what
            east, north = (event.direction[0], event.direction[1]) if event.mark else (east, north)
        elif event.kind == SPAWNED:  # what came before was another life's
            dealt = hurt = east = north = 0.0
    return dealt, hurt, east, north


@routine
def _lead(percept: PerceptRecord) -> float:
    ours, best = 0.0, -math.inf
    for index in range(percept.score_count):
        row = percept.scores[index]
        if row.side == percept.me.look.side:
            ours = row.score
        else:
            best = max(best, row.score)
    return ours - best


@routine
def _write_players(out: _Out, learner: Learner, mind: MindRecord, eye: _Eye) -> None:
    for index in range(ENEMIES):
        if learner.enemies[index] != NOTHING:
            enemy, at = mind.contacts[learner.enemies[index]], _ENEMY + 9 * index
            _bearing(out, at, eye, load(enemy.look.position))
            out[at + 4], out[at + 5] = (
                enemy.visible,
                1.0 - (record_at(mind.percept).time - enemy.known_at) / RECENT,
            )
            out[at + 6], out[at + 7] = enemy.look.has_flag, enemy.visible and enemy.look.firing
            if enemy.visible:
                facing = math.cos(enemy.look.yaw), math.sin(enemy.look.yaw), 0.0
                out[at + 8] = dot(unit(sub(eye[0], load(enemy.look.position))), facing)
    for index in range(TEAMMATES):
        if learner.teammates[index] != NOTHING:
            look, at = mind.contacts[learner.teammates[index]].look, _TEAMMATE + 5 * index
            _bearing(out, at, eye, load(look.position))
            out[at + 4] = look.has_flag


@routine
def _write_things(out: _Out, learner: Learner, mind: MindRecord, eye: _Eye) -> None:
    if learner.projectile != NOTHING:
        shot = record_at(mind.percept).projectiles[learner.projectile]
        _bearing(out, _PROJECTILE, eye, load(shot.position))
        out[_PROJECTILE + 4] = dot(unit(load(shot.velocity)), unit(sub(eye[0], load(shot.position))))
    for index in range(_CATEGORIES):
        if learner.items[index].type != NOTHING:
            _bearing(out, _ITEM + 4 * index, eye, load(learner.items[index].position))
    for whose in range(mind.flag_count):  # ours, then theirs
        flag, at = mind.flags[(mind.side + whose) & 1], _BASE + 10 * whose
        _bearing(out, at, eye, load(flag.base))
        if flag.located:
            _bearing(out, at + 4, eye, load(flag.position))
        out[at + 8], out[at + 9] = flag.state == TAKEN, flag.state == DROPPED
    if learner.open_point != NOTHING:
        _bearing(out, _OPEN_POINT, eye, load(point_at(learner, mind, learner.open_point).position))
    out[_OPEN_POINT + 4] = mind.point_count > 0 and mind.points[0].resting
    for index in range(min(count_points(learner, mind), POINTS)):
        point, at = point_at(learner, mind, index), _POINT + 6 * index
        if point.located:
            _bearing(out, at, eye, load(point.position))
        out[at + 4], out[at + 5] = point.owner == mind.side, point.owner not in (mind.side, NOTHING)


@routine
def _write_rays(out: _Out, learner: Learner, mind: MindRecord, eye: _Eye) -> None:
    """From 1 for a wall at the bot's middle to 0 for none within reach, or in a level with no geometry."""
    ground, (x, y, z), reach = record_at(record_at(mind.tables).ground), eye[0], 2 * eye[3]
    for index in range(learner.rays if ground.has_terrain else 0):
        heading = record_at(mind.percept).me.look.yaw + index * 2 * math.pi / learner.rays
        end = x + reach * math.cos(heading), y + reach * math.sin(heading), z
        out[_RAY + index] = 1.0 - trace(solid_of(record_at(ground.terrain)), eye[0], end, 0.0, 0.0)[0]
