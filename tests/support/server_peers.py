"""Bare clients for the server's tests. They use no part of the codec, and read as strictly as Pogamut."""

import contextlib
import math
import re
import socket
import time
from pathlib import Path

from support.served_arena import open_listener

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.values import Rotator

YARD = str(Path(__file__).with_name("yard.toml"))
LINE = re.compile(r"[A-Z_]+( \{[A-Za-z0-9]+ [ -z|~]*\})*|UNKNOWN PLAYER|LOST CHILD")


class Line(dict):
    def __init__(self, text):
        assert LINE.fullmatch(text), text
        super().__init__(re.findall(r"\{(\w+) ([^}]*)\}", text))
        self.name = text.partition(" ")[0]

    def __bool__(self):
        return True

    def vector(self, key):
        return tuple(map(float, self[key].split(",")))


class Ut99Line(Line):
    """As Javabot needs it: with a space after its type. A list within an attribute becomes a dictionary."""

    def __init__(self, text):
        pair = r"\{([\w.-]+) ([ -z|~]*)\}"
        assert re.fullmatch(rf"[A-Z]+( |( {pair}| \{{\w+( {pair})+\}})+)", text), text
        for key, value in re.findall(r"\{(\w+) ((?:[^{}]|\{[^{}]*\})*)\}", text):
            self[key] = dict(re.findall(pair, value)) if "{" in value else value
        self.name = text.partition(" ")[0]


class Lines(list):
    @property
    def names(self):
        return [line.name for line in self]

    def all(self, name):
        return Lines(line for line in self if line.name == name)

    def last(self, name):
        return self.all(name)[-1]


class Peer:
    def __init__(self, port, turn=lambda: time.sleep(0.001), line=Line):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.setblocking(False)
        self.closed, self.history, self.id = False, Lines(), None
        self._turn, self._rest, self._taken, self._line = turn, b"", 0, line

    def send(self, *commands):
        self.socket.sendall("".join(command + "\r\n" for command in commands).encode("latin-1"))

    def read(self):
        with contextlib.suppress(BlockingIOError):
            while not self.closed:
                try:
                    data = self.socket.recv(1 << 20)
                except ConnectionError:
                    data = b""
                *lines, self._rest = (self._rest + data).split(b"\r\n")
                self.history += (self._line(line.decode("ascii")) for line in lines)
                self.closed = not data

    def until(self, name=None):
        """The lines not yet taken, once one has this name; with None, once the server has closed."""
        end = time.monotonic() + 60
        while not (self.closed if name is None else name in Lines(self.history[self._taken :]).names):
            assert time.monotonic() < end and not self.closed, f"no {name} came"
            self._turn()
            self.read()
        lines, self._taken = Lines(self.history[self._taken :]), len(self.history)
        return lines

    def say(self, *commands):
        """Gives all that has come by the time they are carried out."""
        self.send(*commands, "PING")
        return Lines(line for line in self.until("PONG") if line.name != "PONG")

    @property
    def me(self):
        self.say()
        return self.history.last("SLF")

    @property
    def place(self):
        self.say()
        return self.history.last("UPD").vector("Loc")

    def distance(self, point):
        return math.dist(self.place, point)


class Site:
    """A server that is turned by hand, and its clients."""

    def __init__(self, *teams, **settings):
        self.log, self.peers = [], []
        usual = {"mode": "dm", "map": YARD, "spawn_protection": 0, "log": self.log.append}
        self.listener = open_listener(*teams, **(usual | settings))

    def connect(self, control=False):
        self.peers.append(
            Peer(self.listener.control_port if control else self.listener.port, self.listener.attend)
        )
        return self.peers[-1]

    def control(self):
        peer = self.connect(control=True)
        peer.say("READY")
        return peer

    def bot(self, name="Ann", at=None, yaw=0, more=""):
        """One that has joined, and had its first batch."""
        peer = self.connect()
        place = f" {{Location {','.join(map(str, at))}}} {{Rotation 0,{yaw},0}}" if at else ""
        peer.id = peer.say(f"INIT {{Name {name}}}{place} {more}").last("INITED")["BotId"]
        self.play(0.05)
        peer.say()
        return peer

    def play(self, seconds):
        for _ in range(round(seconds / 0.05)):
            self.listener.attend()
            self.listener.step()

    def after(self, peer, seconds, *commands):
        """What the peer is told from its commands until so much later."""
        lines = peer.say(*commands)
        self.play(seconds)
        return Lines(lines + peer.say())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.close()
        for peer in self.peers:
            peer.socket.close()


class Ut99Site(Site):
    def __init__(self, *teams, **settings):
        super().__init__(*teams, protocol="ut99", **settings)

    def connect(self):
        self.peers.append(Peer(self.listener.port, self.listener.attend, Ut99Line))
        return self.peers[-1]

    def bot(self, name="Ann", at=None, yaw=0, team=0):
        """The dialect cannot ask for a place, so the server is told directly."""
        peer, game = self.connect(), self.listener.game
        peer.say(f"Init  {{Name {name}}}  {{Team {team}}}")
        peer.id, player = [*game.served.players.items()][-1]
        if at:
            game.respawn(player, Vec(*map(float, at)), Rotator(0, yaw))
        self.after(peer, 0.2)
        return peer


def graph_of(lines):
    """The NAV lines by id, and for each id its INGP lines by their far end."""
    points, links = {}, {}
    for line in lines[lines.names.index("SNAV") : lines.names.index("ENAV")]:
        if line.name == "NAV":
            points[line["Id"]] = line
            outgoing = links[line["Id"]] = {}
        elif line.name == "INGP":
            outgoing[line["Id"]] = line
    return points, links
