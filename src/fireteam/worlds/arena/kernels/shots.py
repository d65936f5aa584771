"""What leaves the weapon when it fires."""

from fireteam.common.kernel import routine
from fireteam.geometry.solid import Solid
from fireteam.geometry.trace import meet_cylinder
from fireteam.geometry.triples import (
    ZERO,
    along,
    clamp,
    dot,
    from_angles,
    length,
    load,
    raised,
    scale,
    sub,
    to_angles,
    unit,
)
from fireteam.geometry.vec import Triple
from fireteam.physics.body import sweep
from fireteam.physics.state import NOTHING
from fireteam.worlds.arena.kernels.aim import HEAD_HEIGHT, HEAD_RADIUS, eye
from fireteam.worlds.arena.kernels.damage import hurt, shields
from fireteam.worlds.arena.kernels.dice import any_direction, either_way, uniform
from fireteam.worlds.arena.kernels.log import note_shot
from fireteam.worlds.arena.kernels.missiles import blast, first_body, launch
from fireteam.worlds.arena.kernels.state import NO_SHOT, Arena
from fireteam.worlds.arena.kernels.targets import first_target, strike

_SPIRAL = 0.01  # radians between the rockets of a tight volley
_RECOIL_DAMAGE, _RECOIL_SHARE = 8.0, 0.3  # of a melee hit against the world: points, and share of the hit


@routine
def _ray(
    solid: Solid, arena: Arena, start: Triple, end: Triple, spared: int, too: int
) -> tuple[float, int, Triple]:
    """How far a ray gets, the player that it hits, and the normal of the wall that it hits."""
    wall, normal, _ = sweep(solid, arena.scene, start, end, 0.0, 0.0)
    met, victim = first_body(arena, start, end, 0.0, spared, too)
    return (met, victim, ZERO) if met < wall else (wall, NOTHING, normal)


@routine
def _linked_teammates(arena: Arena, shooter: int) -> int:
    count = 0
    for index in range(arena.scene.body_count):
        life = arena.fighters[index].life
        count += life.linked_to == shooter and life.linked_until > arena.time
    return count


@routine
def fire_instant(solid: Solid, arena: Arena, shooter: int, index: int, direction: Triple) -> None:
    fighter, mode = arena.fighters[shooter], arena.fire_modes[index]
    life, start, spread = fighter.life, eye(arena, shooter), mode.spread
    if mode.first_spread > 0.0:
        grown = life.spread + mode.first_spread if arena.time - life.fired_at < mode.spread_pause else 0.0
        spread = life.spread = clamp(grown, mode.first_spread, mode.spread)
    direction = unit(along(direction, any_direction(arena), uniform(arena) * spread))
    links = _linked_teammates(arena, shooter) if mode.link_damage > 0.0 else 0
    end = along(start, direction, mode.range + links * mode.link_range)
    fraction, victim, normal = _ray(solid, arena, start, end, shooter, shooter)
    fraction, target = first_target(arena, start, end, fraction)
    impact = along(start, sub(end, start), fraction)
    note_shot(arena, shooter, index, start, impact)
    if mode.sets_off_combos and _set_off_combo(solid, arena, shooter, start, impact):
        return
    roll = uniform(arena)
    damage = (
        mode.damage + (roll < mode.extra_damage[0] + mode.extra_damage[1]) + (roll < mode.extra_damage[1])
    )
    damage *= (1.0 + links * mode.link_damage) * (life.rapid_damage_scale if mode.rapid else 1.0)
    if target != NOTHING:
        strike(arena, target, shooter, index, damage)
        return
    if victim != NOTHING:
        other = arena.fighters[victim]
        if mode.link_damage > 0.0 and other.side == fighter.side:
            life.linked_to, life.linked_until = victim, arena.time + 2 * mode.refire
        elif mode.reflects and shields(other.life, direction):
            other.life.ammo[arena.recharging_ammo] = max(
                0.0, other.life.ammo[arena.recharging_ammo] - damage / 4
            )
            back = from_angles(other.life.yaw, -to_angles(direction)[1])
            struck = _ray(solid, arena, impact, along(impact, back, mode.range), victim, victim)[1]
            if struck != NOTHING:
                hurt(arena, struck, victim, index, NO_SHOT, damage, back, mode.push)
        else:
            centre = load(arena.scene.bodies[victim].position)
            to_head = sub(raised(centre, HEAD_HEIGHT * arena.scene.rules.half_height), start)
            if length(along(to_head, direction, -dot(to_head, direction))) < HEAD_RADIUS:
                damage *= mode.head_factor
            hurt(arena, victim, shooter, index, fighter.shots, damage, direction, mode.push)
    for _ in range(mode.arcs if fraction < 1.0 else 0):
        arc = unit(along(normal, any_direction(arena), 1.0))
        struck = _ray(solid, arena, impact, along(impact, arc, mode.arc_length), shooter, victim)[1]
        if struck != NOTHING:
            hurt(arena, struck, shooter, index, fighter.shots, mode.arc_damage, arc, 0.0)


@routine
def _set_off_combo(solid: Solid, arena: Arena, shooter: int, start: Triple, end: Triple) -> bool:
    fighter = arena.fighters[shooter]
    for index in range(arena.missile_count):
        missile = arena.missiles[index]
        ball = arena.fire_modes[missile.mode]
        if not missile.active or ball.combo_damage == 0.0:
            continue
        if meet_cylinder(start, end, load(missile.position), ball.size, ball.size) < 1.0:
            fighter.life.ammo[ball.ammo] = max(0.0, fighter.life.ammo[ball.ammo] - ball.combo_ammo)
            missile.owner, missile.shot, missile.damage = shooter, fighter.shots, ball.combo_damage
            blast(solid, arena, missile, ball.combo_splash, ball.combo_push, NOTHING)
            return True
    return False


@routine
def fire_melee(solid: Solid, arena: Arena, shooter: int, index: int, direction: Triple, held: float) -> None:
    fighter, mode = arena.fighters[shooter], arena.fire_modes[index]
    strength = clamp((held - mode.charge_from) / (mode.full_charge - mode.charge_from), 0.0, 1.0)
    damage = mode.damage + (mode.full_damage - mode.damage) * strength
    force = mode.push + (mode.full_push - mode.push) * strength
    start = load(arena.scene.bodies[shooter].position)
    note_shot(arena, shooter, index, start, start)
    end = along(start, direction, mode.range)
    fraction, victim, _ = _ray(solid, arena, start, end, shooter, shooter)
    target = first_target(arena, start, end, fraction)[1]
    if target != NOTHING:
        strike(arena, target, shooter, index, damage)
    elif victim != NOTHING:
        hurt(arena, victim, shooter, index, fighter.shots, damage, raised(direction, 0.5), force)
    elif fraction < 1.0:
        recoil = _RECOIL_DAMAGE + _RECOIL_SHARE * damage
        force *= fighter.life.recoil_scale
        hurt(arena, shooter, shooter, index, fighter.shots, recoil, scale(direction, -1.0), force)


@routine
def launch_speed(arena: Arena, index: int, rounds: float) -> float:
    mode = arena.fire_modes[index]
    return mode.speed * (rounds + 0.4) / (1.4 * rounds) if mode.load_damage > 0.0 else mode.speed


@routine
def fire_missiles(arena: Arena, shooter: int, index: int, direction: Triple, rounds: float) -> None:
    """Loaded rounds leave as one big missile, or as a volley of ordinary ones."""
    mode, start = arena.fire_modes[index], eye(arena, shooter)
    note_shot(arena, shooter, index, start, start)
    count, each = (mode.pellets, rounds) if mode.load_damage > 0.0 else (mode.pellets * int(rounds), 1.0)
    yaw, pitch = to_angles(direction)
    gap = min(mode.fan, _SPIRAL) if uniform(arena) < mode.spiral_chance else mode.fan
    boost = 1.0 + mode.link_damage * _linked_teammates(arena, shooter)
    for number in range(count):
        aside = gap * (number - (count - 1) / 2) + either_way(arena, mode.spread)
        heading = from_angles(yaw + aside, pitch + either_way(arena, mode.spread))
        before = arena.missile_count
        launch(
            arena,
            shooter,
            index,
            arena.fighters[shooter].shots,
            start,
            scale(heading, launch_speed(arena, index, each)),
            each,
        )
        if arena.missile_count > before:
            arena.missiles[before].damage *= boost
