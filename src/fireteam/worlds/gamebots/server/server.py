"""The ports, and the clock."""

import contextlib
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Self

from fireteam.common.errors import InputError
from fireteam.worlds.gamebots.protocol.codec import Dialect
from fireteam.worlds.gamebots.protocol.observer import OBSERVER
from fireteam.worlds.gamebots.protocol.ports import BOT_PORT, OBSERVER_PORT, Ports
from fireteam.worlds.gamebots.protocol.units import GAME_SECONDS_PER_SECOND
from fireteam.worlds.gamebots.server.control_session import ControlSession
from fireteam.worlds.gamebots.server.game import ServedGame
from fireteam.worlds.gamebots.server.observer_session import ObserverSession
from fireteam.worlds.gamebots.server.protocols import Protocol
from fireteam.worlds.gamebots.server.wire import Wire, listen

_POLL_SECONDS = 0.005  # the longest that a command waits
_MOST_BEHIND = 0.25  # game seconds that are made up for; a longer delay is lost from the game's clock
_ACCEPTS_A_TURN = 16


class Listener:
    """A game on its ports. It has no clock: it does only what it is called to do, and never blocks."""

    def __init__(
        self,
        make_game: Callable[[], ServedGame],
        protocol: Protocol,
        host: str,
        port: int,
        control_port: int,
        observer_port: int | None = None,
    ) -> None:
        self._protocol, self._controls, self._observers = protocol, None, None
        with contextlib.ExitStack() as cleanup:
            self._bots = cleanup.enter_context(listen(host, port, "--port"))
            if protocol.has_control:
                self._controls = cleanup.enter_context(listen(host, control_port, "--control-port"))
                self._observers = cleanup.enter_context(_listen_for_observers(host, port, observer_port))
            self.game = make_game()
            cleanup.callback(self.game.close)
            self._cleanup = cleanup.pop_all()
        self.host = host
        self.port: int = self._bots.getsockname()[1]
        self.control_port: int | None = self._controls.getsockname()[1] if self._controls else None
        self.observer_port: int | None = self._observers.getsockname()[1] if self._observers else None
        if self.control_port:
            self.game.ports = Ports(self.port, self.control_port)

    def attend(self) -> None:
        """Accept, carry out commands, and answer."""
        dialect = self._protocol.dialect
        _accept(self._bots, dialect, partial(self.game.connect_bot, self._protocol.session))
        if self._controls:
            _accept(self._controls, dialect, partial(self.game.connect_control, ControlSession))
        if self._observers:
            _accept(self._observers, OBSERVER, partial(self.game.connect_observer, ObserverSession))
        self.game.listen()
        self.game.flush()

    def step(self) -> None:
        """Play one step, unless the game is paused or has not begun, and send what comes of it."""
        if not (self.game.paused or self.game.waiting):
            self.game.step()
            self.game.flush()

    def close(self) -> None:
        self._cleanup.close()


class Server:
    """A GameBots server that runs in a thread of its own until it is closed."""

    def __init__(self, listener: Listener) -> None:
        self.host, self.port, self.control_port = listener.host, listener.port, listener.control_port
        self.observer_port, self._listener = listener.observer_port, listener
        self._stopping, self._stopped = threading.Event(), threading.Event()
        self._failure: BaseException | None = None
        threading.Thread(target=self._run, name="fireteam serve", daemon=True).start()

    def wait(self) -> None:
        """Block until the server stops. If one of its own bots has failed, raise that error."""
        while not self._stopped.wait(0.5):  # Windows lets no Ctrl+C into an endless wait
            pass
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def close(self) -> None:
        """Stop the server."""
        self._stopping.set()
        self.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        try:
            with contextlib.closing(self._listener):
                self._serve()
        except BaseException as error:
            self._failure = error
        finally:
            self._stopped.set()

    def _serve(self) -> None:
        listener, game, stepped_at = self._listener, self._listener.game, time.monotonic()
        while not self._stopping.is_set():
            listener.attend()
            now, rate = time.monotonic(), game.speed * GAME_SECONDS_PER_SECOND
            interval = game.served.world.step_seconds / rate
            if now >= stepped_at + interval:
                listener.step()
                stepped_at = max(stepped_at + interval, now - _MOST_BEHIND / rate)
            time.sleep(max(0.0, min(stepped_at + interval - time.monotonic(), _POLL_SECONDS)))


def _listen_for_observers(host: str, bot_port: int, wanted: int | None) -> socket.socket:
    """Few clients need this port, so a server that was given none never fails for want of it."""
    if wanted is None and bot_port == BOT_PORT:
        with contextlib.suppress(InputError):
            return listen(host, OBSERVER_PORT, "--observer-port")
    return listen(host, wanted or 0, "--observer-port")


def _accept(listener: socket.socket, dialect: Dialect, connect: Callable[[Wire], None]) -> None:
    for _ in range(_ACCEPTS_A_TURN):
        try:
            connection, address = listener.accept()
        except OSError:  # there is none, or it has gone again
            return
        connect(Wire(connection, f"{address[0]}:{address[1]}", dialect))
