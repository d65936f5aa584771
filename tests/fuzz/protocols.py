"""What comes over the network. No socket is opened."""

import contextlib
import struct

from fireteam.worlds.gamebots.protocol import codec
from fireteam.worlds.openarena.protocol.client import Client, Controls
from fireteam.worlds.openarena.protocol.huffman import BitWriter


def gamebots_seeds(dialect, from_server=None):
    """Every line that the dialect knows, or every one that goes one way, with every attribute."""
    samples = {"Vec": "1.5,-2,3", "Rotator": "0,16384,0", "bool": "True", "int": "7", "float": "0.25"}
    for (_, name), form in dialect.forms.items():
        if from_server not in (None, form.line.from_server):
            continue
        pairs = {it.key: samples.get(type(it.kind.zero).__name__, "a.b") for it in form.fields}
        pairs |= {key: "{a.b 1} {0 255}" for key in pairs if key.endswith(("Scores", "Points"))}
        if pairs.pop(codec.NUMBERED, None):
            pairs |= {"0": "a.b 1,2,3", "1": "a.c 4,5,6"}
        yield " ".join([name, *(f"{{{key} {value}}}" for key, value in pairs.items())]).encode() + b"\r\n"


def gamebots_user(dialect):
    def use(path):
        data, splitter = path.read_bytes(), codec.Splitter()
        with contextlib.suppress(codec.LineTooLong):
            for text in (*splitter.feed(data[:9]), *splitter.feed(data[9:])):
                for read in (dialect.read_message, dialect.read_command):
                    if (line := read(text)) is not None:
                        sent = dialect.encode([line])
                        assert sent.count(b"\r") == sent.count(b"\n") == 1
                        assert type(read(sent.decode("latin-1").rstrip())) is type(line)

    return use


_NEXT = b"\n----\n"  # between packets, each led by a letter for its kind


def openarena_seeds():
    gamestate, whole, change = BitWriter(), BitWriter(), BitWriter()
    entity = [(5, 10), (0, 1), (1, 1), (2, 8), (3, 2), (77, 32), (3, 2), (0, 1), (4100, 13)]
    gamestate.write((0, 32), (2, 8), (0, 32), (3, 8), (1, 16))
    gamestate.write_text(rb"\sv_serverid\7")
    gamestate.write((4, 8), *entity, (8, 8), (0, 32), (9, 32), (8, 8))
    for age, snapshot in enumerate((whole, change)):
        snapshot.write((0, 32), (7, 8), (50, 32), (age, 8), (0, 8), (1, 8), (0, 8))
        snapshot.write((2, 8), (1, 1), (50, 32), (3, 2), (0x42C80000, 32), (3, 2), (1, 16), (100, 16), (0, 3))
        snapshot.write(*entity, (1023, 10), (8, 8))
    packets = [b"LchallengeResponse 77 1 72", b"LconnectResponse 77"]
    packets += [b"M" + each.finish() for each in (gamestate, whole, change)]
    packets += [rb'Ccs 1 "\sv_serverid\8"', b'Cbcs0 5 "a"', b'Cbcs2 5 "b"', b"F\0\0\4\0" + whole.finish()]
    return [_NEXT.join([*packets, b'Cdisconnect "kicked"'])]


def use_openarena(path):
    """Loose packets, messages, fragments and commands, behind the checksum and the code that hide them."""
    client = Client(1, {})
    for sequence, packet in enumerate(path.read_bytes().split(_NEXT), 1):
        kind, body = packet[:1], packet[1:]
        if kind == b"C":
            writer = BitWriter()
            writer.write((0, 32), (5, 8), (sequence, 32))
            writer.write_text(body)
            writer.write((8, 8))
            body = writer.finish()
        header = struct.pack("<II", sequence | (kind == b"F") << 31, client._checksum(sequence))
        client.receive((b"\xff" * 4 if kind == b"L" else header) + body)
        client.decoder.entities()
        assert len(client.packet(Controls(forward=127), 50 * sequence)) < 1400
    client.greeting()
