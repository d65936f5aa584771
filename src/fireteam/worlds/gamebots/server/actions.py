"""The commands that need a living body."""

import math
from collections.abc import Iterator

from fireteam.game.orders import Dodge, StartCombo, Switch, Throw
from fireteam.game.percept import Self
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import combo_of
from fireteam.worlds.gamebots.protocol.units import ZERO
from fireteam.worlds.gamebots.protocol.values import Command, Message, Rotator
from fireteam.worlds.gamebots.server.client_body import Mark, Puppet, ahead_of
from fireteam.worlds.gamebots.server.events import Reporter
from fireteam.worlds.gamebots.server.served_match import SOON

LONGEST_PATH = 16  # points, as in the game
_USUAL_RANGE = 1000.0  # units at which weapons are compared for `best`
_INCH = 100.0  # units
_DODGE_SECONDS = 1.0  # between two attempts
_JUMP_DELAY = 0.5  # seconds before the second half of a double jump, unless another is given


def act(puppet: Puppet, reporter: Reporter, me: Self, command: Command) -> list[Message]:
    """Gives the replies."""
    hall, venue = puppet.hall, puppet.hall.venue
    match command:
        case c.MOVE(first_location=Vec() as first):
            _move(puppet, me, first, command)
        case c.CMOVE():
            puppet.run_on(me)
        case c.INCH():
            _move(puppet, me, me.position + ahead_of(me) * _INCH, c.MOVE())
        case c.STOP():
            puppet.runs_on = False
            venue.run(me.id, ())
        case c.TURNTO():
            _turn_to(puppet, me, command)
        case c.ROTATE():
            pitch, yaw, _ = puppet.rotation(me)
            amount, vertical = command.amount or 0, (command.axis or "").lower() == "vertical"
            puppet.turn(me, Rotator(pitch + amount, yaw) if vertical else Rotator(pitch, yaw + amount))
        case c.JUMP() if me.on_ground and not puppet.configuration.crouched:
            _jump(puppet, me, command)
        case c.DODGE(direction=Vec() as way) if not puppet.configuration.crouched:
            _dodge(puppet, me, way, command)
        case c.SHOOT():
            place = Mark(command.location) if command.location else None
            puppet.shoot(puppet.mark(me, command.target) or place, bool(command.alt))
        case c.STOPSHOOT():
            puppet.cease_fire(release=True)
        case c.CHANGEWEAPON():
            return list(_change_weapon(puppet, reporter, me, command.id or ""))
        case c.THROW():
            venue.obey(me.id, Throw())
            if (after := puppet.body) and me.weapon not in after.weapons:
                puppet.cease_fire()
                return [m.THROWN(id=reporter.forget(me.weapon))]
        case c.PICK():
            loose = (item.id for item in hall.overview.loose_items if hall.loose_id(item.id) == command.id)
            venue.pick_up(me.id, hall.chart.spot_of_item.get(command.id or ""), next(loose, None))
        case c.COMBO():
            venue.obey(me.id, StartCombo(combo_of(command.type)))
        case c.CHECKREACH():
            goal = hall.locate(command.target) if command.target else command.location
            if goal is not None:
                reachable = bool(hall.level.can_walk(me.position, goal))
                return [m.RCH(id=command.id or "", reachable=reachable, from_=me.position)]
    return []


def find_path(puppet: Puppet, command: c.GETPATH) -> list[Message]:
    hall, me = puppet.hall, puppet.body
    target = hall.chart.by_id.get(command.target or "")
    goal = target.position if target else None if command.target else command.location
    points = hall.chart.route(me.position, goal, puppet.skill.speed) if me and goal else []
    if points and target and points[-1] is not target:
        points.append(target)
    steps = (m.IPTH(route_id=point.id, location=point.position) for point in points[:LONGEST_PATH])
    return [m.SPTH(message_id=command.id or ""), *steps, m.EPTH()]


def _move(puppet: Puppet, me: Self, first: Vec, command: c.MOVE) -> None:
    puppet.runs_on = False
    puppet.hall.venue.run(me.id, [first, command.second_location or first])
    if command.focus_target is None:
        puppet.face(Mark(command.focus_location) if command.focus_location else None)
    elif mark := puppet.mark(me, command.focus_target):
        puppet.face(mark)


def _turn_to(puppet: Puppet, me: Self, command: c.TURNTO) -> None:
    if command.target:
        if mark := puppet.mark(me, command.target):
            puppet.face(mark)
    elif command.rotation and any(command.rotation):
        puppet.turn(me, command.rotation)
    else:
        puppet.face(Mark(command.location or ZERO))


def _jump(puppet: Puppet, me: Self, command: c.JUMP) -> None:
    """`Force` is the sum of both impulses."""
    movement = puppet.hall.rules.movement
    force = command.force if command.force and command.force > 0.0 else math.inf
    second = (force - movement.jump_speed) / movement.double_jump_speed if command.double_jump else 0.0
    delay = command.delay if command.delay and command.delay > 0.0 else _JUMP_DELAY
    puppet.hall.venue.hop(me.id, min(force / movement.jump_speed, 1.0), min(max(second, 0.0), 1.0), delay)


def _dodge(puppet: Puppet, me: Self, way: Vec, command: c.DODGE) -> None:
    hall, ahead = puppet.hall, ahead_of(me)
    if hall.time < puppet.dodged_at + _DODGE_SECONDS - SOON:
        return
    puppet.dodged_at = hall.time
    if me.on_ground != bool(command.wall):
        double = bool(command.double and not command.wall)
        hall.venue.obey(me.id, Dodge(ahead * way.x + ahead.sideways() * way.y, double))
    if command.focus_point:
        puppet.face(Mark(command.focus_point))


def _change_weapon(puppet: Puppet, reporter: Reporter, me: Self, id: str) -> Iterator[Message]:
    hall, weapons = puppet.hall, puppet.hall.rules.weapons

    def worth(name: str) -> tuple[bool, float]:
        loaded = any(
            mode.damage and me.ammo.get(mode.ammo, 0) >= mode.ammo_cost for mode in weapons[name].modes
        )
        return loaded, weapons[name].rating(_USUAL_RANGE)

    named = [name for name in me.weapons if name == hall.weapon_with_id(id)]
    if named and named[0] != me.weapon:
        yield reporter.put_away(me)
    if named or id.lower() == "best":
        puppet.cease_fire()
        hall.venue.obey(me.id, Switch(max(named or me.weapons, key=worth)))
