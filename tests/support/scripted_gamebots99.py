"""A stand-in for UT99's Gamebots, in raw text as its old clients read it. It shares no code with the codec.

Its level is two rooms that cannot see each other, and a shelf that no path reaches.
"""

import math

from support.scripted_gamebots import Script

from fireteam.game.settings import Settings
from fireteam.worlds.catalogue import open_world

POINTS = {
    "PlayerStart0": (0, 0, 0),
    "InventorySpot0": (400, 0, 0),
    "ControlPoint0": (0, 400, 0),
    "PathNode0": (800, 0, 0),
    "PathNode1": (800, 700, 0),
    "PathNode2": (800, 1400, 0),
    "ControlPoint1": (1200, 1400, 0),
    "PathNode3": (300, -300, 500),
}
PAIRS = [
    ("PlayerStart0", "ControlPoint0"),
    ("PlayerStart0", "InventorySpot0"),
    ("InventorySpot0", "PathNode0"),
    ("PathNode0", "PathNode1"),
    ("PathNode1", "PathNode2"),
    ("PathNode2", "ControlPoint1"),
]
LINKS = {*PAIRS, *((end, start) for start, end in PAIRS)}
_STRIDE = 80  # units in a batch


def text(place):
    return ",".join(f"{part:f}" for part in place)


def nearest(place):
    return min(POINTS, key=lambda name: math.dist(POINTS[name], place))


def path(start, goal):
    paths = [[start]]
    for each in paths:
        paths += [[*each, end] for begin, end in sorted(LINKS) if begin == each[-1] and end not in each]
    return next((each[1:] for each in paths if each[-1] == goal), [])


class Script99(Script):
    def __init__(self, monkeypatch):
        super().__init__(monkeypatch)
        self.mode, self.shift, self.tells_time = "dom", 0, True
        self.greeting = "NFO {Gametype BotDomination} {Level DOM-M} {TimeLimit 0} {GoalTeamScore 100}"
        self.scores, self.owners = [0.0, 0.0], {"ControlPoint0": 255, "ControlPoint1": 255}

    def address(self, options=""):
        return f"gamebots99://127.0.0.1:{self.port}?{options}"

    def open(self, options="", natives=(), **settings):
        usual = {"world": self.address(options), "mode": self.mode, "size": "1:0"}
        self._worlds.append(open_world(Settings().changed(usual | settings), natives))
        return self._worlds[-1]

    def names(self):
        """Of all who have joined."""
        return [peer.me["Name"] for peer in self.peers if peer.id]

    def beat(self):
        self.time += 0.2 * self.running
        self.clock += 0.2
        self.on_beat()
        watchers = [peer for peer in self.bots if peer.gets_batches]
        for peer in watchers:
            gap = math.dist(peer.place, peer.goal)
            share = min(1.0, _STRIDE / gap) if gap else 0.0
            step = [(to - at) * share for at, to in zip(peer.place, peer.goal, strict=True)]
            peer.place = [at + by for at, by in zip(peer.place, step, strict=True)]
            me = peer.me | {"Location": text(peer.place), "Velocity": text(by * 5 for by in step)}
            own = "SLF " + " ".join(f"{{{key} {value}}}" for key, value in me.items())
            time = f"{{Time {self.time:f}}}" * self.tells_time
            peer.say(f"BEG {time}", own, self._game(peer), *self._view(peer), *peer.sees, f"END {time}")
        return bool(watchers)

    def _game(self, peer):
        players = " ".join(f"{{{each.id} {each.frags:f}}}" for each in self.bots)
        teams = " ".join(f"{{{team} {score:f}}}" for team, score in enumerate(self.scores))
        owners = " ".join(f"{{DOM-M.{name} {owner}}}" for name, owner in self.owners.items())
        return f"GAM {{PlayerScores {players}}} {{TeamScores {teams}}} {{DomPoints {owners}}} {peer.flags}"

    def _view(self, peer):
        here = nearest(peer.place)
        for name, (x, y, z) in POINTS.items():
            reachable = name == here or (here, name) in LINKS
            if not (reachable or (name, here) == ("PathNode3", "PlayerStart0")):
                continue
            seen = f"{{Location {text((x + self.shift, y, z))}}} {{Reachable {reachable}}}"
            if name in self.owners:
                yield f"DOM {{Id DOM-M.{name}}} {seen} {{Controller {self.owners[name]}}}"
            else:
                yield f"NAV {{Id DOM-M.{name}}} {seen}"

    def _answer(self, peer, name, given):
        if name == "INIT":
            peer.id, peer.gets_batches = f"DOM-M.RemoteBot{self.peers.index(peer)}", True
            peer.place = peer.goal = POINTS["PlayerStart0"]
            peer.frags, peer.flags = 0, ""
            peer.me = {"Id": peer.id, "Name": given["Name"], "Team": given["Team"], "Rotation": "0,0,0"}
            peer.me |= {"Health": 100, "Armor": 0, "Weapon": "DOM-M.enforcer3", "CurrentAmmo": 30}
        elif name in ("RUNTO", "STRAFE"):
            peer.goal = [float(part) for part in given["Location"].split(",")]
        elif name == "STOP":
            peer.goal = peer.place
        elif name == "GETPATH":
            steps = path(nearest(peer.place), nearest([float(part) for part in given["Location"].split(",")]))
            places = ((POINTS[step][0] + self.shift, *POINTS[step][1:]) for step in steps)
            told = (
                f"{{{n} DOM-M.{step} {text(at)}}}"
                for n, (step, at) in enumerate(zip(steps, places, strict=True))
            )
            peer.say(f"PTH {{Id {given['Id']}}} {' '.join(told)}")
        elif name == "PING":
            peer.say("PONG ")
