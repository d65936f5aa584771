"""A stand-in for the GameBots2004 mod, in raw text, which shares no code with the codec or our server.

It runs in the test's own thread whenever the client would wait, and is the client's clock too.
So nothing depends on the machine's load.
"""

import contextlib
import re
import socket

from fireteam.game.settings import Settings
from fireteam.worlds.gamebots.client.connection.link import Hub
from fireteam.worlds.gamebots.client.world import GameBotsWorld

GAMES = {"dm": "BotDeathMatch", "tdm": "BotTeamGame", "ctf": "BotCTFGame", "ddom": "BotDoubleDomination"}


def nav(name, place, more="", links=()):
    """A link is its far end's name, then any attributes beyond the usual."""
    lines = [f"NAV {{Id M.{name}}} {{Location {place}}} {{Visible false}} {more}".strip(), "SNGP"]
    for link in links:
        end, _, rest = link.partition(" ")
        lines.append(f"INGP {{Id M.{end}}} {rest} {{Flags 1}} {{CollisionR 120}} {{CollisionH 120}}")
    return [*lines, "ENGP"]


ROW = [
    *nav("xRedFlagBase0", "-1000.00,0.00,0.00", "{JumpSpot True}", ["PlayerStart0"]),
    *nav(
        "PlayerStart0",
        "0.00,0.00,0.00",
        "{PlayerStart True}",
        ["xRedFlagBase0", "InventorySpot0", "xDomPointB0"],
    ),
    *nav(
        "InventorySpot0",
        "500.00,0.00,0.00",
        "{InvSpot True} {Item M.xWeaponBase0} {ItemClass XWeapons.SniperRiflePickup} {ItemSpawned True}",
        ["PlayerStart0", "xBlueFlagBase0", "xDomPointA0"],
    ),
    *nav("xBlueFlagBase0", "1000.00,0.00,0.00", "{JumpSpot True}", ["InventorySpot0"]),
    *nav("xDomPointB0", "0.00,500.00,0.00", "{DomPoint True} {DomPointController 255}", ["PlayerStart0"]),
    *nav("xDomPointA0", "500.00,500.00,0.00", "{DomPoint True} {DomPointController 255}", ["InventorySpot0"]),
]
ARMING = [
    "SPW",
    "AIN {Id M.AssaultRifle} {Type XWeapons.AssaultRifle} {PickupType XWeapons.AssaultRiflePickup}",
    "IPK {Id M.AssaultRiflePickup1} {Type XWeapons.AssaultRiflePickup} {Amount 100} {AmountSec 4}",
    "CWP {Id M.AssaultRifle} {PrimaryAmmo 100} {SecondaryAmmo 4} {Type XWeapons.AssaultRifle}",
    "AIN {Id M.ShieldGun} {Type XWeapons.ShieldGun} {PickupType XWeapons.ShieldGunPickup}",
    "IPK {Id M.ShieldGunPickup2} {Type XWeapons.ShieldGunPickup} {Amount 100} {AmountSec 100}",
]


def attributes(line):
    return dict(re.findall(r"\{(\S+) ([^}]*)\}", line))


class Peer:
    def __init__(self, connection, kind):
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket, self.kind = connection, kind
        self.raw, self.unsent, self.heard, self._read = b"", b"", [], 0
        self.id, self.me, self.sees = None, {}, []
        self.gets_batches, self.answers, self.open = False, True, True

    def say(self, *lines):
        self.unsent += "".join(f"{line}\r\n" for line in lines).encode("latin-1")

    def news(self, *names):
        """The commands of these names, if any are given, since the last call."""
        lines, self._read = self.heard[self._read :], len(self.heard)
        return [line for line in lines if not names or line.split()[0] in names]

    def hang_up(self):
        with contextlib.suppress(OSError):
            self.socket.send(self.unsent)
        self.socket.close()
        self.open = False


class Script:
    def __init__(self, monkeypatch):
        self.mode, self.level, self.navs, self.game_facts = "ctf", "CTF-M", ROW, ""
        self.item_classes, self.items, self.players, self.maps = [], [], [], ["CTF-M", "CTF-Other"]
        self.greeting, self.password, self.body, self.handshake = "HELLO_BOT", None, "", None
        self.chunk = 1 << 20  # bytes sent at once
        self.time, self.peers, self.connections = 100.0, [], 0
        self.running = True  # the game's clock
        self.clock = 0.0  # real seconds, as the client has them
        self.on_beat = self.on_command = lambda *_: None
        self._listeners = {kind: socket.create_server(("127.0.0.1", 0)) for kind in ("bot", "control")}
        self.port, self.control_port = (each.getsockname()[1] for each in self._listeners.values())
        self._worlds = []
        for listener in self._listeners.values():
            listener.setblocking(False)
        wait = Hub._wait

        def serve_then_wait(hub, seconds):
            busy = self.serve()
            if seconds and not busy and not wait(hub, 0):
                busy = self.beat()
                self.serve()
            return wait(hub, 0 if busy else min(seconds, 0.002))

        monkeypatch.setattr(Hub, "_wait", serve_then_wait)
        monkeypatch.setattr(Hub, "now", lambda _: self.clock)

    def address(self, control=False, options=""):
        return f"gamebots://127.0.0.1:{self.port}?control={self.control_port if control else 'none'}{options}"

    def open(self, control=False, options="", natives=(), **settings):
        usual = {"world": self.address(control, options), "mode": self.mode, "size": "1:0"}
        self._worlds.append(GameBotsWorld(Settings().changed(usual | settings), natives))
        return self._worlds[-1]

    @property
    def bots(self):
        return [peer for peer in self.peers if peer.id and peer.open]

    @property
    def control(self):
        return [peer for peer in self.peers if peer.kind == "control"][-1]

    def close(self):
        for world in self._worlds:
            world.close()
        for each in [*self._listeners.values(), *(peer.socket for peer in self.peers)]:
            each.close()

    def serve(self):
        busy = False
        for kind, listener in self._listeners.items():
            with contextlib.suppress(BlockingIOError):
                self.peers.append(peer := Peer(listener.accept()[0], kind))
                self.connections += 1
                if self.greeting is None:
                    peer.hang_up()
                elif self.greeting:
                    peer.say(self.greeting if kind == "bot" else "HELLO_CONTROL_SERVER")
        for peer in [peer for peer in self.peers if peer.open]:
            with contextlib.suppress(BlockingIOError):
                self._read(peer)
            if peer.unsent and peer.open:
                with contextlib.suppress(OSError):
                    peer.unsent, busy = peer.unsent[peer.socket.send(peer.unsent[: self.chunk]) :], True
        return busy

    def beat(self):
        self.time += 0.25 * self.running
        self.clock += 0.25 / 1.1
        self.on_beat()
        watchers = [peer for peer in self.peers if peer.open and peer.gets_batches]
        for peer in watchers:
            own = ["SLF " + " ".join(f"{{{key} {value}}}" for key, value in peer.me.items())] * bool(peer.id)
            peer.say(f"BEG {{Time {self.time:.2f}}}", *own, *peer.sees, f"END {{Time {self.time:.2f}}}")
        return bool(watchers)

    def _read(self, peer):
        try:
            data = peer.socket.recv(1 << 20)
        except ConnectionError:
            data = b""
        if not data:
            peer.hang_up()
        peer.raw += data
        for line in peer.raw.decode("latin-1").split("\r")[len(peer.heard) : -1]:  # as the mod does
            peer.heard.append(line.removeprefix("\n"))
            if peer.answers and not self.on_command(peer, peer.heard[-1]):
                self._answer(peer, line.split()[0], attributes(line))

    def _answer(self, peer, name, given):
        if name == "READY" and self.password:
            peer.say("PASSWORD {BlockedByIP 127.0.0.1}")
        elif name == "PASSWORD" and given["Password"] != self.password:
            peer.say("PASSWDWRONG")
            peer.hang_up()
        elif name in ("READY", "PASSWORD"):
            peer.say(*["PASSWDOK"] * (name == "PASSWORD"), *self._handshake(peer))
            peer.gets_batches = peer.kind == "control"
        elif name == "INIT":
            peer.id, peer.gets_batches = f"M.RemoteBot{self.peers.index(peer)}", True
            peer.me = {"Id": f"SELF_{peer.id}", "BotId": peer.id, "Team": given["Team"], "Health": 100}
            peer.me |= {"Location": "0.00,0.00,0.00", "Velocity": "0.00,0.00,0.00", "Rotation": "0,0,0"}
            peer.me |= {"Weapon": "M.AssaultRifle", "PrimaryAmmo": 100, "SecondaryAmmo": 4, "Combo": "None"}
            peer.say(f"CONFCH {{Id {peer.id}_CONFCH}}", f"INITED {{BotId {peer.id}}} {self.body}", *ARMING)
        elif name == "QUIT":
            peer.hang_up()
        elif name == "PING":
            peer.say("PONG")
        elif name == "GETMAPS":
            peer.say("SMAP", *(f"IMAP {{Name {each}}}" for each in self.maps), "EMAP")
        elif name == "CHANGEMAP" and given["MapName"] in self.maps:
            self.level = given["MapName"]
            for each in [each for each in self.peers if each.open]:
                each.say(f"MAPCHANGE {{MapName {self.level}}}", "FIN")
                each.hang_up()
        elif name == "ADDBOT":
            peer.say(f"JOIN {{Id M.GBxBot{len(peer.heard)}}} {{Name {given['Name']}}}")
        elif name == "CONFGAME" and "Restart" in given:
            for each in [peer, *self.bots]:
                life = ["DIE {Killer None} {DamageType Engine.DamageType}", *ARMING] * bool(each.id)
                each.say("GAMERESTART {Started True}", *life, "GAMERESTART {Finished True}")

    def _handshake(self, peer):
        if self.handshake is not None:
            return self.handshake
        return [
            "SHS",
            f"NFO {{Gametype {GAMES[self.mode]}}} {{Level {self.level}}} {self.game_facts}",
            *("SMUT", "EMUT", "SITC", *self.item_classes, "EITC"),
            *(["SNAV", *self.navs, "ENAV"] if peer.kind == "bot" else []),
            *("SINV", *self.items, "EINV", "SPLR", *self.players, "EPLR", "EHS"),
        ]
