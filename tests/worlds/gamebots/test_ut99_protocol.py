"""UT99's dialect, against lines as its clients read and write them."""

import pytest

from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.gamebots.protocol import classes as ut2004_classes
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.codec import LONGEST_LINE
from fireteam.worlds.gamebots.protocol.ut99 import classes
from fireteam.worlds.gamebots.protocol.ut99 import lines as u
from fireteam.worlds.gamebots.protocol.ut99.dialect import UT99
from fireteam.worlds.gamebots.protocol.values import Rotator, Waypoint

MESSAGES = {
    "NFO {Gametype BotDomination} {TimeLimit 20}": m.NFO(gametype="BotDomination", time_limit=20),
    "SLF {Name A b} {AltFiring 1} {CurrentAmmo 30}": m.SLF(name="A b", alt_firing=True, primary_ammo=30),
    "GAM {PlayerScores {X.Bot0 3.00} {X.Bot1 -1.00}} {DomPoints {X.Point0 255}} {HaveFlag 1}": u.GAM(
        player_scores={"X.Bot0": 3, "X.Bot1": -1}, dom_points={"X.Point0": 255}, have_flag="1"
    ),
    "DOM {Id X.P} {Reachable True} {Controller 1}": u.DOM(id="X.P", reachable=True, controller=1),
    "INV {Reachable False} {Class Botpack.MedBox}": u.INV(reachable=False, type="Botpack.MedBox"),
    "PTH {Id 111} {0 X.A 1.00,2.00,3.00} {1 X.B 4.00,5.00,-6.00}": u.PTH(
        "111", [Waypoint("X.A", Vec(1, 2, 3)), Waypoint("X.B", Vec(4, 5, -6))]
    ),
    "PTH {Id none}": u.PTH("none"),
    "VMT {String go left}": m.VMT(text="go left"),
    "FIN ": m.FIN(),
}


@pytest.mark.parametrize(("text", "message"), MESSAGES.items())
def test_a_message_is_read_and_written(text, message):
    assert (UT99.read_message(text), UT99.write(message)) == (message, text)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Init  {Team 1}  {Name Bob}", c.INIT(name="Bob", team=1)),
        ("RunTo  {Location 1.5 -2.0 1.0E-4}", u.RUNTO(location=Vec(1.5, -2, 0.0001))),
        ("STRAFE {Location 1,2,3} {Target X.Bot0}", u.STRAFE(Vec(1, 2, 3), "X.Bot0")),
        ("TurnTo  {Rotation 0 -5461 0}", c.TURNTO(rotation=Rotator(0, -5461))),
        ("ROTATE  {Amount 1000.0}", c.ROTATE(amount=1000)),
        ("StopShoot", c.STOPSHOOT()),
        ("INIT {DesiredSkill 7} {Location 1,2,3}", c.INIT()),
        ("ADDINV {Type XWeapons.MinigunPickup}", None),
    ],
)
def test_a_command_is_read_as_clients_write_it(text, command):
    assert UT99.read_command(text) == command


def test_what_only_gamebots2004_has_is_left_out():
    lines = [m.HELLO_BOT(), m.DIE(killer="X.Bot0", flaming=False), m.NAV(id="X.A", visible=True), c.READY()]
    assert UT99.encode(lines) == b"DIE {Killer X.Bot0}\r\nNAV {Id X.A}\r\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("GAM {PlayerScores {a nan}} {TeamScores {0 2.5}}", u.GAM(team_scores={"0": 2.5})),
        ("GAM {PlayerScores {a 1} {TeamScores {0 2}}", u.GAM(team_scores={"0": 2})),
        ("GAM {DomPoints} {EnemyHasFlag}", u.GAM(dom_points={}, enemy_has_flag="")),
        ("PTH {1 b 4,5,6} {0 a 1,2,3} {2 c} {3 d 0,0,0}", u.PTH(None, [("a", (1, 2, 3)), ("b", (4, 5, 6))])),
        ("GAM " + "{a " * (LONGEST_LINE // 4) + "}", u.GAM()),
    ],
    ids=["number", "brace", "empty", "path", "deep"],
)
def test_what_is_malformed_is_left_out(text, message):
    assert UT99.read_message(text) == message


def test_no_id_breaks_out_of_a_list():
    line = UT99.write(u.GAM(player_scores={"a}} {HaveFlag 1\r\n": 1}))
    assert UT99.read_message(line) == u.GAM(player_scores={"a____HaveFlag_1__": 1})


def test_every_item_has_a_class_of_its_own_and_every_death_a_type():
    rules, _ = load_rules()
    assert [classes.item_of(classes.PICKUPS[item].upper()) for item in rules.items] == list(rules.items)
    assert classes.DAMAGE_TYPES.keys() == ut2004_classes.DAMAGE_TYPES.keys()
