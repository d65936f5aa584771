"""Carry a bot's orders into the arena's memory."""

from typing import Any

from fireteam.common.records import layout_of
from fireteam.game.orders import Dodge, Face, Jump, Move, Order, Respawn, Shoot, StartCombo, Switch, Throw
from fireteam.geometry.vec import Vec
from fireteam.physics.devices import jump
from fireteam.physics.legs import start_leg
from fireteam.physics.movement import Link
from fireteam.physics.state import IDLE, MOVING, WAITING, Body, Leg
from fireteam.worlds.arena.adrenaline import start_combo
from fireteam.worlds.arena.kernels.damage import kill
from fireteam.worlds.arena.kernels.state import AT_PLAYER, AT_POINT, AT_PROJECTILE, NOWHERE, SUICIDE, Target
from fireteam.worlds.arena.kernels.step import start_dodge
from fireteam.worlds.arena.pickups import Pickups
from fireteam.worlds.arena.state import Actor, ArenaState

_LEG = layout_of(Leg, "kind", "start", "end", "via")
_LEG_BYTES, _write_leg = _LEG.size, _LEG.pack_into


def obey(state: ArenaState, pickups: Pickups, actor: Actor, order: Order) -> None:
    life = actor.life
    if type(order) is Move:
        _move(actor.body, order.links)
    elif type(order) is Face:
        _point_at(state, actor, life.face, order.target, False)
    elif type(order) is Shoot:
        _point_at(state, actor, life.shoot, order.target, order.at_projectile)
        if order.secondary != life.secondary:
            life.secondary, life.trigger_down = bool(order.secondary), False
        life.charge = order.charge
    elif type(order) is Switch and order.weapon in actor.weapons:
        life.next_weapon = state.weapon_names.index(order.weapon)
        life.lowering &= life.next_weapon != life.weapon
    elif type(order) is Dodge:
        x, y, _ = order.direction
        start_dodge(*state.arrays, actor.id, (float(x), float(y), 0.0), bool(order.double))
    elif type(order) is Jump:
        jump(state.arena.scene, actor.body, bool(order.double))
    elif type(order) is StartCombo:
        start_combo(state, actor, order.combo)
    elif type(order) is Throw and state.settings.weapon_throwing:
        _throw(state, pickups, actor)
    elif type(order) is Respawn:
        kill(state.arena, actor.id, actor.id, SUICIDE)


def _move(body: Body, links: tuple[Link, ...]) -> None:
    if not links:
        body.motion, body.leg = IDLE, 0
        return
    legs: Any = body.legs
    same = False
    if body.motion in (MOVING, WAITING):
        current = _LEG.unpack_from(legs, body.leg * _LEG_BYTES)
        same = current[0] == links[0].kind and current[4:7] == links[0].end
    offset = 0
    for link in links:
        start, end, via = link[1], link[2], link[3]  # named tuples are slow to unpack
        _write_leg(
            legs,
            offset,
            link[0],
            start[0],
            start[1],
            start[2],
            end[0],
            end[1],
            end[2],
            via[0],
            via[1],
            via[2],
        )
        offset += _LEG_BYTES
    body.leg_count, body.leg = len(links), 0
    if not same:  # a link that is under way goes on, even in mid-jump
        start_leg(body, 0)


def _point_at(
    state: ArenaState, actor: Actor, slot: Target, target: int | Vec | None, at_projectile: bool
) -> None:
    if isinstance(target, Vec):
        slot.kind, slot.point[:] = AT_POINT, target
    elif target is not None and at_projectile and _knows_projectile(state, actor, target):
        slot.kind, slot.id = AT_PROJECTILE, target
    elif target is not None and not at_projectile and 0 <= target < len(state.actors):
        slot.kind, slot.id = AT_PLAYER, target
    else:
        slot.kind = NOWHERE


def _knows_projectile(state: ArenaState, actor: Actor, id: int) -> bool:
    """Whether it is the player's own or in view. A guessed id must not turn a bot to what it cannot see."""
    arena, view = state.arena, actor.outlook
    return any(
        missile.id == id and (missile.owner == actor.id or index in view.projectiles[: view.projectile_count])
        for index, missile in enumerate(arena.missiles[: arena.missile_count])
    )


def _throw(state: ArenaState, pickups: Pickups, actor: Actor) -> None:
    life = actor.life
    pickups.drop_weapon(actor, thrown=True)
    if state.weapon_names[life.weapon] not in actor.weapons:
        life.weapon = life.next_weapon = state.weapon_names.index(actor.weapons[-1])
        life.lowering = life.trigger_down = False
        life.ready_at = state.arena.time + state.rules.weapons[actor.weapons[-1]].raise_time
