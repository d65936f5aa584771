"""The fine motor work of the hands: turning, changing weapon, and working the trigger."""

import math

from fireteam.common.kernel import routine
from fireteam.game.flat.records import ALONG_VIEW, AT_ANGLES, AT_PLAYER, AT_POINT, AT_PROJECTILE, Target
from fireteam.game.senses import SHOT
from fireteam.geometry.solid import Solid
from fireteam.geometry.trace import is_clear
from fireteam.geometry.triples import ZERO, along, clamp, flat_length, from_angles, length, load, sub, wrap
from fireteam.geometry.vec import Triple
from fireteam.physics.state import MOVING, NOTHING, STEP
from fireteam.worlds.arena.kernels.aim import aim_point, eye, shot_direction, yaw_error
from fireteam.worlds.arena.kernels.senses import in_sight
from fireteam.worlds.arena.kernels.shots import fire_instant, fire_melee, fire_missiles, launch_speed
from fireteam.worlds.arena.kernels.state import INSTANT, MELEE, SHIELD, ZOOM, Arena, FireModeRecord, Life

_FIRE_ANGLE = math.radians(21.6)  # off the target, within which a bot opens fire
_SURPRISE, _SURPRISED_TURN = 0.5, 0.75  # seconds after finding an enemy, and the share of the turn rate then
_FORGET = 7.0  # seconds out of sight after which an enemy counts as newly found
_OVERHOLD = 0.4  # seconds past a full load after which a volley leaves by itself
_COMBO_REACH = 0.6  # share of a combo's radius within which an enemy makes it worth setting off
_VIEW_RANGE = 1000.0  # units away that a shot along the view counts as aimed, for its error
_SOON = 1e-6  # seconds; sums of steps are not exact


@routine
def work_hands(solid: Solid, arena: Arena, player: int) -> None:
    fighter = arena.fighters[player]
    life = fighter.life
    # Following a player with the view is aiming, and must bring the errors of that.
    aim = life.face if life.shoot.kind == ALONG_VIEW else life.shoot
    has_target, point = _locate(arena, player, aim)
    target = aim.id if has_target and aim.kind == AT_PLAYER else NOTHING
    if target != NOTHING:
        if life.quarry != target or arena.time - life.quarry_seen_at > _FORGET:
            life.quarry, life.quarry_found_at = target, arena.time
        life.quarry_seen_at = arena.time
    off_target = 0.0 if fighter.is_person else _turn(arena, player, has_target, point)
    if life.weapons[0] == NOTHING:
        return
    is_unaimed = life.shoot.kind == ALONG_VIEW and not has_target
    if is_unaimed:
        has_target, off_target = True, 0.0
        point = along(eye(arena, player), from_angles(life.yaw, life.pitch), _VIEW_RANGE)
    if not life.shield_up:
        charge = life.ammo[arena.recharging_ammo] + arena.recharge_rate * STEP
        life.ammo[arena.recharging_ammo] = min(charge, arena.recharge_limit)
    index = 2 * life.weapon + life.secondary
    mode = arena.fire_modes[index]
    loading = life.trigger_down and mode.load_time > 0.0
    if life.next_weapon != life.weapon and not loading:
        _change_weapon(arena, life)
    elif mode.kind == SHIELD:
        _hold_shield(arena, life, mode, has_target or life.shoot.kind == AT_PLAYER)
    elif mode.kind == ZOOM or (mode.ammo_cost > 0 and life.ammo[mode.ammo] < mode.ammo_cost):
        life.trigger_down = life.shield_up = False
    else:
        life.shield_up = False
        on_target = has_target and off_target < _FIRE_ANGLE
        _work_trigger(
            solid, arena, player, index, on_target, target if on_target else NOTHING, point, is_unaimed
        )


@routine
def _locate(arena: Arena, player: int, target: Target) -> tuple[bool, Triple]:
    """Where a target is, if the player can tell."""
    if target.kind == AT_POINT:
        return True, load(target.point)
    if target.kind == AT_PLAYER and arena.fighters[player].outlook.sees[target.id]:
        return arena.scene.bodies[target.id].present, load(arena.scene.bodies[target.id].position)
    if target.kind == AT_PROJECTILE:
        for index in range(arena.missile_count):
            if arena.missiles[index].id == target.id:
                return True, load(arena.missiles[index].position)
    return False, ZERO


@routine
def _turn(arena: Arena, player: int, has_target: bool, point: Triple) -> float:
    """Turn to the target, or to what the bot was told to face, or the way it runs. Gives the angle left."""
    fighter, body = arena.fighters[player], arena.scene.bodies[player]
    life, found = fighter.life, has_target
    pitch = 0.0
    if not found and life.face.kind == AT_ANGLES:
        found, pitch = True, life.face.point[1]
        point = along(load(body.position), from_angles(life.face.point[0], 0.0), _VIEW_RANGE)
    if pitch != life.pitch:
        life.pitch += clamp(pitch - life.pitch, -fighter.turn_rate * STEP, fighter.turn_rate * STEP)
    if not found:
        found, point = _locate(arena, player, life.face)
    if not found and body.motion == MOVING:
        found, point = True, load(body.legs[body.leg].end)
    elif not found and life.steers:
        found, point = True, along(load(body.position), load(life.wish), _VIEW_RANGE)
    offset = sub(point, load(body.position))
    if not found or flat_length(offset) < 1.0:
        return 0.0
    turn = wrap(math.atan2(offset[1], offset[0]) - life.yaw)
    most = (
        fighter.turn_rate * STEP * (_SURPRISED_TURN if arena.time - life.quarry_found_at < _SURPRISE else 1.0)
    )
    life.yaw = wrap(life.yaw + clamp(turn, -most, most))
    return max(0.0, abs(turn) - most)


@routine
def _change_weapon(arena: Arena, life: Life) -> None:
    life.trigger_down = life.shield_up = False
    if not life.lowering and arena.time >= life.may_lower_at - _SOON:
        life.lowering, life.lowered_at = True, arena.time + arena.fire_modes[2 * life.weapon].lower_time
    if life.lowering and arena.time >= life.lowered_at - _SOON:
        life.lowering, life.weapon = False, life.next_weapon
        life.ready_at = life.lowered_at + arena.fire_modes[2 * life.weapon].raise_time


@routine
def _hold_shield(arena: Arena, life: Life, mode: FireModeRecord, wanted: bool) -> None:
    if life.shield_up:
        life.ammo[mode.ammo] = max(0.0, life.ammo[mode.ammo] - arena.recharge_rate * STEP)
        life.shield_up = wanted and life.ammo[mode.ammo] > 0.0
    elif wanted and arena.time >= life.ready_at - _SOON and life.ammo[mode.ammo] > mode.ammo_cost:
        life.ammo[mode.ammo] -= mode.ammo_cost
        life.shield_up, life.ready_at = True, arena.time + mode.refire


@routine
def _work_trigger(
    solid: Solid,
    arena: Arena,
    player: int,
    index: int,
    on_target: bool,
    target: int,
    point: Triple,
    is_unaimed: bool,
) -> None:
    """`target` is a player, or NOTHING. A shot that `is_unaimed` follows the view, and is not lobbed."""
    life, mode = arena.fighters[player].life, arena.fire_modes[index]
    if not on_target:
        if not (life.trigger_down and mode.load_time > 0.0 and _overheld(arena, life, mode)):
            life.trigger_down &= mode.load_time > 0.0  # loaded rounds stay in until they must leave
            return
        here = eye(arena, player)
        point = here[0] + mode.speed * math.cos(life.yaw), here[1] + mode.speed * math.sin(life.yaw), here[2]
    if not life.trigger_down:
        if mode.full_charge > 0.0 and arena.time < life.ready_at - _SOON:
            return
        life.trigger_down, life.trigger_since = True, arena.time
        life.ready_at = max(life.ready_at, arena.time + mode.spin_up)
    held = (arena.time - life.trigger_since) / life.refire_scale + _SOON
    if arena.time < life.ready_at - _SOON or not _is_the_moment(
        solid, arena, player, mode, target, point, held
    ):
        return
    rounds = 1.0
    if mode.load_time > 0.0:
        rounds += int(min(held, mode.full_charge + _SOON) / mode.load_time)
        if mode.ammo_cost > 0:
            rounds = min(rounds, life.ammo[mode.ammo] // mode.ammo_cost)
    is_exact = mode.kind == MELEE or arena.fighters[player].is_person
    error = 0.0 if is_exact else yaw_error(arena, player, mode, target, point)
    if target != NOTHING:
        point = aim_point(solid, arena, player, mode, target)
    if mode.kind == MELEE:  # it comes from the body's centre, not from the eye
        point = point[0], point[1], point[2] + arena.scene.rules.eye_height
    if is_unaimed:
        direction = from_angles(life.yaw + error, life.pitch)
    else:
        direction = shot_direction(arena, player, mode, point, launch_speed(arena, index, rounds), error)
    arena.fighters[player].shots += 1
    life.ammo[mode.ammo] -= mode.ammo_cost * rounds
    if mode.kind == MELEE:
        fire_melee(solid, arena, player, index, direction, held)
    elif mode.kind == INSTANT:
        fire_instant(solid, arena, player, index, direction)
    else:
        fire_missiles(arena, player, index, direction, rounds)
    _cool_down(arena, life, mode)


@routine
def _overheld(arena: Arena, life: Life, mode: FireModeRecord) -> bool:
    return (arena.time - life.trigger_since) / life.refire_scale >= mode.full_charge + _OVERHOLD


@routine
def _is_the_moment(
    solid: Solid, arena: Arena, player: int, mode: FireModeRecord, target: int, point: Triple, held: float
) -> bool:
    fighter, scene = arena.fighters[player], arena.scene
    if fighter.is_person and mode.full_charge > 0.0:
        return fighter.life.charge == 0.0 or (mode.load_time > 0.0 and _overheld(arena, fighter.life, mode))
    if mode.kind == MELEE and target != NOTHING:
        return length(sub(point, load(scene.bodies[player].position))) < mode.range + scene.rules.radius
    if held < min(fighter.life.charge, mode.full_charge):
        return False
    if target != NOTHING:
        return in_sight(solid, arena, player, target)
    if fighter.life.shoot.kind != AT_PROJECTILE or not mode.sets_off_combos:
        return True
    reach = _COMBO_REACH * arena.fire_modes[2 * fighter.life.weapon + 1].combo_splash
    for other in range(scene.body_count):
        enemy = fighter.outlook.sees[other] == 1 and arena.fighters[other].side != fighter.side
        if enemy and length(sub(point, load(scene.bodies[other].position))) < reach:
            return is_clear(solid, eye(arena, player), point)
    return False


@routine
def _cool_down(arena: Arena, life: Life, mode: FireModeRecord) -> None:
    refire = mode.refire * (1.0 if mode.rapid else life.refire_scale)
    if life.dual and life.weapon == arena.dual_weapon and mode.kind == INSTANT:
        refire *= arena.dual_refire
    # Counting from when the shot was due keeps the true rate of a weapon that is quicker than a step or two.
    life.ready_at = (life.ready_at if arena.time - life.ready_at < STEP else arena.time) + refire
    life.may_lower_at, life.fired_at = arena.time + refire * mode.lower_after, arena.time
    life.trigger_down = mode.full_charge == 0.0
    life.protected_until, life.noise = 0.0, SHOT
