"""GameBots beyond its codec. Both ends are in this process, and meet on loopback."""

import contextlib
from unittest import mock

import pytest
from fuzz.protocols import gamebots_seeds
from support.map_making import RULES
from support.paths import SAMPLES
from support.random_rules import PIT
from support.scripted_gamebots import ROW
from support.scripted_gamebots99 import Script99
from support.server_peers import Peer, Site, Ut99Site

import fireteam as ft
from fireteam.common.cache import keep
from fireteam.game.modes.capture_the_flag import CaptureTheFlag
from fireteam.worlds.gamebots.client.connection.handshake import Handshake
from fireteam.worlds.gamebots.client.level.level_builder import RemoteMap
from fireteam.worlds.gamebots.client.level.link_file import LinkFile
from fireteam.worlds.gamebots.client.level.traces import Traces
from fireteam.worlds.gamebots.client.ut99 import chart
from fireteam.worlds.gamebots.protocol.codec import UT2004
from fireteam.worlds.gamebots.protocol.messages import NFO

_WITHOUT_OTHER_MAPS = mock.patch("fireteam.running.serving.serve.shipped_maps", list)  # for speed
CHART = (SAMPLES / "chart-v1.json").read_bytes()
_SEEN = b"""PLR {Id DOM-M.Bot7} {Name Tam} {Team 1} {Location 300,50,0} {Rotation 0,16384,0} \
{Velocity 0,0,0} {Weapon Botpack.UT_FlakCannon} {Reachable True} {Firing 1} {AltFiring 0}
INV {Id DOM-M.minigun20} {Class Botpack.minigun2} {Location 400,0,-20} {Reachable True}
NAV {Id DOM-M.LiftCenter0} {Location 0,-200,0} {Reachable True}
DOM {Id DOM-M.ControlPoint0} {Location 0,400,0} {Reachable True} {Controller 1}

PTH {Id 1} {0 DOM-M.PathNode0 800,0,0} {1 DOM-M.Teleporter0 800,90,0} {2 DOM-M.Teleporter1 0,90,0}
AIN {Id DOM-M.minigun21} {Class Botpack.minigun2}
CWP {Id DOM-M.minigun21} {Class Botpack.minigun2}
SLF {Id DOM-M.RemoteBot0} {Team 0} {Location 9,0,0} {Velocity 1,0,0} {Rotation 0,0,0} {Health 60} {Armor 5} \
{Weapon DOM-M.minigun21} {CurrentAmmo 7}
DAM {Damage 20} {DamageType shredded} {Instigator DOM-M.Bot7}
HIT {Id DOM-M.Bot7} {Damage 9} {DamageType shot}
FLG {Id DOM-M.Flag1} {Team 1} {Location 1200,1400,0} {State Held} {Holder DOM-M.RemoteBot0}

KIL {Id DOM-M.Bot7} {Killer DOM-M.RemoteBot0} {DamageType shot}
GAM {PlayerScores {DOM-M.Bot7 2.0}} {TeamScores {0 1} {1 3}} {DomPoints {DOM-M.ControlPoint0 0}} {HaveFlag 1}
WAL {Id DOM-M.LevelInfo0} {Normal 1,0,0} {Location 9,0,0}
DIE {Killer DOM-M.Bot7} {DamageType jolted}
END {Time 100.9}
BEG {Time 100.9}
"""
TOLD = [mode + b"\n" + _SEEN for mode in (b"dom", b"ctf", b"dom uncharted")]
_ORDERED = b"""Init {Name Ann} {Team 0}

RUNTO {Location 0,-380,40}
TURNTO {Rotation 0,16384,0}
GETPATH {Id a} {Location 380,0,240}
CHECKREACH {Id b} {Location 0,0,40} {From 9,9,40}

STRAFE {Location 300,0,40} {Target None}
CHANGEWEAPON {Id Best}
SHOOT {Location 0,380,40} {Alt True}
MESSAGE {String a} {Global True}
"""
_OBSERVED = b"""READY
INIT {Name Ann}
CONF {UpdateTime 0.1} {All True} {Async True}

ALL
GAME

DISC
"""


def _turns(path):
    """An empty line lets the game go on."""
    return [turn.splitlines() for turn in path.read_text("latin-1").split("\n\n")[:8]]


def use_links(path):
    handshake = Handshake([NFO(level="CTF-M"), *map(UT2004.read_message, ROW)])
    LinkFile(str(path)).edit(handshake, RULES.movement)
    level = RemoteMap(handshake, RULES, CaptureTheFlag, Traces()).level
    level.distance(*level.bases.values())


def use_chart(path):
    _play_ut99(path.parent, "dom", path.read_bytes(), [], survey=False)


def use_ut99_client(path):
    """A stand-in for the game adds these lines to its batches. The first names the mode."""
    first, *turns = _turns(path)
    how = first[0] if first else ""
    known = CHART.replace(b'"bases": {}', b'"bases": {"0": [0, 0, 0], "1": [1200, 1400, 0]}')
    mode, survey = "ctf" if "ctf" in how else "dom", "uncharted" in how
    _play_ut99(path.parent, mode, b"" if survey else known, [first[1:], *turns], survey)


def _play_ut99(folder, mode, cached, turns, survey):
    game = NFO("BotCTFGame" if mode == "ctf" else "BotDomination", "DOM-M")
    with pytest.MonkeyPatch.context() as patch, contextlib.closing(Script99(patch)) as server:
        patch.setattr(chart, "cache_folder", lambda: folder)
        # Scouts that ran to the whole limit would count as too slow.
        patch.setattr(f"{chart.__package__}.survey.MAX_SECONDS", 60)
        keep(folder, name := chart.cache_name("127.0.0.1", game), cached)
        if not (survey or chart.recall_chart(name)):
            return
        waiting = iter([[], [], *turns])

        def on_beat():
            lines = next(waiting, [])
            for bot in server.bots:
                bot.sees = lines

        server.on_beat, server.greeting = on_beat, server.greeting.replace("BotDomination", game.gametype)
        record = folder / "match.ftrec"
        ft.play("stock", world=server.address(), mode=mode, size="1:0", minutes=0.03, record=record)


def ut99_server_seeds(dialect):
    commands = b"".join(gamebots_seeds(dialect, from_server=False))
    return [_ORDERED, b"Init {Name Ann} {Team 1}\n\n" + commands.replace(b"\r", b"")]


@_WITHOUT_OTHER_MAPS
def use_ut99_server(path):
    with Ut99Site(None, "rush", map=PIT, mode="ctf", size=1) as site:
        _obey(site, site.connect(), path)


def observer_seeds(dialect):
    commands = b"".join(gamebots_seeds(dialect, from_server=False))
    return [_OBSERVED, b"INIT {Name Ann}\n\n" + commands.replace(b"\r", b"").replace(b"QUIT", b"")]


@_WITHOUT_OTHER_MAPS
def use_observer(path):
    with Site(map=PIT, mode="ctf") as site:
        site.bot().send("SHOOT {Location 0,0,0}", "JUMP")
        site.peers.append(observer := Peer(site.listener.observer_port))
        _obey(site, observer, path)


def _obey(site, peer, path):
    """The peer reads as strictly as the real clients do."""
    for lines in _turns(path):
        with contextlib.suppress(OSError):  # it has been dropped
            peer.send(*lines)
        site.play(0.25)
        peer.read()
