"""One of our bots on a UT99 server."""

import math
from collections.abc import Callable, Iterator, Sequence

from fireteam.game.world import Seat
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.client.avatar import Avatar
from fireteam.worlds.gamebots.client.connection.link import Link
from fireteam.worlds.gamebots.client.game import RemoteGame
from fireteam.worlds.gamebots.client.referee import Referee
from fireteam.worlds.gamebots.client.ut99.flags import FlagWatch
from fireteam.worlds.gamebots.client.ut99.translator import BATCH_SECONDS, Translator
from fireteam.worlds.gamebots.protocol import commands, messages
from fireteam.worlds.gamebots.protocol.classes import DAMAGE_TYPES
from fireteam.worlds.gamebots.protocol.ut99 import lines
from fireteam.worlds.gamebots.protocol.values import Command, Message

_STILL_FIRING = 2.0  # seconds after the trigger was pulled, or ammunition last spent
_CUT = 20.0  # uu by which a corner may be cut


class Avatar99(Avatar):
    def __init__(
        self,
        game: RemoteGame,
        referee: Referee,
        flags: FlagWatch,
        note: Callable[[Message], None],
        seat: Seat,
        link: Link,
    ) -> None:
        """`note` is shown every line, for the chart."""
        super().__init__(game, referee, seat, link)
        self._flags, self._note, self._translator = flags, note, Translator(game, flags)

    def hear(self, message: Message) -> None:
        self._note(message)
        if isinstance(message, messages.SLF):
            self._guess_firing(message)
        elif isinstance(message, messages.AIN):
            self._counted = ""
        for line in self._translator.hear(message):
            super().hear(line)

    def lost(self) -> None:
        self._flags.let_go(self._game.seating.id_of(self.seat.id))
        super().lost()

    def _end_life(self) -> None:
        super()._end_life()
        self._move: commands.MOVE | None = None  # while it has a second point
        self._facing: str | None = None  # a player, while the bot stands
        self._faced: Vec | None = None
        self._fired_at: float | None = None  # while the trigger is down
        self._ammo = math.inf
        self._counted = ""  # the weapon whose ammunition is known exactly

    def _spend(self, weapon: str, primary: int | None, secondary: int | None) -> None:
        """A pickup comes with no amount, so the next figure corrects a guess, and tells of no shots."""
        if weapon != self._counted:
            self.pilot.inventory.count(weapon, primary, secondary)
        self._counted = weapon
        super()._spend(weapon, primary, secondary)

    def _guess_firing(self, me: messages.SLF) -> None:
        """UT99 does not tell it."""
        ammo = self._ammo if me.primary_ammo is None else me.primary_ammo
        if self._fired_at is not None and ammo < self._ammo:
            self._fired_at = self._clock
        self._ammo = ammo
        me.shooting = self._fired_at is not None and self._clock < self._fired_at + _STILL_FIRING

    def _send(self, lines: Sequence[Command]) -> None:
        if commands.RESPAWN() in lines:  # UT99 has no such command, but a bot that joins is spawned
            super().hear(messages.DIE(damage_type=DAMAGE_TYPES["suicide"][0]))
            self.link.start_over()
        else:
            self.link.send(*(each for line in lines for each in self._translate(line)))
            self.link.send(*self._keep_up())

    def _translate(self, line: Command) -> Iterator[Command]:
        match line:
            case commands.MOVE():
                self._move, self._facing = line, None
                yield _run(line.first_location, line.focus_target)
                return
            case commands.TURNTO():
                self._facing, self._faced = line.target, None
                if line.target:
                    return
            case commands.STOP():
                self._move = None
            case commands.SHOOT():
                self._fired_at = self._clock
            case commands.STOPSHOOT() | commands.CHANGEWEAPON():
                self._fired_at = None
        yield line

    def _keep_up(self) -> Iterator[Command]:
        """UT99 runs to one point and turns to no player, so the client goes on to the next, and follows."""
        move, legs = self._move, self.pilot.legs
        if move and (corner := move.first_location) and (onward := move.second_location):
            ahead, way = (corner - legs.position).flat(), (onward - legs.position).flat().unit()
            arrives = ahead.length < legs.velocity.length * BATCH_SECONDS
            if arrives and ahead.dot(way) > 0 and abs(ahead.dot(way.sideways())) < _CUT:
                self._move = None
                yield _run(onward, move.focus_target)
        if self._facing and self.view and self._fired_at is None:
            seen = (each.location for each in self.view[0].all(messages.PLR) if each.id == self._facing)
            if (place := next(seen, None)) and place != self._faced:
                self._faced = place
                yield commands.TURNTO(location=place)


def _run(place: Vec | None, facing: str | None) -> Command:
    return lines.STRAFE(place, facing) if facing else lines.RUNTO(location=place)
