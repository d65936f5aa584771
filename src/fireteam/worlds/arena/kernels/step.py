"""The arena's main loop."""

from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import record_at
from fireteam.geometry.solid import Solid
from fireteam.geometry.trace import is_clear
from fireteam.geometry.triples import ZERO, flat_length, length, load, store, sub
from fireteam.geometry.vec import Triple
from fireteam.levels.terrain import solid_of
from fireteam.physics.body import move
from fireteam.physics.devices import move_lifts, touch_devices
from fireteam.physics.legs import step_body
from fireteam.physics.state import NOTHING, STEP, TELEPORT
from fireteam.worlds.arena.kernels.damage import hurt, kill, report
from fireteam.worlds.arena.kernels.dice import uniform
from fireteam.worlds.arena.kernels.hands import work_hands
from fireteam.worlds.arena.kernels.missiles import fly_missiles
from fireteam.worlds.arena.kernels.state import FALL, HAZARD, NO_SHOT, TELEFRAG, TOUCHED, Arena, Fighter

_TOUCH_AGAIN = 0.25  # seconds before a player who stays on a pickup touches it again
_ROAM = 300.0  # units that a player runs before the spots near it are listed again


@kernel
def advance(arenas: list[Arena], until_step: int) -> None:
    """Play up to a step, or stop early for a death or a touch, which Python deals with."""
    solid, arena = solid_of(record_at(arenas[0].terrain)), arenas[0]
    scene = arena.scene
    while arena.step < until_step and not arena.urgent:
        _shuffle_turns(arena)
        move_lifts(scene)
        for turn in range(scene.body_count):
            if scene.bodies[arena.turns[turn]].present:
                _step_legs(solid, arena, arena.turns[turn])
                _suffer_the_move(arena, arena.turns[turn])
        for turn in range(scene.body_count):  # only after all have moved, so that nobody aims at the past
            if scene.bodies[arena.turns[turn]].present:
                work_hands(solid, arena, arena.turns[turn])
        fly_missiles(solid, arena)
        for turn in range(scene.body_count):
            if scene.bodies[arena.turns[turn]].present and not arena.fighters[arena.turns[turn]].drilled:
                _touch_pickups(solid, arena, arena.turns[turn])
        arena.step += 1
        arena.time = arena.step * STEP


@routine
def _shuffle_turns(arena: Arena) -> None:
    for last in range(arena.scene.body_count - 1, 0, -1):
        other = int(uniform(arena) * (last + 1))
        arena.turns[last], arena.turns[other] = arena.turns[other], arena.turns[last]


@routine
def _step_legs(solid: Solid, arena: Arena, player: int) -> None:
    life, scene = arena.fighters[player].life, arena.scene
    if life.steers:
        move(solid, scene, player, load(life.wish))
        touch_devices(scene, scene.bodies[player])
    else:
        step_body(solid, scene, player)


@routine
def _suffer_the_move(arena: Arena, player: int) -> None:
    scene, fighter = arena.scene, arena.fighters[player]
    body, life, safe = scene.bodies[player], fighter.life, scene.rules.safe_fall_speed
    if length(load(body.velocity)) > 1.0:
        life.moved_at = arena.time
    if body.doomed:
        kill(arena, player, NOTHING, HAZARD)
    elif body.landing_speed > safe:
        hurt(arena, player, NOTHING, FALL, NO_SHOT, 100.0 * (body.landing_speed - safe) / safe, ZERO, 0.0)
    if body.landing_speed > 0.0:
        life.last_attacker = NOTHING
    if body.touched != NOTHING and scene.devices[body.touched].kind == TELEPORT:
        life.yaw = scene.devices[body.touched].yaw
        for index in range(scene.body_count):
            offset = sub(load(scene.bodies[index].position), load(body.position))
            inside = (
                flat_length(offset) < 2 * scene.rules.radius and abs(offset[2]) < 2 * scene.rules.half_height
            )
            if inside and scene.bodies[index].present and arena.fighters[index].side != fighter.side:
                kill(arena, index, player, TELEFRAG)


@routine
def _list_near_spots(arena: Arena, fighter: Fighter, here: Triple) -> None:
    count = 0
    for index in range(arena.spot_count):
        x, y, _ = sub(load(arena.pickups[index].position), here)
        reach = _ROAM + arena.scene.rules.radius + arena.pickups[index].radius + 1.0
        fighter.near[count] = index
        count += x * x + y * y < reach * reach
    fighter.has_listed, fighter.near_count = True, count
    store(fighter.listed_at, here)


@routine
def _touch_pickups(solid: Solid, arena: Arena, player: int) -> None:
    rules, fighter, here = (
        arena.scene.rules,
        arena.fighters[player],
        load(arena.scene.bodies[player].position),
    )
    if not fighter.has_listed or flat_length(sub(here, load(fighter.listed_at))) > _ROAM:
        _list_near_spots(arena, fighter, here)
    for place in range(-fighter.near_count, arena.pickup_count - arena.spot_count):  # and then all but spots
        index = fighter.near[fighter.near_count + place] if place < 0 else arena.spot_count + place
        pickup = arena.pickups[index]
        offset, reach = sub(load(pickup.position), here), rules.radius + pickup.radius
        if offset[0] * offset[0] + offset[1] * offset[1] > reach * reach or not pickup.active:
            continue
        level = abs(offset[2]) < rules.half_height + pickup.half_height
        if (
            level
            and arena.touches[index].ignore_until[player] <= arena.time
            and is_clear(solid, here, load(pickup.position))
        ):
            arena.touches[index].ignore_until[player] = arena.time + _TOUCH_AGAIN
            report(arena, TOUCHED, player, index, 0, 0, ZERO)
