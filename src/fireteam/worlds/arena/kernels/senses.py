"""What each player can see and hear."""

import math

from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import record_at
from fireteam.game.senses import QUIET, STEPS, in_cone, loudness
from fireteam.geometry.solid import Solid
from fireteam.geometry.trace import NO_OBSTACLE, is_clear, obstacle
from fireteam.geometry.triples import length, load, raised, store, sub
from fireteam.geometry.vec import Triple
from fireteam.levels.terrain import solid_of
from fireteam.physics.state import NOTHING
from fireteam.worlds.arena.kernels.aim import HEAD_HEIGHT, eye
from fireteam.worlds.arena.kernels.state import MAX_SEEN_PROJECTILES, Arena

_SNEAKING = 0.5  # share of the run speed under which steps make no sound


@kernel
def sense(arenas: list[Arena], only: int) -> None:
    """With NOTHING, begin a tick and fill in every living player's view. Else renew only that player's."""
    solid, arena = solid_of(record_at(arenas[0].terrain)), arenas[0]
    for index in range(arena.scene.body_count if only == NOTHING else 0):
        fighter, body = arena.fighters[index], arena.scene.bodies[index]
        running = body.on_ground and length(load(body.velocity)) > _SNEAKING * arena.scene.rules.run_speed
        fighter.made_noise, fighter.life.noise = max(fighter.life.noise, STEPS if running else QUIET), QUIET
        store(fighter.life.old_velocity, load(body.velocity))
    for index in range(arena.scene.body_count):
        if arena.scene.bodies[index].present and only in (NOTHING, index):
            yaw = arena.fighters[index].life.yaw
            facing = math.cos(yaw), math.sin(yaw)
            _notice_players(solid, arena, index, facing)
            _notice_things(solid, arena, index, facing)


@routine
def in_sight(solid: Solid, arena: Arena, viewer: int, other: int) -> bool:
    """Whether a line is clear to the other's centre or head."""
    start, centre = eye(arena, viewer), load(arena.scene.bodies[other].position)
    head = raised(centre, HEAD_HEIGHT * arena.scene.rules.half_height)
    view = arena.fighters[viewer].outlook
    return _shows(solid, start, head, view.head_hidden_by, other) or _shows(
        solid, start, centre, view.centre_hidden_by, other
    )


@routine
def _shows(solid: Solid, start: Triple, point: Triple, hidden_by: list[int], index: int) -> bool:
    hidden_by[index] = obstacle(solid, start, point, hidden_by[index])  # 0 at first: any row is a fair guess
    return hidden_by[index] == NO_OBSTACLE


@routine
def _notice_players(solid: Solid, arena: Arena, viewer: int, facing: tuple[float, float]) -> None:
    fighter, start = arena.fighters[viewer], eye(arena, viewer)
    view = fighter.outlook
    view.player_count = view.heard_count = 0
    for index in range(arena.scene.body_count):
        view.sees[index] = 0
        if index == viewer or not arena.scene.bodies[index].present:
            continue
        other, offset = arena.fighters[index], sub(load(arena.scene.bodies[index].position), start)
        distance = length(offset)
        if distance < arena.hearing_range * loudness(other.made_noise, arena.step_carry, arena.pickup_carry):
            view.heard[view.heard_count] = index
            view.heard_count += 1
        hidden = other.life.seen_within > 0.0 and not other.life.has_flag
        near = distance < (other.life.seen_within if hidden else arena.sight_range)
        if near and in_cone(offset, facing, fighter.view_cosine) and in_sight(solid, arena, viewer, index):
            view.sees[index], view.players[view.player_count] = 1, index
            view.player_count += 1


@routine
def _catches_the_eye(arena: Arena, offset: Triple, facing: tuple[float, float]) -> bool:
    """Small things are noticed in a narrower cone than players are."""
    distance = length(offset)
    return distance <= arena.item_sight_range and (
        distance < arena.item_near or in_cone(offset, facing, arena.item_view_cosine)
    )


@routine
def _glimpse(arena: Arena, start: Triple, facing: tuple[float, float]) -> int:
    """List the pickups but for spots well out of view, with no roots and no branches. Gives their count."""
    count, near, far = 0, (arena.item_near + 1.0) ** 2, (arena.item_sight_range + 1.0) ** 2
    cone = arena.item_view_cosine * abs(arena.item_view_cosine) - 1e-6
    for index in range(arena.pickup_count):
        x, y, _ = sub(load(arena.pickups[index].position), start)
        ahead, square = x * facing[0] + y * facing[1], x * x + y * y
        in_view = (square < near) | ((square < far) & (ahead * abs(ahead) >= cone * square))
        arena.glimpsed[count] = index
        count += in_view | (index >= arena.spot_count)
    return count


@routine
def _notice_things(solid: Solid, arena: Arena, viewer: int, facing: tuple[float, float]) -> None:
    fighter, start = arena.fighters[viewer], eye(arena, viewer)
    view = fighter.outlook
    view.stocked_count = view.empty_count = view.loose_count = view.projectile_count = 0
    for place in range(_glimpse(arena, start, facing)):
        index = arena.glimpsed[place]
        pickup = arena.pickups[index]
        point = load(pickup.position)
        if index >= arena.spot_count and not pickup.active:
            continue
        if pickup.is_flag:
            seen = in_cone(sub(point, start), facing, fighter.view_cosine)
        else:
            seen = _catches_the_eye(arena, sub(point, start), facing)
        seen = seen and _shows(solid, start, point, view.pickup_hidden_by, index)
        if seen and index >= arena.spot_count:
            view.loose[view.loose_count] = index
            view.loose_count += 1
        elif seen and pickup.active:
            view.stocked[view.stocked_count] = index
            view.stocked_count += 1
        elif seen:
            view.empty[view.empty_count] = index
            view.empty_count += 1
    for index in range(arena.missile_count):
        missile = arena.missiles[index]
        worth_telling = (
            arena.fire_modes[missile.mode].pellets == 1 and view.projectile_count < MAX_SEEN_PROJECTILES
        )
        point = load(missile.position)
        if (
            worth_telling
            and _catches_the_eye(arena, sub(point, start), facing)
            and is_clear(solid, start, point)
        ):
            view.projectiles[view.projectile_count] = index
            view.projectile_count += 1
