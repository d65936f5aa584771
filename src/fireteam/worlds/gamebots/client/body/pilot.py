"""One life of a bot: turn its orders into commands, and keep the standing ones in force."""

import math
from collections.abc import Mapping

from fireteam.game import orders
from fireteam.geometry.triples import from_angles
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.client.body.hands import Aim, Hands
from fireteam.worlds.gamebots.client.body.horizon import Horizon
from fireteam.worlds.gamebots.client.body.inventory import Inventory
from fireteam.worlds.gamebots.client.body.legs import Legs, jump
from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.protocol import commands
from fireteam.worlds.gamebots.protocol.classes import COMBOS
from fireteam.worlds.gamebots.protocol.values import Command

_REPEAT = 0.5  # seconds after which a MOVE that moves nothing is sent again


class Pilot:
    def __init__(self, game: RemoteGame) -> None:
        self._game = game
        self.inventory = Inventory(game.rules)
        self.lift_heights: dict[Vec, float] = {}
        self.legs = Legs(game.rules.movement, self.lift_heights)
        self.hands = Hands(game.rules, self.inventory, game.fired_on_release)
        self.yaw = 0.0
        self.players: Mapping[int, str] = {}  # in view: the server's id by ours
        self.projectiles: Mapping[int, str] = {}
        self._face: int | Vec | None = None
        self._view: Vec | None = None  # the direction that it was told to turn to
        self._horizon = Horizon()
        self._once: list[Command] = []
        self._goals: tuple[Vec, Vec | None] | None = None  # as last sent
        self._focus: Aim = None
        self._sent_at = -math.inf
        self._disturbed = False  # after a leap, the server may have dropped the move or the focus

    def obey(self, order: orders.Order, now: float) -> None:
        rules = self._game.rules
        match order:
            case orders.Move():
                self.legs.follow(order.links)
            case orders.Steer():
                self.legs.steer(order.direction)
            case orders.Shoot() | orders.Fire():
                self.hands.order = order
            case orders.Face():
                self._face, self._view = order.target, None
            case orders.Turn():
                self._face, self._view = None, Vec(*from_angles(order.yaw, order.pitch))
            case orders.Switch():
                self._once += self.hands.switch(order.weapon, now)
            case orders.Jump():
                self._once.append(jump(rules.movement, order.double))
            case orders.Dodge() if order.direction.flat().length:
                ahead, way = Vec(math.cos(self.yaw), math.sin(self.yaw), 0.0), order.direction.flat().unit()
                relative = Vec(way.dot(ahead), way.dot(ahead.sideways()), 0.0)
                self._once.append(commands.DODGE(relative, double=order.double))
            case orders.StartCombo() if order.combo in rules.combos:
                self._once.append(commands.COMBO(COMBOS[order.combo]))
            case orders.Throw():
                self._once.append(commands.THROW())
            case orders.Respawn():
                self._once.append(commands.RESPAWN())

    def sense(self, position: Vec, velocity: Vec, seconds: float) -> None:
        legs, was_on_ground = self.legs, self.legs.on_ground
        # A report that queued up while we were busy says nothing of a move that is yet to be sent.
        legs.sense(position, velocity, seconds if legs.goals() == self._goals else 0.0)
        self._disturbed |= legs.on_ground and not was_on_ground

    def act(self, now: float) -> list[Command]:
        shoot, once, self._once = self.hands.order, self._once, []
        here = self.legs.position
        focus = self._horizon.point(here, self._view) if self._view else self._aim(self._face, self.players)
        if isinstance(shoot, orders.Fire):
            aim: Aim = focus or self._horizon.point(here, self._ahead())
        else:
            aim = self._aim(shoot.target, self.projectiles if shoot.at_projectile else self.players)
        trigger = self.hands.work(aim, now)
        stops = [command for command in trigger if isinstance(command, commands.STOPSHOOT)]
        sent = [*stops, *self._move(aim or focus, now)]
        if leap := self.legs.leap:
            self.legs.leap = None
            sent.append(leap)
        return [*sent, *once, *(command for command in trigger if command not in stops)]

    def _ahead(self) -> Vec:
        """Where a bot looks that has nothing to face."""
        goals = self.legs.goals()
        way = (goals[0] - self.legs.position).flat() if goals else None
        return way if way and way.length else Vec(*from_angles(self.yaw, 0.0))

    @staticmethod
    def _aim(target: int | Vec | None, in_view: Mapping[int, str]) -> Aim:
        """The server would fire on at a player out of sight."""
        return in_view.get(target) if isinstance(target, int) else target

    def _move(self, focus: Aim, now: float) -> list[Command]:
        goals, legs = self.legs.goals(), self.legs
        target, point = (None, focus) if isinstance(focus, Vec) else (focus, None)
        stands = goals and now - self._sent_at > _REPEAT and legs.velocity.length < 1.0
        if (goals, focus) == (self._goals, self._focus) and not (self._disturbed or stands):
            return []
        sent: list[Command] = []
        if goals:
            sent.append(commands.MOVE(*goals, target, point))
        else:
            sent += [commands.STOP()] if self._goals else []
            sent += [commands.TURNTO(target, location=point)] if focus else []
        self._goals, self._focus, self._sent_at, self._disturbed = goals, focus, now, False
        return sent
