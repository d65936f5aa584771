"""What one hit does, in the order in which UT2004 works it out."""

import math

from fireteam.common.kernel import routine
from fireteam.geometry.triples import ZERO, along, dot, flat_unit, length, load, scale, store
from fireteam.geometry.vec import Triple
from fireteam.physics.body import take_off
from fireteam.physics.state import NOTHING
from fireteam.worlds.arena.kernels.log import note_damage
from fireteam.worlds.arena.kernels.state import (
    FALL,
    HURT,
    KILLED,
    MAX_REPORTS,
    NO_SHOT,
    SHOT_MEMORY,
    Arena,
    Life,
)

_LIFT_SHARE = 0.4  # of a push, that at least goes upward for a victim on the ground
_SELF_PUSH, _TEAM_PUSH, _SHIELD_PUSH = 0.6, 0.3, 1.25  # factors
_FAST_RISE = 380.0  # units per second, above which an upward push is halved
_FASTEST = 10_000.0  # units per second to which pushes add up; only changed rules get near it
_SHIELD_COSINE = math.cos(math.radians(68))
_SHIELD_MOST, _SHIELD_MOST_OF_FALL = 100.0, 20.0  # points that a raised shield cancels
_FULL_BAND = 100.0  # armour above this absorbs everything
POWERUP_FACTOR = 2.0


@routine
def report(
    arena: Arena, kind: int, player: int, other: int, cause: int, amount: int, direction: Triple
) -> None:
    if arena.report_count < (MAX_REPORTS // 2 if kind == HURT else MAX_REPORTS):  # room stays for deaths
        entry = arena.reports[arena.report_count]
        entry.kind, entry.player, entry.other, entry.cause, entry.amount = kind, player, other, cause, amount
        store(entry.direction, direction)
        arena.report_count += 1
    arena.urgent |= kind != HURT or arena.report_count > MAX_REPORTS // 4


@routine
def absorb(life: Life, damage: float) -> float:
    """Let the armour's three bands take their share, and return what is left for health."""
    if life.armor > _FULL_BAND:
        taken = min(damage, life.armor - _FULL_BAND)
        life.armor -= taken
        damage -= taken
    if life.armor > life.small_armor:
        taken = min(0.75 * damage, life.armor - life.small_armor)
        life.armor -= taken
    else:
        taken = min(0.5 * damage, life.armor)
        life.armor -= taken
        life.small_armor = life.armor
    return damage - taken


@routine
def shields(life: Life, travel: Triple) -> bool:
    """Whether a raised shield faces something that is moving along `travel`."""
    facing = math.cos(life.yaw), math.sin(life.yaw), 0.0
    return life.shield_up and -dot(flat_unit(travel), facing) >= _SHIELD_COSINE


@routine
def hurt(
    arena: Arena,
    victim: int,
    attacker: int,
    cause: int,
    shot: int,
    damage: float,
    travel: Triple,
    force: float,
) -> None:
    """`travel` is the hit's direction, and `force` the change of speed that it would cause."""
    fighter, body = arena.fighters[victim], arena.scene.bodies[victim]
    life = fighter.life
    if not body.present:
        return
    push = scale(travel, force * (_SELF_PUSH if attacker == victim else 1.0))
    if body.on_ground:
        push = push[0], push[1], max(push[2], _LIFT_SHARE * length(push))
    if shields(life, travel) or (life.shield_up and cause == FALL):
        charge = life.ammo[arena.recharging_ammo]
        cancelled = min(damage, 2 * charge, _SHIELD_MOST_OF_FALL if cause == FALL else _SHIELD_MOST)
        life.ammo[arena.recharging_ammo] = max(0.0, charge - cancelled * (1.0 if life.has_flag else 0.5))
        damage, push = damage - cancelled, scale(push, _SHIELD_PUSH)
    by_enemy = False
    if attacker != NOTHING:
        if arena.fighters[attacker].life.powerup_until > arena.time:
            damage *= POWERUP_FACTOR
        by_enemy = arena.fighters[attacker].side != fighter.side
        if attacker != victim and not by_enemy:
            damage, push = damage * arena.friendly_fire, scale(push, _TEAM_PUSH)
        if attacker != victim and life.protected_until > arena.time:
            damage = 0.0
    if damage > 0.0:
        note_damage(arena, victim, attacker, cause, shot, damage)
        if by_enemy:
            life.last_attacker = attacker
        if by_enemy and shot != NO_SHOT:
            shooter = arena.fighters[attacker]
            shooter.hits += shooter.counted[shot % SHOT_MEMORY] != shot
            shooter.counted[shot % SHOT_MEMORY] = shot
        lost = 0 if fighter.drilled else int(absorb(life, damage) + 1e-9)
        life.health, life.hurt_at = life.health - lost, arena.time
        report(arena, HURT, victim, attacker, cause, lost, travel)
    if life.health <= 0:
        kill(arena, victim, attacker, cause)
    elif push != ZERO:
        if push[2] > 0.0 and body.velocity[2] > _FAST_RISE:
            push = push[0], push[1], push[2] / 2
        velocity = along(load(body.velocity), push, 1.0)
        store(body.velocity, scale(velocity, min(1.0, _FASTEST / max(length(velocity), 1.0))))
        take_off(body)


@routine
def kill(arena: Arena, victim: int, killer: int, cause: int) -> None:
    life = arena.fighters[victim].life
    arena.scene.bodies[victim].present, life.health = False, 0
    report(arena, KILLED, victim, life.last_attacker if killer == NOTHING else killer, cause, 0, ZERO)
