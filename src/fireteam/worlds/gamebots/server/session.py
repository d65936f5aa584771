"""What all the ports have in common."""

import abc
import hmac
import math
import time

import msgspec

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.codec import encode
from fireteam.worlds.gamebots.protocol.units import ZERO
from fireteam.worlds.gamebots.protocol.values import Command
from fireteam.worlds.gamebots.server import lists
from fireteam.worlds.gamebots.server.chat import LONGEST_TEXT
from fireteam.worlds.gamebots.server.clients import ClientBot
from fireteam.worlds.gamebots.server.game import ServedGame
from fireteam.worlds.gamebots.server.served_match import ServedMatch
from fireteam.worlds.gamebots.server.wire import Wire

FURTHEST = 1e6  # units; a vector in a command is cut to this along each axis
SILENCE_SECONDS = 60.0  # before a client's first command, or its password
_NO_COMMAND = "it sent no command in time. End each with CR LF"
_NO_PASSWORD = "it sent no password in time. Pogamut's bots cannot, so serve them without one"
_TURN_SECONDS = 0.001  # of one client's commands, before the next client's
_COMMANDS_A_TURN = 8  # that are carried out however long they take
_LISTS = (c.READY, c.GETNAVS, c.GETINVS, c.GETITC, c.GETPLRS)  # each of which counts as half a turn


class Session(abc.ABC):
    bot: ClientBot | None = None  # only on the bot port, after INIT

    def __init__(self, game: ServedGame, wire: Wire) -> None:
        self.game, self.wire = game, wire
        self.trusted = not game.password
        self._due_by = time.monotonic() + SILENCE_SECONDS

    @property
    def served(self) -> ServedMatch:
        return self.game.served

    def forget_bot(self) -> None:
        self.bot = None

    def take_turn(self) -> None:
        """Carry out the commands that have come, or this client's share of them."""
        self.wire.receive()
        began, count = time.thread_time(), 0
        while (command := self.wire.next_command()) is not None:
            _cut_vectors(command)
            self._obey(command) if self.trusted else self._challenge(command)
            count += _COMMANDS_A_TURN // 2 if isinstance(command, _LISTS) else 1
            if self.trusted:
                self._due_by = math.inf
            if count >= _COMMANDS_A_TURN and time.thread_time() - began > _TURN_SECONDS:
                break
        if time.monotonic() > self._due_by:
            self.wire.close(_NO_COMMAND if self.trusted else _NO_PASSWORD)

    @abc.abstractmethod
    def after_step(self) -> None: ...

    @abc.abstractmethod
    def _shake_hands(self) -> None: ...

    def _obey(self, command: Command) -> None:
        """Whatever has no meaning here is ignored, as in the game."""
        match command:
            case c.READY():
                self._shake_hands()
            case c.QUIT():
                self.wire.close()
            case c.GETNAVS():
                self.wire.send_bytes(lists.navigation_points(self.served))
            case c.GETINVS():
                self.wire.send_bytes(lists.pickups(self.served))
            case c.GETITC():
                self.wire.send_bytes(lists.item_class(self.served, command.type))

    def _challenge(self, command: Command) -> None:
        if isinstance(command, c.READY):
            self.wire.send(m.PASSWORD(blocked_by_ip=self.wire.address))
        elif isinstance(command, c.PASSWORD):
            if hmac.compare_digest((command.password or "").encode(), self.game.password.encode()):
                self.trusted = True
                self.wire.send(m.PASSWDOK())
                self._shake_hands()
            else:
                self.wire.send(m.PASSWDWRONG())
                self.wire.close("its password is wrong. Give it the server's")

    def _trace(self, command: c.TRACE | c.FTRACE, start: Vec | None, spared: int | None) -> None:
        if start is None or command.to is None:
            return
        id, players = command.id or "", isinstance(command, c.TRACE) and bool(command.trace_actors)
        met = self.served.world.trace(start, command.to, players, spared)
        if isinstance(command, c.FTRACE):
            self.wire.send(m.FTR(id=id, from_=start, to=command.to, result=met is not None))
            return
        line = m.TRC(id=id, from_=start, to=command.to, result=met is not None)
        line.hit_location, line.hit_normal = (met.position, met.normal) if met else (ZERO, ZERO)
        line.hit_id = self.served.obstacle_id(met)
        self.wire.send(line)


def control_message(command: c.SENDCTRLMSG) -> bytes:
    line = m.CTRLMSG()
    for name in line.__struct_fields__:
        value = getattr(command, name)
        setattr(line, name, value[:LONGEST_TEXT] if isinstance(value, str) else value)
    return encode([line])


def _cut_vectors(command: Command) -> None:
    for name, value in msgspec.structs.asdict(command).items():
        if type(value) is Vec and max(map(abs, value)) > FURTHEST:
            setattr(command, name, value * (FURTHEST / max(map(abs, value))))
