"""Where a shot goes: UT2004's model of a bot's aim. Its numbers are in docs/reference/arena.md."""

import math

from fireteam.common.kernel import routine
from fireteam.geometry.solid import Solid
from fireteam.geometry.trace import is_clear
from fireteam.geometry.triples import (
    ZERO,
    along,
    clamp,
    dot,
    flat_length,
    from_angles,
    length,
    load,
    raised,
    sub,
    to_angles,
    unit,
    wrap,
)
from fireteam.geometry.vec import Triple
from fireteam.physics.state import NOTHING
from fireteam.worlds.arena.kernels.dice import either_way, uniform
from fireteam.worlds.arena.kernels.state import INSTANT, MELEE, PROJECTILE, Arena, FireModeRecord

HEAD_HEIGHT = 0.9  # body half-heights above the centre
HEAD_RADIUS = 9.0  # units

_LEADING_SKILL = 4  # from which a bot leads its target and aims at feet
_CUT_ABOVE = 0.0671  # radians; a larger error is cut so that the shot passes within:
_WIDEST_INSTANT, _WIDEST_PROJECTILE = 125.0, 345.0  # units
_MELEE_ALARM = 1000.0  # units within which a melee attacker concentrates the mind
_STILL = 1.0  # units per second


@routine
def eye(arena: Arena, player: int) -> Triple:
    return raised(load(arena.scene.bodies[player].position), arena.scene.rules.eye_height)


@routine
def error_bound(arena: Arena, shooter: int, mode: FireModeRecord, target: int, point: Triple) -> float:
    """The largest yaw error of this shot, in radians. `target` is a player, or NOTHING for a mere point."""
    fighter, body = arena.fighters[shooter], arena.scene.bodies[shooter]
    life, skill, here = fighter.life, fighter.skill, load(body.position)
    velocity = load(arena.scene.bodies[target].velocity) if target != NOTHING else ZERO
    soon = sub(along(point, velocity, 1.2), along(here, load(body.velocity), 1.0))
    error = mode.aim_error * min(5.0, 12.0 - 11.0 * dot(unit(sub(point, here)), unit(soon)))
    airborne, charged_at = not body.on_ground, False
    if target != NOTHING:
        other = arena.fighters[target].life
        airborne |= not arena.scene.bodies[target].on_ground
        charged_at = (
            arena.fire_modes[2 * other.weapon].kind == MELEE and length(sub(point, here)) < _MELEE_ALARM
        )
        error *= other.aim_error_against
        if skill > 5 and dot(unit(velocity), unit(load(other.old_velocity))) > 0.95:
            error *= 0.8
        if arena.time - life.quarry_found_at < 4.0 - 0.5 * skill:
            error *= 2.25 if mode.kind == INSTANT else 1.5
    error *= 0.5 if charged_at else 3.3 - 0.38 * (skill + 0.5 * uniform(arena))
    if length(velocity) < _STILL:
        error *= 0.2 + 0.1 * (7 - skill)
    if length(load(body.velocity)) < _STILL:
        settled = arena.time - life.moved_at + 0.4
        if mode.head_factor > 1.0:
            error *= clamp((1.5 - 0.08 * skill - 0.8 * uniform(arena)) / settled, 0.3, 1.0)
        else:
            error *= clamp((2.0 - 0.08 * skill - uniform(arena)) / settled, 0.7, 1.0)
        error *= 0.75 if skill > 4 else 1.0
    if arena.time - life.hurt_at < 0.2 and (skill < 6 or uniform(arena) < 0.5):
        error *= 1.3
    return error * (1.6 - 0.04 * skill if airborne else 1.0)


@routine
def yaw_error(arena: Arena, shooter: int, mode: FireModeRecord, target: int, point: Triple) -> float:
    error = either_way(arena, error_bound(arena, shooter, mode, target, point))
    if abs(error) > _CUT_ABOVE:
        widest = _WIDEST_INSTANT if mode.kind == INSTANT else _WIDEST_PROJECTILE
        most = math.atan2(widest, length(sub(point, eye(arena, shooter))))
        error = clamp(error, -most, most)
    if mode.beam_slide == 0.0:
        return error
    life, slide = arena.fighters[shooter].life, mode.beam_slide * mode.refire  # a beam sweeps; it cannot jump
    if abs(life.beam_goal - life.beam_error) <= slide:
        life.beam_error, life.beam_goal = life.beam_goal, error
    else:
        life.beam_error += math.copysign(slide, life.beam_goal - life.beam_error)
    return life.beam_error


@routine
def aim_point(solid: Solid, arena: Arena, shooter: int, mode: FireModeRecord, target: int) -> Triple:
    """The spot on a player, or ahead of it, to aim for."""
    skill, start = arena.fighters[shooter].skill, eye(arena, shooter)
    body, half_height = arena.scene.bodies[target], arena.scene.rules.half_height
    centre = point = load(body.position)
    if mode.kind == PROJECTILE and skill >= _LEADING_SKILL:
        seconds = length(sub(centre, start)) / mode.speed * min(1.0, 0.7 + 0.6 * uniform(arena))
        velocity = body.velocity[0], body.velocity[1], min(body.velocity[2], 0.0)
        point = along(centre, velocity, seconds)
        if not is_clear(solid, centre, point) or not is_clear(solid, start, point):
            point = centre if uniform(arena) < 0.3 else along(centre, velocity, seconds / 2)
        if mode.splash > 0.0 and centre[2] <= start[2] and skill > 6.5 * uniform(arena) - 0.5:
            feet = raised(point, -half_height)
            if body.on_ground and is_clear(solid, start, raised(feet, 2.0)):
                return feet
    standing = length(load(arena.scene.bodies[shooter].velocity)) < _STILL
    for_the_head = mode.head_factor > 1.0 and standing and uniform(arena) < (skill - 5) / 6
    return (
        raised(point, HEAD_HEIGHT * half_height)
        if for_the_head or not is_clear(solid, start, point)
        else point
    )


@routine
def shot_direction(
    arena: Arena, shooter: int, mode: FireModeRecord, point: Triple, speed: float, error: float
) -> Triple:
    offset = sub(point, eye(arena, shooter))
    yaw, pitch = to_angles(offset)
    if mode.falls:  # the lower of the two arcs that get there, or the longest throw
        gravity, reach = arena.scene.rules.gravity, flat_length(offset)
        slack = speed**4 - gravity * (gravity * reach * reach + 2 * offset[2] * speed * speed)
        pitch = math.atan2(speed * speed - math.sqrt(slack), gravity * reach) if slack > 0.0 else math.pi / 4
    facing = arena.fighters[shooter].life.yaw
    return from_angles(facing + clamp(wrap(yaw + error - facing), -math.pi / 4, math.pi / 4), pitch)
