"""Connections that shake hands, notice silence and come back, all served by one loop."""

import contextlib
import selectors
import socket
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

from fireteam.common.errors import InputError, Place
from fireteam.game.settings import PASSWORD_VARIABLE
from fireteam.worlds.gamebots.client.connection.address import Address
from fireteam.worlds.gamebots.client.connection.wire import Lost, Wire, WireLog
from fireteam.worlds.gamebots.protocol import commands, messages
from fireteam.worlds.gamebots.protocol.values import Command, Message, clean_text

_MOST_HANDSHAKE_LINES = 300_000
_POLL = 0.02  # real seconds
_GREETINGS: dict[type, str] = {messages.HELLO_BOT: "bot", messages.HELLO_CONTROL_SERVER: "control"}


class Timeouts(NamedTuple):
    """In real seconds."""

    quiet: float = 2.0  # of silence before a PING; a dead or paused bot is sent nothing
    pong: float = 5.0
    answer: float = 10.0  # for a greeting or any other answer
    brief: float = 2.0  # for the greeting of a control port that was only guessed, and for a goodbye
    first_retry: float = 0.5  # doubled at each failure
    last_retry: float = 8.0
    outage: float = 60.0  # for a whole handshake, a new map, or the game's clock to move again


class LinkHandler(Protocol):
    """Who talks through a link."""

    def joined(self) -> None:
        """After each handshake."""

    def hear(self, message: Message) -> None: ...

    def act(self) -> None:
        """All that has arrived has been heard."""

    def lost(self) -> None: ...


class Hub:
    def __init__(self, address: Address, password: str, log: WireLog | None) -> None:
        self.host, self.protocol = address.host, address.protocol
        self.password, self.log, self.timeouts = password, log, Timeouts()
        self.links: list[Link] = []
        self.selector = selectors.DefaultSelector()

    def now(self) -> float:
        return time.monotonic()

    def pump(self, seconds: float = _POLL) -> bool:
        """Send, wait at most so long, and hear what has come. True if anything had."""
        self.flush()
        ready = self._wait(seconds)
        for link in ready:
            link.read()
        for link in self.links:
            link.tend()
        self.flush()
        return bool(ready)

    def flush(self) -> None:
        for link in self.links:
            link.flush()

    def until(self, done: Callable[[], object], seconds: float) -> bool:
        end = self.now() + seconds
        while not done() and self.now() < end:
            self.pump()
        return bool(done())

    def leave(self) -> None:
        """Wait for the server to hang up, so that whoever comes next finds the server empty."""
        try:
            for link in self.links:
                link.quit()
            self.until(lambda: not any(link.ready for link in self.links), self.timeouts.brief)
        finally:
            for link in self.links[:]:
                link.close()

    def close(self) -> None:
        with self.selector:
            self.leave()

    def _wait(self, seconds: float) -> list["Link"]:
        if not self.selector.get_map():  # Windows cannot select among none
            time.sleep(seconds)
            return []
        return [key.data for key, _ in self.selector.select(seconds)]


class Link:
    def __init__(self, hub: Hub, port: int, kind: str, label: str) -> None:
        """`kind` is "bot" or "control"."""
        self._hub, self.port, self._kind, self.label = hub, port, kind, label
        self.place = Place(
            f"{hub.protocol.scheme}://{f'[{hub.host}]' if ':' in hub.host else hub.host}:{port}"
        )
        self.handshake: list[Message] = []
        self.ready = False  # the handshake is over
        self.finished = False  # the server said FIN, so there is no coming back
        self.trouble: Lost | None = None  # the last
        self._handler: LinkHandler | None = None
        self._wire: Wire | None = None
        self._retry_at: float | None = None
        self._pinged_at: float | None = None
        self._retry_after = hub.timeouts.first_retry
        self._level: str | None = None

    def open(self, seconds: float | None = None) -> "Link":
        """Connect and shake hands, or raise `InputError`. `seconds` are for the greeting."""
        hub, seconds = self._hub, seconds or self._hub.timeouts.answer
        try:
            connection = socket.create_connection((hub.host, self.port), seconds)
            self._peer = connection.family, connection.getpeername()
        except OSError as error:
            cure = f"Start the server (`{hub.protocol.serve}` is one), and check the host and the port"
            raise InputError(f"cannot connect ({error.strerror or error})", self.place, cure) from None
        hub.links.append(self)
        self._begin(connection, seconds)
        while not (self.ready or self.trouble):
            hub.pump()
        if self.trouble:
            self.close()
            raise self.error()
        return self

    def attach(self, handler: LinkHandler, label: str) -> None:
        self._handler, self.label = handler, label
        if self._wire:
            self._wire.label = label
        handler.joined()

    def error(self) -> InputError:
        trouble = self.trouble or Lost("the server ended the game")
        return InputError(trouble.cause, self.place, trouble.cure)

    def send(self, *lines: Command) -> None:
        """What is sent while the link is down is dropped."""
        if self._wire and self.ready:
            self._wire.send(lines)

    def read(self) -> None:
        try:
            for line in self._wire.receive() if self._wire else ():
                self._heard_at, self._pinged_at = self._hub.now(), None
                message = self._hub.protocol.dialect.read_message(line)
                if not self.ready:
                    (self._shake_hands if self._hub.protocol.greets else self._hear_game)(line, message)
                elif isinstance(message, messages.FIN):
                    self.finished = True
                elif message is not None and self._handler:
                    self._handler.hear(message)
        except Lost as trouble:
            self.drop(trouble)
        if self.ready and self._handler:
            self._handler.act()

    def flush(self) -> None:
        try:
            if self._wire:
                self._wire.flush()
        except Lost as trouble:
            self.read()  # its last words may say why
            self.drop(trouble)

    def tend(self) -> None:
        now, timeouts = self._hub.now(), self._hub.timeouts
        if self._wire is None:
            if self._retry_at is not None and now >= self._retry_at and not self.finished:
                self._rejoin()
        elif not self.ready:
            if now - self._heard_at > self._answer_within or now - self._began_at > timeouts.outage:
                what = "the handshake stopped half way" if self._greeted else "no greeting came"
                cure = f"Check that this is the {self._kind} port of {self._hub.protocol.server}"
                self.drop(Lost(what, cure))
        elif self._pinged_at is None:
            if now - self._heard_at > timeouts.quiet:
                self._pinged_at = now
                self.send(commands.PING())
        elif now - self._pinged_at > timeouts.pong:
            self.drop(Lost("the server does not answer PING"))

    def drop(self, trouble: Lost) -> None:
        """Hang up, and if anybody talks through this link, try again later."""
        if self._wire is None:
            return
        was_ready, self.trouble = self.ready, trouble
        self._hang_up()
        if self._hub.log:
            self._hub.log.add(self.label, "!", [trouble.cause])
        if self._handler:
            if was_ready:
                self._handler.lost()
            self._back_off()

    def quit(self) -> None:
        self._handler, self.finished = None, True
        if self._hub.protocol.greets:
            self.send(commands.QUIT())
        elif self._wire:
            self._wire.stop_sending()

    def start_over(self) -> None:
        """Hang up, and connect again at once."""
        self.drop(Lost("the client hung up to join afresh"))
        self._retry_at, self._retry_after = self._hub.now(), self._hub.timeouts.first_retry

    def close(self) -> None:
        if self._wire:
            self._hang_up()
        if self in self._hub.links:
            self._hub.links.remove(self)

    def _hang_up(self) -> None:
        assert self._wire
        self._hub.selector.unregister(self._wire.socket)
        self._wire.socket.close()
        self._wire, self.ready = None, False

    def _back_off(self) -> None:
        if self._hub.now() - self._began_at > self._hub.timeouts.outage:  # that link was a good one
            self._retry_after = self._hub.timeouts.first_retry
        self._retry_at = self._hub.now() + self._retry_after
        self._retry_after = min(2 * self._retry_after, self._hub.timeouts.last_retry)

    def _begin(self, connection: socket.socket, seconds: float) -> None:
        with contextlib.suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._wire = Wire(connection, self.label, self._hub.log, self._hub.protocol)
        self._hub.selector.register(connection, selectors.EVENT_READ, self)
        self._began_at = self._heard_at = self._hub.now()
        self._pinged_at = None
        self._greeted, self._answer_within, self.handshake = False, seconds, []

    def _rejoin(self) -> None:
        """Without waiting: the server speaks first, so success and failure both show on reading."""
        family, peer = self._peer
        connection = socket.socket(family)
        connection.setblocking(False)
        connection.connect_ex(peer)
        self._begin(connection, self._hub.timeouts.answer)

    def _shake_hands(self, line: str, message: Message | None) -> None:
        assert self._wire
        match message:
            case messages.HELLO_BOT(server_full=True):
                raise Lost("the server is full", "Lower the size, or raise the server's MaxPlayers")
            case messages.PASSWORD() if self._greeted:
                if not self._hub.password:
                    raise Lost("the server asks for a password", f"Put it in {PASSWORD_VARIABLE}")
                self._wire.send([commands.PASSWORD(self._hub.password)])
            case messages.PASSWDWRONG():
                raise Lost("the server refused the password", f"Check {PASSWORD_VARIABLE}")
            case messages.NFO() if not self._greeted:
                raise Lost("this server speaks UT99's protocol", "Begin the address with gamebots99://")
            case _ if not self._greeted:
                if (kind := _GREETINGS.get(type(message))) != self._kind:
                    what = f"this is a {kind} port" if kind else f"the greeting was {clean_text(line[:40])!r}"
                    raise Lost(what, f"Give the {self._kind} port of a GameBots2004 server")
                self._wire.send([commands.READY()])
                self._greeted, self._answer_within = True, self._hub.timeouts.answer
            case messages.EHS():
                self._end_handshake()
            case Message():
                self._note(message)

    def _hear_game(self, line: str, message: Message | None) -> None:
        """UT99's handshake."""
        if line.startswith("HELLO"):
            raise Lost("this server speaks GameBots2004", "Begin the address with gamebots://")
        if not isinstance(message, messages.NFO):
            cure = f"Give the bot port of {self._hub.protocol.server}"
            raise Lost(f"the greeting was {clean_text(line[:40])!r}", cure)
        self._note(message)
        self._end_handshake()

    def _note(self, message: Message) -> None:
        if isinstance(message, messages.NFO):
            if self._level not in (None, message.level):
                self.finished = True
                raise Lost("the server has gone on to another map")
            self._level = message.level
        self.handshake.append(message)
        if len(self.handshake) > _MOST_HANDSHAKE_LINES:
            raise Lost(f"the handshake is longer than {_MOST_HANDSHAKE_LINES:,} lines")

    def _end_handshake(self) -> None:
        self.ready = True
        if self._handler:
            self._handler.joined()
