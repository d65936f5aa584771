"""The codec, against lines as the game and Pogamut write them."""

import json
import math
import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.rules import load_rules
from fireteam.worlds.gamebots.protocol import classes, units
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.codec import (
    LONGEST_LINE,
    LineTooLong,
    Splitter,
    encode,
    read_command,
    read_message,
    write,
)
from fireteam.worlds.gamebots.protocol.values import NOBODY, Rotator

SAMPLES = {
    "int": ("-25", -25),
    "float": ("-950.25", -950.25),
    "bool": ("True", True),
    "vector": ("1.50,-2.00,3.00", Vec(1.5, -2, 3)),
    "rotator": ("257,65177,0", Rotator(257, 65177, 0)),
}


def test_every_message_and_command_of_both_ports_is_read_and_written_with_its_types(shared):
    entries = json.loads((shared / "reference/gamebots2004-messages.json").read_text())["messages"]
    entries = [entry for entry in entries if {"bot", "control"} & set(entry["server"])]
    assert len(entries) > 150
    for entry in entries:
        read = read_message if entry["direction"] == "server_to_client" else read_command
        assert write(read(entry["name"])) == entry["name"]
        for each in entry["attributes"]:
            drawn_only = entry["name"] in ("SETROUTE", "DIALOG") and each["name"][-1].isdigit()
            if {"bot", "control"} & set(each["server"]) and not drawn_only:
                text, value = SAMPLES.get(each["type"], ("DM-X.Thing_1", "DM-X.Thing_1"))
                line = f"{entry['name']} {{{each['name']} {text}}}"
                parsed = read(line)
                found = [v for name in parsed.__struct_fields__ if (v := getattr(parsed, name)) is not None]
                assert (found, type(found[0]), write(parsed)) == ([value], type(value), line)


def test_nothing_is_lost_of_a_batch_or_of_what_pogamut_sent(shared):
    batch = Splitter().feed((shared / "data/gamebots/sync-batch.txt").read_bytes())
    for line in batch:
        kept = set(re.findall(r"\{.*?\}", line)) - {"{Holder None}"}
        assert set(re.findall(r"\{.*?\}", write(read_message(line)))) == kept
    recorded = (shared / "data/gamebots/pogamut-handshake.txt").read_text().splitlines()
    sent = [line[3:] for line in recorded if line.startswith("C> ")]
    assert (len(batch), len(sent) > 30) == (20, True)
    assert [write(read_command(line)).count("{") for line in sent] == [line.count("{") for line in sent]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("NAV {Visible false} {Id M.A} {Colour red}", m.NAV("M.A", visible=False)),
        ("FLG {Holder None} {State Held}", m.FLG(state="Held")),
        ("VMS {Name } {Text two  words }", m.VMS(name="", text="two  words ")),
        ("TRC {HitID M.Wall}", m.TRC(hit_id="M.Wall")),
        ("PASSWORD {BlockedByIp a}", m.PASSWORD("a")),
        ("BEG {Time nan}", m.BEG()),
        ("UPD {Loc 1,2} {Vel 1e400,0,0} {Rot 1,2,3", m.UPD()),
        ("HELLO_BOT", m.HELLO_BOT()),
        ("WEATHER {Rain True}", None),
        ("LOST CHILD", None),
    ],
)
def test_reading_a_message_is_tolerant(line, expected):
    assert read_message(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("move {firstlocation 1 2 3}", c.MOVE(Vec(1, 2, 3))),
        ("MOVE {FirstLocation 600.0,1.0E-4,0.0}", c.MOVE(Vec(600, 1e-4, 0))),
        ("TURNTO {Rotation 0.0,16384.0,0.0}", c.TURNTO(rotation=Rotator(0, 16384, 0))),
        ("SHOOT {Alt true} {Alt false}", c.SHOOT(alt=True)),
        ("JUMP {Force much} {DoubleJump maybe}", c.JUMP(double_jump=False, force=0.0)),
        ("CONF {visiontime 1} {Name A}", c.CONF(name="A")),
        ("SHOOT " + "{A b} " * 32 + "{Alt True}", c.SHOOT()),
        ("SHOOT{Alt True}", None),
    ],
)
def test_a_command_is_read_as_the_mod_reads_it(line, expected):
    assert read_command(line) == expected


def test_writing_is_as_pogamut_needs_it():
    lines = [
        m.UPD(Vec(1e-05, -1e-9, 1e9)),
        m.PLS("CTF-Two Towers.Böt", 2.0),
        m.FLG(holder=NOBODY, visible=True),
    ]
    assert encode(lines) == (
        b"UPD {Loc 0.00,0.00,1000000000.00}\r\nPLS {Id CTF-Two_Towers.B_t} {Score 2}\r\n"
        b"FLG {Holder None} {Visible True}\r\n"
    )
    assert write(c.SHOOT(target="DM-[x].Bot1")) == "SHOOT {Target DM-[x].Bot1}"
    for number in (math.nan, math.inf, 1e30):
        with pytest.raises(ValueError, match="cannot be sent"):
            write(c.MOVE(Vec(0, number, 0)))


@given(st.text() | st.text("{}\r\n \x85FINTeam1"))
def test_no_text_can_forge_a_line_or_an_attribute(text):
    for line in (m.VMS(text, text, text=text), c.MESSAGE(text, text, 1)):
        data = encode([line])
        assert (data.count(b"\r"), data.count(b"\n"), data.count(b"{"), data.count(b"}")) == (1, 1, 3, 3)


def test_a_line_feed_in_a_name_does_not_end_the_line():
    (line,) = Splitter().feed(b"JOIN {Id M.A} {Name x\nFIN}\r\n")
    assert read_message(line) == m.JOIN("M.A", "x\nFIN")


PIECES = [
    b"SLF ",
    b"MOVE ",
    b"NAV ",
    b"CONF ",
    b"{Location ",
    b"{Team ",
    b"{Rotation ",
    b"{Visible ",
    b"{",
    b"}",
]
PIECES += [b",", b" ", b"\r\n", b"1", b"-", b"e999", b"nan", b"9" * 30, b"\xb2", b"\x00"]


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=60).map(b"".join), st.data())
def test_no_bytes_crash_the_codec_and_where_they_are_cut_makes_no_difference(data, draw):
    cut, splitter = draw.draw(st.integers(0, len(data))), Splitter()
    lines = splitter.feed(data[:cut]) + splitter.feed(data[cut:])
    assert lines == Splitter().feed(data)
    for parsed in filter(None, [*map(read_message, lines), *map(read_command, lines)]):
        assert encode([parsed]).endswith(b"\r\n")


def test_an_endless_line_is_refused_and_a_long_one_costs_little():
    splitter = Splitter()
    with pytest.raises(LineTooLong):
        for _ in range(LONGEST_LINE):
            splitter.feed(b"xx")
    began = time.process_time()
    assert read_message("SLF " + "{" * LONGEST_LINE) == read_message("SLF }" + "{ " * 8000) == m.SLF()
    assert time.process_time() - began < 1


def test_angles():
    assert units.radians(65177) == pytest.approx(-359 * math.tau / 65536) == units.radians(-359)
    assert units.direction(Rotator(0, 16384)) == pytest.approx((0, 1, 0))
    assert units.rotator_along(Vec(0, -1, 1)) == Rotator(8192, 49152, 0)


def test_everything_in_the_rules_has_a_class_and_a_way_back():
    rules, _ = load_rules()
    assert [classes.item_of(classes.PICKUPS[name]) for name in rules.items] == list(rules.items)
    assert [classes.cause_of(classes.DAMAGE_TYPES[name][-1]) for name in rules.weapons] == list(rules.weapons)
    assert (set(classes.AMMO), set(classes.COMBOS)) == (set(rules.max_ammo), set(rules.combos))
    assert classes.weapon_of("XWeapons.SniperRifle") == "lightning_gun"
    assert classes.item_of("XWeapons.RedeemerPickup") == ""


def test_a_place_too_far_for_a_bot_is_left_out_but_a_wound_up_yaw_is_not():
    seen = read_message("PLR {Location 0,2000000000,0} {Rotation 0,2000000000,0}")
    assert (seen.location, seen.rotation.yaw) == (None, 2_000_000_000)
    assert read_message("PLR {Rotation 0,-2147483648,0}").rotation.yaw == -(2**31)
