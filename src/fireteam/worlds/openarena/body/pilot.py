"""The body of one of our bots: it turns the standing orders into a client's controls, frame by frame."""

import math
import random
from collections.abc import Sequence

from fireteam.common.records import copy_fields, share
from fireteam.game.orders import Face, Fire, Jump, Move, Order, Respawn, Shoot, Steer, Switch, Turn
from fireteam.game.world import Briefing, Seat
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Triple, Vec
from fireteam.worlds.openarena.body.hands import Hands, Target
from fireteam.worlds.openarena.body.legs import FRAME, Body, Legs
from fireteam.worlds.openarena.protocol import fields as f
from fireteam.worlds.openarena.protocol.client import FRAME_MS, Controls
from fireteam.worlds.openarena.protocol.codes import AIRBORNE, TELEPORTED
from fireteam.worlds.openarena.rules import CENTRE, GameConstants
from fireteam.worlds.openarena.senses import Senses, sense
from fireteam.worlds.openarena.server.session import Connection
from fireteam.worlds.openarena.tracking.player_state import PlayerTracker

_NOBODY = -1
_ATTACK, _FULL = 1, 127
_STEPS = 65536 / math.tau  # of an angle, to the radian


class Pilot:
    def __init__(
        self,
        briefing: Briefing,
        game: GameConstants,
        seat: Seat,
        tracker: PlayerTracker,
        connection: Connection,
        spots: Table,
        slots: Sequence[int | None],
    ) -> None:
        """`slots` gives each player's place on the server, and follows people as they come and go."""
        assert briefing.level.terrain
        self.seat, self.tracker, self._connection, self._slots = seat, tracker, connection, slots
        self._rules, self._game, self._terrain = briefing.rules, game, briefing.level.terrain
        self._dice = random.Random(f"openarena {briefing.settings.seed} {seat.id}")
        self.senses = Senses()
        for source in (self._rules, self._rules.movement, self._rules.skills[seat.skill]):
            copy_fields(source, self.senses)
        self._arrays = (*self._terrain.stage.solid, spots, share(self.senses), share(connection.inbox))
        self._modes = [self._rules.weapons[name].modes[0] for name in game.weapon_names]
        self._sensed_at = 0
        self.begin_life()

    def begin_life(self) -> None:
        self.legs = Legs(self._terrain)
        self._hands = Hands(self._rules, self._game, self.seat.skill, self._terrain, self._dice)
        self._shoot: int | Vec | None = None
        self._face: int | Vec | None = None
        self._turn: Turn | None = None
        self._fires_along_view = False
        self._weapon = self._game.weapon_numbers[self._rules.start_weapons[-1]]
        self._teleport_bit = int(self.tracker.state[f.FLAGS]) & TELEPORTED

    def obey(self, order: Order) -> None:
        """The game has no dodge, combo, second fire mode or throwing, and its missiles cannot be shot."""
        match order:
            case Move():
                self.legs.follow(order.links)
            case Steer():
                self.legs.steer(order.direction)
            case Shoot():
                self._shoot, self._fires_along_view = None if order.at_projectile else order.target, False
            case Fire():
                self._shoot, self._fires_along_view = None, True
            case Face():
                self._face, self._turn = order.target, None
            case Turn():
                self._face, self._turn = None, order
            case Switch() if order.weapon in self._game.weapon_numbers:
                number = self._game.weapon_numbers[order.weapon]
                self._weapon = number if int(self.tracker.state[f.WEAPONS]) >> number & 1 else self._weapon
            case Jump():
                self.legs.jump()
            case Respawn():
                self._connection.command("kill")

    def look_around(self, time: int) -> None:
        sense(*self._arrays, self._connection.decoder.entities(), _NOBODY, True)
        self._sensed_at = time

    def act(self, time: int) -> None:
        """Answer the snapshot of that time."""
        if self.tracker.alive:
            controls = self._controls(time)
        else:  # a click respawns
            controls = Controls(buttons=_ATTACK * (time // FRAME_MS & 1), weapon=self._weapon)
        self._connection.send(self._connection.packet(controls, time + FRAME_MS))

    def _controls(self, time: int) -> Controls:
        state, senses = self.tracker.state, self.senses
        if time != self._sensed_at:
            watched = self._slot(self._shoot if type(self._shoot) is int else self._face)
            sense(*self._arrays, self._connection.decoder.entities(), watched, False)
        here = state[f.X], state[f.Y], state[f.Z] + CENTRE
        velocity = state[f.VX], state[f.VY], state[f.VZ]
        bit = int(state[f.FLAGS]) & TELEPORTED
        others = [self._place_of(at) for at in senses.near[:count]] if (count := senses.near_count) else ()
        body = Body(here, velocity, state[f.GROUND] != AIRBORNE, bit != self._teleport_bit, others)
        x, y, up = self.legs.step(body)
        self._teleport_bit = bit
        # A shot leaves after the frame's move.
        eye = here[0] + velocity[0] * FRAME, here[1] + velocity[1] * FRAME, here[2] + senses.eye_height
        yaw, pitch, fire = math.radians(state[f.YAW]), -math.radians(state[f.PITCH]), False
        aim = self._face if self._fires_along_view else self._shoot
        if aim is not None and (target := self._locate(aim)):
            mode = self._modes[int(state[f.WEAPON])]
            yaw, pitch, fire = self._hands.aim(time / 1000, eye, yaw, pitch, target, mode)
        else:
            fire = self._fires_along_view
            firing = self._modes[int(state[f.WEAPON])] if fire else None
            yaw, pitch = self._hands.look(yaw, pitch, self._turn or self._level_view(here), firing)
        forward = right = 0
        if x or y:
            cosine, sine = math.cos(yaw), math.sin(yaw)
            ahead, aside = x * cosine + y * sine, x * sine - y * cosine
            # The larger of the two sets the speed.
            scale = _FULL * min(1.0, math.hypot(x, y)) / max(abs(ahead), abs(aside))
            forward, right = round(ahead * scale), round(aside * scale)
        return Controls(
            round(-pitch * _STEPS - state[f.PITCH_OFFSET]) & 0xFFFF,
            round(yaw * _STEPS - state[f.YAW_OFFSET]) & 0xFFFF,
            0,
            forward,
            right,
            _FULL * up,
            _ATTACK * fire,
            self._weapon,
        )

    def _level_view(self, here: Triple) -> Turn | None:
        """Towards what the bot faces, or else the way that it runs. Running and swimming follow the pitch."""
        faced = self._locate(self._face) if self._face is not None else None
        if point := faced.position if faced else self.legs.goal:
            x, y = point[0] - here[0], point[1] - here[1]
            return Turn(math.atan2(y, x)) if math.hypot(x, y) > 1.0 else None
        return Turn(self.legs.course.yaw) if self.legs.course else None

    def _slot(self, target: int | Vec | None) -> int:
        slot = self._slots[target] if type(target) is int and 0 <= target < len(self._slots) else None
        return _NOBODY if slot is None else slot

    def _place_of(self, slot: int) -> Triple:
        x, y, z = self.senses.figures[slot].position[:]
        return x, y, z

    def _locate(self, target: int | Vec) -> Target | None:
        """Where a target is, if the bot can tell."""
        if isinstance(target, Vec):
            return Target(target)
        slot = self._slot(target)
        if slot == _NOBODY or not self.senses.figures[slot].visible:
            return None
        (x, y, z), (vx, vy, vz) = self._place_of(slot), self.senses.figures[slot].velocity[:]
        # Players move and shoot in the order of their slots. Allowing for that makes all slots aim alike.
        lead = FRAME if slot < self.seat.id else 0.0
        return Target((x + vx * lead, y + vy * lead, z + vz * lead), (vx, vy, vz), target)
