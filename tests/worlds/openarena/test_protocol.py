"""The protocol, against datagrams that the real server sent or accepted."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireteam.worlds.openarena.protocol import fields
from fireteam.worlds.openarena.protocol.client import Client, Controls, plain
from fireteam.worlds.openarena.protocol.decoder import Decoder
from fireteam.worlds.openarena.protocol.huffman import BitWriter, compress

INFO = {"name": "py0", "rate": "90000", "snaps": "20", "cl_guid": f"{1000:032X}", "teamoverlay": "1"}
INFO |= {"model": "sarge", "handicap": "100"}


@pytest.fixture
def capture(shared):
    return lambda name: json.loads((shared / "data" / "openarena" / f"capture_{name}.json").read_text())


def named(names, row):
    return {name: value for name, value in zip(names, row, strict=False) if value}


def check_snapshot(decoder, expected):
    state = decoder.inbox.state[:]
    assert decoder.inbox.time == expected["serverTime"]
    assert [state[fields.X], state[fields.Y], state[fields.Z]] == expected["origin"]
    assert len(decoder.entities()) == expected["entityCount"]
    if whole := expected.get("snapshot"):
        assert named(fields.PLAYER, state) == whole["ps"]
        assert (
            state[fields.STATS :] == whole["stats"] + whole["persistant"] + whole["ammo"] + whole["powerups"]
        )
        entities = {str(int(row[-1])): named(fields.ENTITY, row) for row in decoder.entities().tolist()}
        assert entities == whole["entities"]


def test_fields_are_packed_as_the_engine_packs_them():
    writer = BitWriter()
    writer.write((0x12345678, 32), (1, 1), (1023, 10), (-2, 16))
    assert writer.finish().hex() == "4be34dc13ff92201"


def test_the_adaptive_code_is_the_engines(capture):
    assert compress(b"abracadabra").hex() == "000b868c701263636203"
    for name in ("plain72", "legacy71"):
        recorded = capture(name)
        request = bytes.fromhex(recorded["packets"][2]["hex"])
        assert request.partition(b"connect ")[2] == compress(recorded["connect_text"].encode())


def test_a_client_holds_the_recorded_conversation_byte_for_byte(capture):
    client, snapshots, moves = Client(1000, INFO), 0, 0
    commands = set()
    for packet in capture("plain72")["packets"][1:]:
        data, decoded = bytes.fromhex(packet["hex"]), packet.get("decoded", {})
        if packet["dir"] == "s2c":
            client.receive(data)
            if "serverTime" in decoded:
                check_snapshot(client.decoder, decoded)
                snapshots += 1
        elif not decoded:
            assert client.greeting() == data
        else:
            for number, text in decoded["commands"]:
                if number not in commands:
                    commands.add(number)
                    client.command(*text.split())
            move = decoded["usercmd"] or {"angles": (), "serverTime": 0}
            rest = {key: value for key, value in move.items() if key in Controls._fields}
            assert client.packet(Controls(*move["angles"], **rest), move["serverTime"]) == data
            moves += 1
    assert client.connected
    assert min(snapshots, moves) > 10
    assert "ps37ctf" in client.configstrings[0]
    assert "\\t\\1\\" in client.configstrings[544]


def unscrambled_messages(recorded):
    """The legacy framing hides each message behind the challenge and the client's last command."""
    commands, pieces = {0: ""}, b""
    for packet in recorded["packets"]:
        data, decoded = bytes.fromhex(packet["hex"]), packet.get("decoded")
        if packet["dir"] == "c2s":
            commands |= dict(decoded["commands"]) if decoded else {}
        elif not data.startswith(b"\xff\xff\xff\xff"):
            pieces += data[8:] if data[3] & 128 else data[4:]
            if decoded:
                message, pieces = bytearray(pieces), b""
                text = commands[decoded["reliableAck"]].encode() or b"\0"
                key = recorded["challenge"] ^ decoded["sequence"]
                for index in range(4, len(message)):
                    key = (key ^ text[(index - 4) % len(text)] << (index & 1)) & 255
                    message[index] ^= key
                yield bytes(message), decoded


def test_every_snapshot_of_a_recorded_fight_is_decoded(capture):
    decoder, snapshots = Decoder(), 0
    for message, expected in unscrambled_messages(capture("legacy71")):
        assert decoder.decode(expected["sequence"], message)
        assert {text.content.decode() for text in decoder.texts()} >= set(expected["newCommands"])
        if "serverTime" in expected:
            check_snapshot(decoder, expected)
            snapshots += 1
    assert snapshots > 100


def test_a_snapshot_whose_base_was_lost_is_left_out(capture):
    messages = list(unscrambled_messages(capture("legacy71")))
    decoder = Decoder()
    for message, expected in messages[:40]:
        decoder.decode(expected["sequence"], message)
    time = decoder.inbox.time
    message, expected = messages[41]
    assert decoder.decode(expected["sequence"], message)
    assert not decoder.inbox.has_snapshot
    assert decoder.inbox.time == time


def test_a_message_that_is_cut_short_is_refused(capture):
    message, expected = max(unscrambled_messages(capture("legacy71")), key=lambda pair: len(pair[0]))
    decoder = Decoder()
    assert not any(decoder.decode(expected["sequence"], message[:size]) for size in range(len(message) - 2))


@given(st.sampled_from([2, 3, 4, 5, 7]), st.binary(max_size=600))
def test_noise_never_gives_more_than_fits(op, noise):
    writer, decoder = BitWriter(), Decoder()
    writer.write((0, 32), (op, 8), (50, 32), (0, 24), *((byte, 8) for byte in noise))
    whole = decoder.decode(1, writer.finish())
    assert whole or not decoder.inbox.has_snapshot
    assert decoder.inbox.bit <= decoder.inbox.end + 11


@pytest.mark.parametrize("name", ["a;quit", 'a"\nquit', "a\\team\\red", "a //b", "", "ü" * 99])
def test_a_name_stays_one_harmless_word(name):
    word = plain(name)
    assert 0 < len(word) <= 32
    assert word.isascii()
    assert not set(word) & set(' ;"\n\\/')


@pytest.mark.parametrize(
    ("acknowledged", "command"),
    [
        (-5, b"print"),
        (0, b'cs 1 ""'),
        (0, rb'cs 1 "\sv_serverid\seven"'),
        (0, b"cs %s" % (b"9" * 900) + b' ""'),
    ],
)
def test_nonsense_from_the_server_leaves_the_client_able_to_answer(acknowledged, command):
    client, writer = Client(1, {}), BitWriter()
    client.receive(b"\xff\xff\xff\xffchallengeResponse " + b"0" * 5000)
    client.command("team", "red")
    writer.write((acknowledged & 0xFFFFFFFF, 32), (5, 8), (1, 32))
    writer.write_text(command)
    writer.write((8, 8))
    client.receive(bytes([1, 0, 0, 0, 0, 0, 0, 0]) + writer.finish())
    assert client.inbox.acknowledged == acknowledged
    assert len(client.packet(Controls(), 50)) < 100
