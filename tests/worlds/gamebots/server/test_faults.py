"""No client can crash the server, hold up the others, or speak in its name."""

import contextlib
import socket
import struct
import typing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.server_peers import Site, Ut99Site

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands
from fireteam.worlds.gamebots.protocol.classes import COMBOS, PICKUPS
from fireteam.worlds.gamebots.protocol.codec import LONGEST_LINE
from fireteam.worlds.gamebots.protocol.ut99.dialect import UT99
from fireteam.worlds.gamebots.protocol.values import Command, Rotator
from fireteam.worlds.gamebots.server import session, wire


@pytest.fixture
def site():
    with Site() as site:
        yield site


def test_commands_may_be_cut_anywhere_and_unknown_ones_are_harmless(site):
    bot = site.connect()
    for byte in b"init {NAME Cut} {Hat big}\r\nDANCE {Style wild}\r\nMOVE\r\n\r\nSHOOT {Target}\r\n":
        bot.socket.sendall(bytes([byte]))
        site.listener.attend()
    assert site.after(bot, 0.5, *["DANCE"] * 100).last("SLF")["Name"] == "Cut"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"MESSAGE {Text " + b"x" * 20_000, "a line is longer"),
        (b"\xfe\x00\x01?\r\n" * 20, "does not speak"),
    ],
    ids=["endless", "rubbish"],
)
def test_a_client_that_breaks_the_protocol_is_dropped(site, data, reason):
    good, bad = site.bot("Good"), site.bot("Bad")
    bad.socket.sendall(data)
    bad.until()
    assert good.say().last("LEFT")["Id"] == bad.id
    assert any(reason in line for line in site.log)


def test_a_web_page_cannot_post_commands(site):
    page = site.connect(control=True)
    page.send("POST / HTTP/1.1", "Host: localhost", "", "ADDBOT")
    page.until()
    assert not site.listener.game.served.players


def test_a_client_that_never_reads_is_dropped_and_delays_nobody(site, monkeypatch):
    good, deaf = site.bot("Good"), site.bot("Deaf")
    deaf.send(*["GETNAVS"] * 1000)
    assert len(site.after(good, 10).all("BEG")) == 40
    monkeypatch.setattr(wire, "STALL_SECONDS", 0.05)
    assert good.until("LEFT").last("LEFT")["Id"] == deaf.id
    assert any("does not read" in line for line in site.log)


def test_a_client_that_is_behind_misses_batches_but_no_news_and_then_plays_on(site):
    control, slow = site.control(), site.bot("Slow")
    link = site.listener.game.bot_sessions[0].wire
    link.send_bytes(b"ALIVE {Filler " + b"x" * 2_000_000 + b"}\r\n")  # more than the system's buffers hold
    site.after(control, 3, f"KILL {{Id {slow.id}}}")
    missed = slow.say()
    assert {"DIE", "SPW"} <= {*missed.names} and not {"BEG", "SLF", "END", "UPD"} & {*missed.names}
    assert len(site.after(slow, 1).all("END")) == 4


@pytest.mark.parametrize(("password", "missing"), [("", "command"), ("secret", "password")])
def test_a_client_that_never_begins_is_dropped(monkeypatch, password, missing):
    monkeypatch.setattr(session, "SILENCE_SECONDS", -1.0)
    with Site(password=password) as site:
        assert site.connect().until().names == ["HELLO_BOT"]
    assert f"sent no {missing}" in site.log[-1]


def test_chat_cannot_bury_a_slow_reader(site):
    talker, slow = site.bot("Talker"), site.bot("Slow")
    for _ in range(300):
        talker.say(*["MESSAGE {Global True} {Text " + "x" * 4000 + "}"] * 8)
    assert 0 < len(slow.say().all("VMS")) < 2400


def test_no_line_that_is_passed_on_outgrows_what_a_client_reads(site):
    control, bot = site.control(), site.bot()
    head = "SENDCTRLMSG {PF1 1e9} {PF2 1e9} {PF3 1e9} {Type "
    bot.say(head + "x" * (LONGEST_LINE - len(head) - 2) + "}")
    assert len(control.say().last("CTRLMSG")["Type"]) == 4000


def test_a_client_that_vanishes_leaves(site):
    good, gone = site.bot("Good"), site.bot("Gone")
    gone.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    gone.socket.close()
    site.play(0.25)
    assert good.until("LEFT").last("LEFT")["Id"] == gone.id


def test_a_flood_gets_only_its_share_of_each_turn(site):
    flooder = site.bot()
    flooder.send(*["RESPAWN"] * 1500)
    flooder.until("SPW")
    assert len(flooder.history.all("SPW")) < 300


@pytest.mark.parametrize("text", ["a\nFIN", "a {Team 1", "a\n\nDIE {Killer x", "\xe9\x85\x00"])
def test_names_and_chat_cannot_forge_a_message(site, text):
    reader, control = site.bot("Reader"), site.control()
    forger = site.bot(text)
    forger.say(f"CONF {{Name {text}}}", f"MESSAGE {{Global True}} {{Text {text}}}")
    lines = reader.say()  # which refuses any line with a stray brace or line break
    assert lines.last("JOIN").keys() == {"Id", "Name"}
    assert lines.last("VMS").keys() == {"Id", "Name", "ControlServer", "Text"}
    assert not {"FIN", "DIE"} & {*lines.names, *control.say().names}


NUMBERS = st.sampled_from(
    ["0", "1", "-1", "2", "7", "44", "100", "0.1", "1e-320", "7e8", "-2147483648", "nan"]
)
NUMBERS |= st.integers(-2000, 2000).map(str)
NAMES = ["RemoteBot2", "RemoteBot5", "Bot0", "Bot1", "PathNode3", "LiftCenter0", "JumpPad0", "HealthPack0"]
IDS = [f"CTF-yard.{name}" for name in (*NAMES, "xRedFlag", "ShieldGun", "Minigun", "RocketProjProID1")]
WORDS = st.sampled_from(
    [*IDS, *PICKUPS.values(), *COMBOS.values(), "CTF-yard", "best", "Default", "All", "None"]
)
VALUES = {
    bool: st.sampled_from(["True", "False"]),
    int: NUMBERS,
    float: NUMBERS,
    Vec: st.tuples(NUMBERS, NUMBERS, NUMBERS).map(",".join),
    Rotator: st.tuples(NUMBERS, NUMBERS, NUMBERS).map(",".join),
    str: st.sampled_from(IDS[:4]) | WORDS | st.text(st.characters(max_codepoint=255), max_size=5),
}


def lines_of(command):
    hints = typing.get_type_hints(command)
    fields = zip(command.__struct_encode_fields__, command.__struct_fields__, strict=True)
    values = st.fixed_dictionaries(
        {}, optional={key: VALUES[typing.get_args(hints[name])[0]] for key, name in fields}
    )
    return values.map(lambda it: " ".join([command.__name__, *(f"{{{key} {it[key]}}}" for key in it)]))


LINES = st.one_of(
    lines_of(it) for it in vars(commands).values() if isinstance(it, type) and issubclass(it, Command)
).map(lambda line: line.encode("latin-1") + b"\r\n")


def withstand(script):
    with Site("stock", "stock", mode="ctf", size=1) as site:
        peers = [
            site.bot(at=(0, -800, 45)),
            site.bot("Bob", at=(300, -800, 45)),
            site.control(),
            site.connect(),
        ]
        assert set(IDS[:4]) == site.listener.game.served.players.keys()
        for who, data, steps in script:
            with contextlib.suppress(ConnectionError):
                peers[who].socket.sendall(data)
            site.listener.attend()
            site.play(0.05 * steps)
        site.play(0.5)
        for peer in peers:
            peer.read()  # all that was sent is well formed
        game = site.listener.game
        game.password, game.controls_locked = "", False
        assert site.control().history.names[0] == "HELLO_CONTROL_SERVER"


@given(st.lists(st.tuples(st.integers(0, 3), LINES, st.integers(0, 2)), min_size=30, max_size=60))
@settings(max_examples=25)
def test_no_commands_crash_the_server(script):
    withstand(script)


@given(
    st.lists(st.tuples(st.integers(0, 3), st.binary() | LINES.map(lambda it: it[:-3]) | LINES, st.just(1)))
)
@settings(max_examples=25)
def test_no_bytes_crash_the_server(script):
    withstand(script)


UT99_LINES = st.one_of(lines_of(form.line) for form in UT99.forms.values() if not form.line.from_server).map(
    lambda line: line.replace("RemoteBot5", "RemoteBot7").encode("latin-1") + b"\r\n"
)


@given(st.lists(st.tuples(st.integers(0, 2), UT99_LINES | LINES), min_size=40, max_size=60), st.binary())
@settings(max_examples=15)
def test_nothing_crashes_the_server_of_ut99(script, rubbish):
    with Ut99Site("stock", "stock", mode="ctf", size=1) as site:
        peers = [site.bot(at=(0, -800, 45)), site.bot("Bob", at=(300, -800, 45), team=1), site.connect()]
        for who, data in [*script, (0, rubbish)]:
            with contextlib.suppress(ConnectionError):
                peers[who].socket.sendall(data)
            site.play(0.05)
        for peer in peers:
            peer.read()  # all that was sent is well formed
        assert site.bot("Late").me["Name"] == "Late"


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"RunTo {Target " + b"x" * 20_000, "a line is longer"),
        (b"GET / HTTP/1.1\r\n" * 20, "does not speak Gamebots for UT99"),
    ],
    ids=["endless", "rubbish"],
)
def test_a_client_of_ut99_that_breaks_the_protocol_is_dropped(data, reason):
    with Ut99Site() as site:
        good, bad = site.bot("Good"), site.bot("a {Team 1\nFIN")
        bad.socket.sendall(data)
        bad.until()
        assert [*site.after(good, 0.2).last("GAM")["PlayerScores"]] == [good.id]
        assert any(reason in line for line in site.log)
