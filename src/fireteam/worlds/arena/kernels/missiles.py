"""Projectiles: their flight, their bounces and their blasts."""

import math

from fireteam.common.kernel import routine
from fireteam.geometry.solid import Solid
from fireteam.geometry.trace import is_clear, meet_cylinder
from fireteam.geometry.triples import (
    ZERO,
    along,
    dot,
    from_angles,
    length,
    load,
    raised,
    scale,
    store,
    sub,
    to_angles,
    unit,
)
from fireteam.geometry.vec import Triple
from fireteam.physics.body import sweep
from fireteam.physics.state import NOTHING, STEP
from fireteam.worlds.arena.kernels.damage import hurt, shields
from fireteam.worlds.arena.kernels.dice import any_direction, either_way, uniform
from fireteam.worlds.arena.kernels.state import BOUNCE, BURST, MAX_PROJECTILES, NO_SHOT, STICK, Arena, Missile
from fireteam.worlds.arena.kernels.targets import blast_targets, first_target, strike

_REST_SPEED = 50.0  # units per second under which a bouncing thing lies still; one step of gravity is 47
_DIRECT_SHARE = 0.36  # of the full damage, the least that a direct hit does
_SCATTER_SPEED = 300.0  # units per second, of the globs that a big one sheds


@routine
def launch(
    arena: Arena, owner: int, mode: int, shot: int, start: Triple, velocity: Triple, rounds: float
) -> None:
    if arena.missile_count == MAX_PROJECTILES:
        return
    missile, facts = arena.missiles[arena.missile_count], arena.fire_modes[mode]
    arena.missile_count += 1
    arena.missiles_made += 1
    missile.active, missile.id, missile.owner, missile.mode = True, arena.missiles_made, owner, mode
    missile.shot, missile.load, missile.damage = shot, rounds, facts.damage + facts.load_damage * (rounds - 1)
    missile.born, missile.ends = arena.time, arena.time + facts.life
    missile.struck_wall = missile.resting = False
    missile.bounces = int(2.0 * uniform(arena) + 0.5)  # none, one or two, the middle twice as often
    store(missile.position, start)
    store(missile.velocity, velocity)


@routine
def first_body(
    arena: Arena, start: Triple, end: Triple, size: float, spared: int, too: int
) -> tuple[float, int]:
    """The first player on a segment, other than `spared` and `too`, and how far along."""
    scene, fraction, found = arena.scene, 1.0, NOTHING
    for index in range(scene.body_count):
        if scene.bodies[index].present and index != spared and index != too:
            centre = load(scene.bodies[index].position)
            met = meet_cylinder(start, end, centre, scene.rules.radius + size, scene.rules.half_height + size)
            if met < fraction:
                fraction, found = met, index
    return fraction, found


@routine
def blast(solid: Solid, arena: Arena, missile: Missile, radius: float, force: float, struck: int) -> None:
    scene, centre = arena.scene, load(missile.position)
    missile.active = False
    blast_targets(solid, arena, missile, radius)
    for index in range(scene.body_count):
        there = load(scene.bodies[index].position)
        share = 1.0 - max(0.0, (length(sub(there, centre)) - scene.rules.radius) / radius)
        if index == struck:
            share = max(share, _DIRECT_SHARE)
        elif share <= 0.0 or not is_clear(solid, centre, there):
            continue
        travel = unit(sub(there, centre))
        hurt(
            arena,
            index,
            missile.owner,
            missile.mode,
            missile.shot,
            missile.damage * share,
            travel,
            force * share,
        )


@routine
def fly_missiles(solid: Solid, arena: Arena) -> None:
    for index in range(arena.missile_count):
        if arena.missiles[index].active:
            _fly(solid, arena, arena.missiles[index])
    kept = 0
    for index in range(arena.missile_count):
        if arena.missiles[index].active:
            arena.missiles[kept] = arena.missiles[index]
            kept += 1
    arena.missile_count = kept


@routine
def _fly(solid: Solid, arena: Arena, missile: Missile) -> None:
    mode, start, velocity = arena.fire_modes[missile.mode], load(missile.position), load(missile.velocity)
    if mode.acceleration > 0.0:
        velocity = scale(unit(velocity), min(mode.top_speed, length(velocity) + mode.acceleration * STEP))
    falling = (mode.falls or missile.struck_wall) and not missile.resting
    half_pull = arena.scene.rules.gravity * STEP / 2 if falling else 0.0
    end = along(start, raised(velocity, -half_pull), STEP)
    store(missile.velocity, raised(velocity, -2 * half_pull))
    wall, normal = 1.0, ZERO
    if not missile.resting:
        wall, normal, _ = sweep(solid, arena.scene, start, end, 0.0, 0.0)
    spared = NOTHING if missile.struck_wall and mode.impact != BOUNCE else missile.owner
    met, victim = first_body(arena, start, end, mode.size * math.sqrt(missile.load), spared, spared)
    reached, target = first_target(arena, start, end, min(wall, met))
    store(missile.position, along(start, sub(end, start), reached))
    if target != NOTHING:
        victim = NOTHING
        if mode.splash == 0.0:
            strike(arena, target, missile.owner, missile.mode, missile.damage)
    elif met < wall and length(velocity) >= mode.harmless_speed:
        life = arena.fighters[victim].life
        if mode.reflects and shields(life, velocity):
            life.ammo[arena.recharging_ammo] = max(0.0, life.ammo[arena.recharging_ammo] - missile.damage / 4)
            missile.owner, missile.shot = victim, NO_SHOT
            store(missile.velocity, scale(velocity, -1.0))
            return
    elif wall < 1.0 and mode.impact != BURST:
        _rebound(arena, missile, normal)
        return
    elif wall < 1.0 or arena.time >= missile.ends:
        victim = NOTHING
    else:
        return
    _burst(solid, arena, missile, victim)


@routine
def _burst(solid: Solid, arena: Arena, missile: Missile, victim: int) -> None:
    mode, heading, bulk = (
        arena.fire_modes[missile.mode],
        unit(load(missile.velocity)),
        math.sqrt(missile.load),
    )
    missile.active = False
    if mode.splash > 0.0:
        blast(solid, arena, missile, mode.splash * bulk, mode.push * bulk, victim)
    elif victim != NOTHING:
        faded = mode.fade_rate * max(0.0, arena.time - missile.born - mode.fade_after)
        damage = max(missile.damage - faded, mode.least_damage)
        hurt(arena, victim, missile.owner, missile.mode, missile.shot, damage, heading, mode.push)
    yaw, pitch = to_angles(heading)
    primary = missile.mode - missile.mode % 2
    for _ in range(mode.fragments):
        spread = mode.fragment_spread
        direction = from_angles(yaw + either_way(arena, spread), pitch + either_way(arena, spread))
        velocity = scale(direction, arena.fire_modes[primary].speed)
        launch(arena, missile.owner, primary, missile.shot, load(missile.position), velocity, 1.0)


@routine
def _rebound(arena: Arena, missile: Missile, normal: Triple) -> None:
    mode, velocity = arena.fire_modes[missile.mode], load(missile.velocity)
    if not missile.struck_wall and mode.fuse > 0.0:
        missile.ends = arena.time + mode.fuse
    missile.struck_wall = True
    into = scale(normal, dot(velocity, normal))
    if mode.impact == STICK:
        velocity = ZERO
        kept = min(missile.load, 2.0 + int(3.0 * uniform(arena)))
        for _ in range(int(missile.load - kept)):
            away = scale(unit(along(normal, any_direction(arena), 0.8)), _SCATTER_SPEED)
            launch(arena, missile.owner, missile.mode, missile.shot, load(missile.position), away, 1.0)
        missile.damage -= mode.load_damage * (missile.load - kept)
        missile.load = kept
    elif mode.impact == BOUNCE:
        velocity = along(scale(sub(velocity, into), mode.slide), into, -mode.bounce)
    else:
        missile.active = missile.bounces > 0
        missile.bounces -= 1
        velocity = scale(along(velocity, into, -2.0), mode.bounce)
    missile.resting = length(velocity) < _REST_SPEED
    store(missile.velocity, ZERO if missile.resting else velocity)
    if missile.resting or arena.time < missile.ends:
        return
    store(missile.velocity, ZERO)  # its time is up: it bursts where it is, on the next step
    missile.resting = True
