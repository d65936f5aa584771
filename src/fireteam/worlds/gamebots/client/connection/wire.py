"""One socket that never blocks, and the log of what crosses it."""

import contextlib
import socket
import time
from collections.abc import Sequence
from pathlib import Path

from fireteam.common.errors import InputError, Place
from fireteam.worlds.gamebots.client.connection.protocols import Protocol
from fireteam.worlds.gamebots.protocol import commands
from fireteam.worlds.gamebots.protocol.codec import LineTooLong, Splitter
from fireteam.worlds.gamebots.protocol.values import Command

_CHUNK = 1 << 18  # bytes read at once
_MOST_UNSENT = 1 << 20  # bytes


class Lost(Exception):
    """The connection is of no more use."""

    def __init__(self, cause: str, cure: str = "Check that the server is running, and see its log") -> None:
        super().__init__(cause)
        self.cause, self.cure = cause, cure


class WireLog:
    """Written as the match goes, so that a crash loses none of it."""

    def __init__(self, path: str) -> None:
        self._place, self._began = Place(path), time.monotonic()
        try:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            self._file = Path(path).open("wb", buffering=0)  # noqa: SIM115
        except OSError as error:
            raise self._refusal(error) from None
        self._write(
            "# Fireteam wire log, version 1: real seconds, connection, > sent or < received or ! note\n"
        )

    def add(self, label: str, mark: str, lines: Sequence[str]) -> None:
        head = f"{time.monotonic() - self._began:.3f} {label} {mark}"
        self._write("".join(f"{head} {line.encode('unicode_escape').decode()}\n" for line in lines))

    def close(self) -> None:
        self._file.close()

    def _write(self, text: str) -> None:
        try:
            self._file.write(text.encode())
        except OSError as error:
            raise self._refusal(error) from None

    def _refusal(self, error: OSError) -> InputError:
        return InputError(f"cannot write the file ({error.strerror})", self._place, "Choose another")


class Wire:
    def __init__(
        self, connection: socket.socket, label: str, log: WireLog | None, protocol: Protocol
    ) -> None:
        connection.setblocking(False)
        self.socket, self.label, self._log, self._protocol = connection, label, log, protocol
        self._splitter, self._unsent = Splitter(), b""

    def receive(self) -> list[str]:
        try:
            data = self.socket.recv(_CHUNK)
            lines = self._splitter.feed(data)
        except BlockingIOError:
            return []
        except OSError as error:
            raise Lost(f"the connection broke ({error.strerror})") from None
        except LineTooLong as error:
            raise Lost(str(error), f"Check that this is the port of {self._protocol.server}") from None
        if not data:
            raise Lost("the server closed the connection")
        if self._log and lines:
            self._log.add(self.label, "<", lines)
        return lines

    def send(self, lines: Sequence[Command]) -> None:
        """They leave on the next `flush`."""
        dialect = self._protocol.dialect
        self._unsent += dialect.encode(lines)
        if self._log and lines:
            hidden = commands.PASSWORD("(hidden)")
            texts = (dialect.write(hidden if type(each) is type(hidden) else each) for each in lines)
            self._log.add(self.label, ">", [text for text in texts if text])

    def stop_sending(self) -> None:
        """The other end reads this as a goodbye."""
        self._unsent = b""
        with contextlib.suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)

    def flush(self) -> None:
        try:
            if self._unsent:
                self._unsent = self._unsent[self.socket.send(self._unsent) :]
        except BlockingIOError:
            pass
        except OSError as error:
            raise Lost(f"the connection broke ({error.strerror})") from None
        if len(self._unsent) > _MOST_UNSENT:
            raise Lost("the server has stopped reading")
