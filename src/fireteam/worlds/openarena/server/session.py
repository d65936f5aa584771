"""A server and our connections to it, frame by frame."""

import contextlib
import select
import socket
import time
from collections.abc import Callable, Mapping, Sequence

from fireteam.common.files import write_file
from fireteam.levels.quake.install import Install
from fireteam.levels.quake.pk3 import MapFiles
from fireteam.worlds.openarena.protocol.client import FRAME_MS, Client, Controls, plain
from fireteam.worlds.openarena.server import process as servers
from fireteam.worlds.openarena.server.lockstep import LockStep
from fireteam.worlds.openarena.server.process import HOST, START_SECONDS, Server, ServerError

_USUAL_INFO = {"rate": "90000", "snaps": "20", "handicap": "100"}
_USUAL_INFO |= dict.fromkeys(("model", "headmodel", "team_model", "team_headmodel"), "sarge")
_NO_CONTROLS = Controls()
_ASK_AGAIN = 0.25  # seconds between requests for a challenge, of which the server grants one a second
_JOIN_FRAMES = 1200  # after which a step of joining has failed


class Connection(Client):
    def __init__(self, port: int, number: int, info: Mapping[str, str], *, with_entities: bool) -> None:
        own = {"cl_guid": f"{number + 1:032X}"}
        super().__init__(1000 + number, _USUAL_INFO | own | dict(info), with_entities=with_entities)
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.setblocking(False)
        self.socket.bind((HOST, 0))
        self.socket.connect((HOST, port))

    def send(self, packet: bytes) -> None:
        try:  # noqa: SIM105 (this runs too often for a context manager)
            self.socket.send(packet)
        except OSError:
            pass  # as good as lost; a server that is gone shows when we wait for it

    def listen(self, until: int) -> None:
        """Read what has come, but no further than the snapshot of that time."""
        try:
            while self.inbox.time < until or not self.inbox.active:
                self.receive(self.socket.recv(2048))
        except OSError:
            pass


class Session:
    def __init__(self, seed: int, *, realtime: bool) -> None:
        self.server = Server()
        self.connections: list[Connection] = []
        self.time = 0  # on the server's clock, in milliseconds
        self._lockstep = None if realtime else LockStep(self.server, seed)
        self._commands: list[str] = []
        self._map = ""

    def start(self, install: Install, port: int, variables: Mapping[str, object], files: MapFiles) -> None:
        name = plain(files.name)
        for kind, source in (("bsp", files.bsp), ("aas", files.aas)):
            if source and (source.path not in install.paks or name != files.name):
                write_file(self.server.folder / "maps" / f"{name}.{kind}", source.read())
        self.server.start(install, port, dict(LockStep.variables) if self._lockstep else {})
        # `devmap` unlocks the variables that fix a frame's length and hold the game's own bots.
        # It also lets clients cheat, so it is not for a server that people can join.
        load = "map" if port else "devmap"
        commands = [*(f"set {key} {value}" for key, value in variables.items()), f"{load} {name}"]
        if self._lockstep:
            self._lockstep.begin(commands)
        else:
            self.server.tell(*commands, "echo fireteam-loaded")
            self.server.wait_for(lambda: "fireteam-loaded" in self.server.output())
        self._map = files.name
        self._check_map()

    def add(self, info: Mapping[str, str], *, with_entities: bool) -> Connection:
        """A client that has its challenge, and takes no slot until it is told to `enter`."""
        connection = Connection(self.server.port, len(self.connections), info, with_entities=with_entities)
        self.connections.append(connection)
        for _ in range(round(START_SECONDS / _ASK_AGAIN)):
            connection.send(connection.greeting())
            self.idle()
            if connection.challenge is not None:
                return connection
            time.sleep(_ASK_AGAIN)
        raise self.server.failure()

    def enter(self, connection: Connection) -> None:
        connection.send(connection.greeting())
        self.idle_until(lambda: connection.connected, "let a client in")

    def tell(self, command: str) -> None:
        self._commands.append(command)

    def idle(self) -> None:
        """A frame in which nobody does anything."""
        for connection in self.connections:
            if connection.connected:
                connection.send(connection.packet(_NO_CONTROLS, self.time + FRAME_MS))
        self.advance(START_SECONDS)

    def idle_until(self, done: Callable[[], object], what: str) -> None:
        for _ in range(_JOIN_FRAMES):
            if done():
                return
            self._check_map()
            self.idle()
        raise ServerError(f"the OpenArena server did not {what}", cure=self.server.failure().cure)

    def advance(self, timeout: float | None = None) -> None:
        """Wait for the next frame and read its snapshots."""
        commands, self._commands = self._commands, []
        timeout = timeout or servers.STALL_SECONDS
        if self._lockstep:
            self._lockstep.advance(commands, timeout)
            self.time += FRAME_MS if self.time else 0
            self._listen(self.time or 1 << 31)
        else:
            if commands:
                self.server.tell(*commands)
            self._await_snapshots(timeout)
            self._listen(1 << 31)

    def close(self) -> None:
        self.server.close()
        if self._lockstep:
            self._lockstep.close()
        for connection in self.connections:
            connection.socket.close()

    def _check_map(self) -> None:
        """After an error in the game's code the process lives on, with no map."""
        output = self.server.output()
        if "Server crashed" not in output:
            return
        if "Couldn't find a spawn point" in output:
            why = "it has nowhere to put a new player"
            cause = f"OpenArena cannot play the map {self._map} in this mode: {why}"
            raise ServerError(cause, cure="Choose another map, or play this one with `--world arena`")
        raise ServerError(f"OpenArena cannot load the map {self._map}", cure=self.server.failure().cure)

    def _listen(self, until: int) -> None:
        for connection in self.connections:
            connection.listen(until)
            if connection.dismissed:
                raise ServerError(f"the OpenArena server sent a client away: {connection.dismissed}")
            if connection.inbox.time > self.time:
                self.time = connection.inbox.time

    def _await_snapshots(self, timeout: float) -> None:
        """The server serves its slots in order, so the last one's snapshot ends a frame."""
        playing: Sequence[Connection] = [each for each in self.connections if each.inbox.active]
        if not playing:
            time.sleep(FRAME_MS / 1000)
            self.server.check()
            return
        poll = select.poll()
        poll.register(max(playing, key=lambda each: each.inbox.slot).socket, select.POLLIN)
        for _ in range(round(timeout * 10)):
            with contextlib.suppress(OSError):
                if any(event == select.POLLIN for _, event in poll.poll(100)):
                    return
            self.server.check()
        raise self.server.failure()
