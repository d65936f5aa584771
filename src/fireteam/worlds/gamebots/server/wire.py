"""One client's socket. Nothing here blocks, so that no client can delay another."""

import contextlib
import re
import socket
import time
from collections import deque

from fireteam.common.errors import InputError
from fireteam.worlds.gamebots.protocol.codec import Dialect, LineTooLong, Splitter
from fireteam.worlds.gamebots.protocol.ports import LAST_PORT
from fireteam.worlds.gamebots.protocol.values import Command, Message

MOST_UNSENT = 8_000_000  # bytes
STALL_SECONDS = 600.0  # for which a client may not read. Pogamut takes minutes to start on a large level
MOST_RUBBISH = 20  # lines in a row that are not of the protocol's form

_CONGESTED = 256_000  # bytes unsent, above which a client's commands wait
_BUSY = 32_000  # bytes unsent, above which it misses batches and chat
_SYSTEM_BUFFER = 128_000  # bytes; the system's own choice can hide minutes of unread messages
_READ = 16_384  # bytes at a time
_LINGER_SECONDS = 2.0  # for the last words to leave
_FORM = re.compile(r"[A-Za-z_]+ *(\{|$)")


class Wire:
    def __init__(self, connection: socket.socket, address: str, dialect: Dialect) -> None:
        self.address, self.dialect = address, dialect
        self.closing = False
        self.fault = ""  # why it was dropped
        self._socket = connection
        self._splitter, self._lines, self._unsent = Splitter(), deque[str](), bytearray()
        self._rubbish = MOST_RUBBISH - 1  # none at first, so that a web page cannot post commands
        self._moved_at = time.monotonic()
        connection.setblocking(False)
        with contextlib.suppress(OSError):
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    @property
    def closed(self) -> bool:
        return self._socket.fileno() < 0

    def receive(self) -> None:
        """Only once the lines so far are dealt with, so that a flood waits in its sender's buffer."""
        if self._lines or self.closed:
            return
        try:
            data = self._socket.recv(_READ)
            if not self.closing:
                self._lines += self._splitter.feed(data)
        except BlockingIOError:
            pass
        except LineTooLong as error:
            self.drop(f"{error}. End each with CR LF")
        except OSError:
            self.drop()
        else:
            if not data:
                self.close()

    def next_command(self) -> Command | None:
        while self._lines and len(self._unsent) < _CONGESTED:
            line = self._lines.popleft()
            if (command := self.dialect.read_command(line)) is not None:
                self._rubbish = 0
                return command
            self._rubbish = 0 if _FORM.match(line) else self._rubbish + 1
            if self._rubbish >= MOST_RUBBISH:
                self.drop(f"it does not speak {self.dialect.name}. Check the port and --protocol")
        return None

    def send(self, *messages: Message) -> None:
        self.send_bytes(self.dialect.encode(messages))

    def send_bytes(self, data: bytes) -> None:
        if not self.closing:
            if not self._unsent:
                self._moved_at = time.monotonic()
            self._unsent += data

    def offer(self, data: bytes) -> None:
        """For what would bury a client that is behind: chat, and batches, which the next one outdates."""
        if len(self._unsent) < _BUSY:
            self.send_bytes(data)

    def flush(self) -> None:
        if self._unsent:
            try:
                del self._unsent[: self._socket.send(self._unsent)]
                self._moved_at = time.monotonic()
            except BlockingIOError:
                pass
            except OSError:
                self.drop()
        waited = time.monotonic() - self._moved_at
        if self.closing and (not self._unsent or waited > _LINGER_SECONDS):
            self.drop()
        elif self._unsent and (waited > STALL_SECONDS or len(self._unsent) > MOST_UNSENT):
            self.drop("it does not read its messages. Read the socket all the time")

    def close(self, fault: str = "") -> None:
        """Once what has been sent so far has left."""
        self.closing, self.fault = True, self.fault or fault
        self._lines.clear()

    def drop(self, fault: str = "") -> None:
        self.close(fault)
        self._unsent.clear()
        # Closing on unread bytes resets the link, and loses the last words.
        with contextlib.suppress(OSError):
            self._socket.recv(_SYSTEM_BUFFER)
        self._socket.close()


def listen(host: str, port: int, option: str) -> socket.socket:
    if not 0 <= port <= LAST_PORT:
        raise InputError(f"there is no port {port}", cure=f"Give {option} a number from 0 to {LAST_PORT}")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=64)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0].lower()
        cure = f"Check --host, or choose another {option}; 0 takes any free one"
        raise InputError(f"cannot listen on {host}:{port}: {cause}", cure=cure) from None
    listener.setblocking(False)
    return listener
