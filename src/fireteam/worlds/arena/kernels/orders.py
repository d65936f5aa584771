"""Carry bots' orders into the arena's memory. Records come from teams, so every number in them is checked."""

import math

from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import copy_record, record_at
from fireteam.game.flat import records
from fireteam.game.flat.records import MAX_ORDERS, MAX_WEAPONS, OrderRecord, OrdersRecord, Target
from fireteam.geometry.places import FAR
from fireteam.geometry.triples import flat_length, length, load, scale, store
from fireteam.levels.terrain import solid_of
from fireteam.physics.body import dodge
from fireteam.physics.devices import jump
from fireteam.physics.legs import start_leg
from fireteam.physics.state import IDLE, MAX_LEGS, MOVING, NOTHING, TELEPORT, WAITING, WALK, Body
from fireteam.worlds.arena.kernels.damage import kill
from fireteam.worlds.arena.kernels.state import SUICIDE, Arena


@kernel
def obey(arenas: list[Arena], team: list[OrdersRecord], start: int) -> int:
    """Orders are counted through the team, MAX_ORDERS to a bot. Obey from `start` on, and give NOTHING.

    Or else stop at a throw or a combo, which is for Python, and give its count.
    """
    arena = arenas[0]
    for bot in range(start // MAX_ORDERS, len(team)):
        given = team[bot]
        for index in range(max(start - bot * MAX_ORDERS, 0), min(given.count, MAX_ORDERS)):
            if not (0 <= given.player < arena.scene.body_count and arena.scene.bodies[given.player].present):
                break
            if given.orders[index].kind in (records.THROW, records.START_COMBO):
                return bot * MAX_ORDERS + index
            _obey(arena, given, given.orders[index])
    return NOTHING


@routine
def _obey(arena: Arena, given: OrdersRecord, order: OrderRecord) -> None:
    player = given.player
    life, body = arena.fighters[player].life, arena.scene.bodies[player]
    if order.kind == records.MOVE:
        life.steers = False
        _move(body, given)
    elif order.kind == records.STEER and length(load(order.target.point)) < FAR:
        x, y, _ = load(order.target.point)
        store(life.wish, scale((x, y, 0.0), 1.0 / max(1.0, flat_length((x, y, 0.0)))))
        life.steers, body.motion, body.leg = True, IDLE, 0
    elif order.kind == records.FACE and order.target.kind == records.AT_ANGLES:
        if length(load(order.target.point)) < FAR and abs(order.target.point[1]) <= math.pi / 2:
            copy_record(life.face, order.target)
    elif order.kind == records.FACE:
        _point_at(arena, player, life.face, order.target)
    elif order.kind == records.SHOOT:
        _point_at(arena, player, life.shoot, order.target)
        if order.target.kind == records.ALONG_VIEW:
            life.shoot.kind = records.ALONG_VIEW
        if order.second != life.secondary:
            life.secondary, life.trigger_down = order.second, False
        life.charge = order.charge if 0.0 <= order.charge < FAR else 0.0
    elif order.kind == records.SWITCH:
        for slot in range(MAX_WEAPONS):
            if life.weapons[slot] == order.name != NOTHING:
                life.next_weapon = order.name
                life.lowering &= life.next_weapon != life.weapon
    elif order.kind == records.DODGE and length(load(order.target.point)) < FAR:
        x, y, _ = load(order.target.point)
        dodge(solid_of(record_at(arena.terrain)), arena.scene, body, (x, y, 0.0), order.second)
    elif order.kind == records.JUMP:
        jump(arena.scene, body, order.second)
    elif order.kind == records.RESPAWN:
        kill(arena, player, player, SUICIDE)


@routine
def _move(body: Body, given: OrdersRecord) -> None:
    count = max(0, min(given.leg_count, MAX_LEGS))
    for index in range(count):
        leg = given.legs[index]
        is_finite = length(load(leg.start)) + length(load(leg.end)) + length(load(leg.via)) < 3 * FAR
        if not (is_finite and WALK <= leg.kind <= TELEPORT):
            return
    if count == 0:
        body.motion, body.leg = IDLE, 0
        return
    same = False
    if body.motion == MOVING or body.motion == WAITING:
        current = body.legs[body.leg]
        same = current.kind == given.legs[0].kind and load(current.end) == load(given.legs[0].end)
    for index in range(count):
        copy_record(body.legs[index], given.legs[index])
    body.leg_count, body.leg = count, 0
    if not same:  # a link that is under way goes on, even in mid-jump
        start_leg(body, 0)


@routine
def _point_at(arena: Arena, player: int, slot: Target, target: Target) -> None:
    slot.kind = records.NOWHERE
    if target.kind == records.AT_POINT and length(load(target.point)) < FAR:
        slot.kind = records.AT_POINT
        store(slot.point, load(target.point))
    elif target.kind == records.AT_PLAYER and 0 <= target.id < arena.scene.body_count:
        slot.kind, slot.id = records.AT_PLAYER, target.id
    elif target.kind == records.AT_PROJECTILE and _knows_projectile(arena, player, target.id):
        slot.kind, slot.id = records.AT_PROJECTILE, target.id


@routine
def _knows_projectile(arena: Arena, player: int, id: int) -> bool:
    """Whether it is the player's own or in view. A guessed id must not turn a bot to what it cannot see."""
    view, known = arena.fighters[player].outlook, False
    for index in range(arena.missile_count):
        known |= arena.missiles[index].id == id and arena.missiles[index].owner == player
    for index in range(view.projectile_count):
        known |= (
            view.projectiles[index] < arena.missile_count and arena.missiles[view.projectiles[index]].id == id
        )
    return known
