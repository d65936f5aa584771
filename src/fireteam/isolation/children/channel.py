"""Whole messages over a socket."""

import os
import pickle
import select
import socket
import struct
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

POLL = 0.1  # real seconds

_SIZE = struct.Struct("<Q")
_CHUNK = 1 << 16


class TooLong(Exception):
    """The other end announced a message that is over the limit."""


class Channel:
    """Once the other end has gone, its methods raise EOFError."""

    def __init__(self, end: socket.socket) -> None:
        self.socket = end
        self._received = bytearray()
        self._sending = threading.RLock()
        self._waited: Callable[[], None] = lambda: None

    def watch(self, waited: Callable[[], None]) -> None:
        """While a message is incomplete, call `waited` at least every POLL seconds. It raises to give up."""
        self._waited = waited
        self.socket.settimeout(POLL)

    def send(self, data: bytes) -> None:
        rest = memoryview(_SIZE.pack(len(data)) + data)
        with self._sending:
            while True:
                try:
                    if not (rest := rest[self.socket.send(rest) :]):
                        return
                except TimeoutError:
                    pass
                except OSError:
                    raise EOFError from None
                self._waited()

    def receive(self, limit: float = float("inf")) -> bytes:
        received, has_waited = self._received, False
        while True:
            if len(received) >= _SIZE.size:
                if (size := _SIZE.unpack_from(received)[0]) > limit:
                    raise TooLong
                if len(received) >= (end := _SIZE.size + size):
                    data = bytes(memoryview(received)[_SIZE.size : end])
                    del received[:end]
                    return data
            if has_waited:
                self._waited()
            has_waited = True
            try:
                if not (more := self.socket.recv(_CHUNK)):
                    raise EOFError
            except TimeoutError:
                continue
            except OSError:
                raise EOFError from None
            received += more

    def stay_awake(self, seconds: float) -> None:
        """Keep the core until something arrives. Waking one that has gone idle takes longer than a tick."""
        if sys.platform == "linux" and not self._received:
            poll, deadline = select.poll(), time.perf_counter() + seconds
            poll.register(self.socket, select.POLLIN)
            while not poll.poll(0) and time.perf_counter() < deadline:
                os.sched_yield()

    def send_object(self, message: object) -> None:
        self.send(pickle.dumps(message))

    def receive_object(self) -> Any:
        """Only from a process that is trusted."""
        return pickle.loads(self.receive())
