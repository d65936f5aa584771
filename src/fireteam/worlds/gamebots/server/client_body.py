"""A client's body: the commands that stand, carried on from step to step."""

import math
from dataclasses import dataclass, field

from fireteam.game.joinable_world import Handling
from fireteam.game.orders import Face, Order, Shoot
from fireteam.game.percept import Self
from fireteam.game.rules import Skill
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol.units import FULL_TURN, direction, rotator
from fireteam.worlds.gamebots.protocol.values import Rotator
from fireteam.worlds.gamebots.server.served_match import ServedMatch, ServedPlayer

WALK_SHARE = 0.4  # of the run speed
_HORIZON = 100_000.0  # units to a point that stands for a direction


@dataclass
class Configuration:
    """What CONF sets, under its names."""

    auto_trace: bool = False
    manual_spawn: bool = False
    speed_multiplier: float = 1.0
    rotation_rate: Rotator | None = None
    invulnerable: bool = False
    vision_time: float = 0.25  # game seconds between batches
    show_debug: bool = False
    show_focal_point: bool = False
    draw_trace_lines: bool = False
    synchronous_off: bool = False
    sync_nav_points_off: bool = False
    auto_pickup_off: bool = False
    walking: bool = False
    crouched: bool = False
    rays: dict[str, c.ADDRAY] = field(default_factory=dict)


@dataclass
class Target:
    """What a body faces or aims at. A player or a projectile is followed while it is in view."""

    position: Vec
    player: int | None = None
    projectile: int | None = None


def ahead_of(me: Self) -> Vec:
    """The way that it faces, as exactly as a client is told."""
    return direction(rotator(me.yaw))


class ClientBody:
    def __init__(
        self, served: ServedMatch, player: ServedPlayer, configuration: Configuration, skill_slows: bool
    ) -> None:
        self._skill_slows = skill_slows
        self.served, self.player, self.configuration = served, player, configuration
        self.dodged_at = -math.inf  # the last attempt
        self.reset()
        self.configure()

    @property
    def seat(self) -> int:
        return self.player.seat.id

    @property
    def skill(self) -> Skill:
        return self.served.rules.skills[self.player.seat.skill]

    @property
    def speed_share(self) -> float:
        """Of the full run speed, before any CONF."""
        return self.skill.speed if self._skill_slows else 1.0

    @property
    def state(self) -> Self | None:
        return self.served.world.body(self.seat)

    def reset(self) -> None:
        """For a new life."""
        self.firing = self.secondary = self.runs_on = False
        self._releasing = False
        self._focus: Target | None = None
        self._aim: Target | None = None
        self._standing: dict[type[Order], Order] = {}

    def configure(self) -> None:
        settings = self.configuration
        share = self.speed_share * settings.speed_multiplier
        slowed = settings.walking or settings.crouched
        turns = settings.rotation_rate and settings.rotation_rate.yaw * math.tau / FULL_TURN
        handling = Handling(
            pace=share / self.skill.speed * (WALK_SHARE if slowed else 1.0),
            turn_rate=turns if turns and turns > 0.0 else math.inf,
            careful=slowed,
            invulnerable=settings.invulnerable,
            spawns_itself=not settings.manual_spawn,
            picks_up=not settings.auto_pickup_off,
        )
        self.served.world.handle(self.seat, handling)

    def rotation(self, me: Self) -> Rotator:
        """Bodies have no pitch of their own, so it is that of the line to what they look at."""
        target = self._aim if self.firing and self._aim else self._focus
        offset = target.position - me.position if target else Vec(1.0, 0.0, 0.0)
        return rotator(me.yaw, math.atan2(offset.z, offset.flat().length))

    def target_of(self, me: Self, id: str | None) -> Target | None:
        """The thing with this id, if it is in line of sight."""
        served, eye = self.served, me.position.raised(self.served.rules.movement.eye_height)
        number = (id or "").partition("ProID")[2]
        if missile := next((each for each in served.overview.missiles if str(each.id) == number), None):
            target = Target(missile.position, projectile=missile.id)
        elif (position := served.locate(id)) and id != self.player.id:
            player = served.players.get(id or "")
            target = Target(position, player.seat.id if player else None)
        else:
            return None
        head = target.position.raised(served.rules.movement.eye_height)
        hidden = all(served.level.can_see(eye, point) is False for point in (target.position, head))
        return None if hidden else target

    def face(self, target: Target | None) -> None:
        self._focus = target
        if self.runs_on and target and target.player is None and (me := self.state):
            self._focus = Target(me.position + (target.position - me.position).unit() * _HORIZON)

    def turn(self, me: Self, rotation: Rotator) -> None:
        self.face(Target(me.position + direction(rotation) * _HORIZON))

    def run_on(self, me: Self) -> None:
        self.runs_on = True
        self.turn(me, rotator(me.yaw))

    def shoot(self, aim: Target | None, secondary: bool) -> None:
        self.firing, self.secondary, self._releasing = True, secondary, False
        self._aim = aim or self._aim
        self._focus = aim or self._focus

    def cease_fire(self, release: bool = False) -> None:
        """With `release`, a weapon that is being charged goes off."""
        self._releasing = release and (self.firing or self._releasing)
        self.firing = False

    def before_step(self) -> None:
        world = self.served.world
        me = self.state if self.runs_on or self.firing or self._releasing else None
        self._stand(Face(self._follow(self._focus) if self._focus else None))
        if me and self.runs_on:
            world.run(self.seat, [me.position + ahead_of(me) * _HORIZON])
        self._stand(self._trigger(me) if me and (self.firing or self._releasing) else Shoot())

    def _trigger(self, me: Self) -> Shoot:
        mode = self.served.rules.weapons[me.weapon].modes[-1 if self.secondary else 0]
        releasing, self._releasing = self._releasing, False
        if me.ammo.get(mode.ammo, 0) < mode.ammo_cost and mode.kind != "shield":
            self.firing = False
        if not self.firing and not (releasing and mode.full_charge):
            self._aim = None
            return Shoot()
        ahead = Target(me.position + ahead_of(me) * _HORIZON)
        target = self._aim or self._focus or ahead
        aim, charge = self._follow(target), 0.0 if releasing else mode.full_charge
        missiles = (each for each in self.served.overview.missiles if each.id == target.projectile)
        if target.projectile is not None and (missile := next(missiles, None)):
            target.position = missile.position
            return Shoot(missile.id, self.secondary, charge, at_projectile=True)
        return Shoot(aim, self.secondary, charge)

    def _follow(self, target: Target) -> int | Vec:
        """A player in view, or else the place where it was last."""
        percept = self.served.percepts.get(self.seat)
        if target.player is not None and percept:
            for other in percept.players:
                if other.id == target.player:
                    target.position = other.position
                    return other.id
        return target.position

    def _stand(self, order: Order) -> None:
        if self._standing.get(type(order)) != order:
            self._standing[type(order)] = order
            self.served.world.order(self.seat, order)
