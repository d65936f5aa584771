"""The commands that need a living body."""

import math
from collections.abc import Iterator

from fireteam.game.modes.mode import SOON
from fireteam.game.orders import Dodge, StartCombo, Switch, Throw
from fireteam.game.percept import Self
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import combo_of
from fireteam.worlds.gamebots.protocol.units import ZERO
from fireteam.worlds.gamebots.protocol.values import Command, Message, Rotator
from fireteam.worlds.gamebots.server.client_body import ClientBody, Target, ahead_of
from fireteam.worlds.gamebots.server.events import Reporter

LONGEST_PATH = 16  # points, as in the game
_USUAL_RANGE = 1000.0  # units at which weapons are compared for `best`
_INCH = 100.0  # units
_DODGE_SECONDS = 1.0  # between two attempts
_JUMP_DELAY = 0.5  # seconds before the second half of a double jump, unless another is given


def act(body: ClientBody, reporter: Reporter, me: Self, command: Command) -> list[Message]:
    """Gives the replies."""
    served, world = body.served, body.served.world
    match command:
        case c.MOVE(first_location=Vec() as first):
            _move(body, me, first, command)
        case c.CMOVE():
            body.run_on(me)
        case c.INCH():
            _move(body, me, me.position + ahead_of(me) * _INCH, c.MOVE())
        case c.STOP():
            body.runs_on = False
            world.run(me.id, ())
        case c.TURNTO():
            _turn_to(body, me, command)
        case c.ROTATE():
            pitch, yaw, _ = body.rotation(me)
            amount, vertical = command.amount or 0, (command.axis or "").lower() == "vertical"
            body.turn(me, Rotator(pitch + amount, yaw) if vertical else Rotator(pitch, yaw + amount))
        case c.JUMP() if me.on_ground and not body.configuration.crouched:
            _jump(body, me, command)
        case c.DODGE(direction=Vec() as way) if not body.configuration.crouched:
            _dodge(body, me, way, command)
        case c.SHOOT():
            place = Target(command.location) if command.location else None
            body.shoot(body.target_of(me, command.target) or place, bool(command.alt))
        case c.STOPSHOOT():
            body.cease_fire(release=True)
        case c.CHANGEWEAPON():
            return list(_change_weapon(body, reporter, me, command.id or ""))
        case c.THROW():
            world.order(me.id, Throw())
            if (after := body.state) and me.weapon not in after.weapons:
                body.cease_fire()
                return [m.THROWN(id=reporter.forget(me.weapon))]
        case c.PICK():
            loose = (
                item.id for item in served.overview.loose_items if served.loose_id(item.id) == command.id
            )
            world.pick_up(me.id, served.nav_graph.spot_of_item.get(command.id or ""), next(loose, None))
        case c.COMBO():
            world.order(me.id, StartCombo(combo_of(command.type)))
        case c.CHECKREACH():
            goal = served.locate(command.target) if command.target else command.location
            if goal is not None:
                reachable = bool(served.level.can_walk(me.position, goal))
                return [m.RCH(id=command.id or "", reachable=reachable, from_=me.position)]
    return []


def find_path(body: ClientBody, command: c.GETPATH) -> list[Message]:
    served, me = body.served, body.state
    target = served.nav_graph.by_id.get(command.target or "")
    goal = target.position if target else None if command.target else command.location
    points = served.nav_graph.route(me.position, goal, body.speed_share) if me and goal else []
    if points and target and points[-1] is not target:
        points.append(target)
    steps = (m.IPTH(route_id=point.id, location=point.position) for point in points[:LONGEST_PATH])
    return [m.SPTH(message_id=command.id or ""), *steps, m.EPTH()]


def _move(body: ClientBody, me: Self, first: Vec, command: c.MOVE) -> None:
    body.runs_on = False
    body.served.world.run(me.id, [first, command.second_location or first])
    if command.focus_target is None:
        body.face(Target(command.focus_location) if command.focus_location else None)
    elif target := body.target_of(me, command.focus_target):
        body.face(target)


def _turn_to(body: ClientBody, me: Self, command: c.TURNTO) -> None:
    if command.target:
        if target := body.target_of(me, command.target):
            body.face(target)
    elif command.rotation and any(command.rotation):
        body.turn(me, command.rotation)
    else:
        body.face(Target(command.location or ZERO))


def _jump(body: ClientBody, me: Self, command: c.JUMP) -> None:
    """`Force` is the sum of both impulses."""
    movement = body.served.rules.movement
    force = command.force if command.force and command.force > 0.0 else math.inf
    second = (force - movement.jump_speed) / movement.double_jump_speed if command.double_jump else 0.0
    delay = command.delay if command.delay and command.delay > 0.0 else _JUMP_DELAY
    body.served.world.hop(me.id, min(force / movement.jump_speed, 1.0), min(max(second, 0.0), 1.0), delay)


def _dodge(body: ClientBody, me: Self, way: Vec, command: c.DODGE) -> None:
    served, ahead = body.served, ahead_of(me)
    if served.time < body.dodged_at + _DODGE_SECONDS - SOON:
        return
    body.dodged_at = served.time
    if me.on_ground != bool(command.wall):
        double = bool(command.double and not command.wall)
        served.world.order(me.id, Dodge(ahead * way.x + ahead.sideways() * way.y, double))
    if command.focus_point:
        body.face(Target(command.focus_point))


def _change_weapon(body: ClientBody, reporter: Reporter, me: Self, id: str) -> Iterator[Message]:
    served, weapons = body.served, body.served.rules.weapons

    def worth(name: str) -> tuple[bool, float]:
        modes = weapons[name].modes
        loaded = any(mode.damage and me.ammo.get(mode.ammo, 0) >= mode.ammo_cost for mode in modes)
        return loaded, weapons[name].rating(_USUAL_RANGE)

    named = [name for name in me.weapons if name == served.weapon_with_id(id)]
    if named and named[0] != me.weapon:
        yield reporter.put_away(me)
    if named or id.lower() == "best":
        body.cease_fire()
        served.world.order(me.id, Switch(max(named or me.weapons, key=worth)))
