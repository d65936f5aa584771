"""One client's side of the conversation, as bytes in and bytes out."""

import re
import struct
from collections.abc import Callable, Mapping
from typing import NamedTuple

from fireteam.worlds.openarena.protocol.decoder import Decoder, Text
from fireteam.worlds.openarena.protocol.huffman import BitWriter, compress

PROTOCOL = 72  # we tell the server to give this number to the framing that has no scrambling
FRAME_MS = 50

_LOOSE = b"\xff\xff\xff\xff"  # leads a packet that belongs to no connection
_FRAGMENT, _FRAGMENT_SIZE = 1 << 31, 1300
_HEADER_IN, _HEADER_OUT, _PIECE = struct.Struct("<II"), struct.Struct("<IHI"), struct.Struct("<HH")
_MOVE, _MOVE_AFRESH, _COMMAND, _END = 2, 3, 4, 5
_WIDTHS = (16, 16, 16, 8, 8, 8, 16, 8)  # of the fields of `Controls`
_SYSTEM_INFO = 1  # a configstring
_NUMBER = re.compile(r"-?[0-9]{1,10}")
_CONFIGSTRING = re.compile(r'(cs|bcs0|bcs1|bcs2) (\d{1,9}) "(.*)"', re.DOTALL)


class Controls(NamedTuple):
    """The player's input for one frame. Angles are in 1/65536 turns, and moves from -127 to 127."""

    pitch: int = 0
    yaw: int = 0
    roll: int = 0
    forward: int = 0
    right: int = 0
    up: int = 0
    buttons: int = 0
    weapon: int = 0


def plain(text: str) -> str:
    """Text with nothing in it that could end a word, a value or a command, or begin a comment."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", text)[:32] or "_"


def parse_info(text: str) -> dict[str, str]:
    words = text.removeprefix("\\").split("\\")
    return dict(zip(words[::2], words[1::2], strict=False))


class Client:
    def __init__(self, qport: int, info: Mapping[str, str], *, with_entities: bool = True) -> None:
        """`qport` tells clients at one address apart."""
        self.decoder = Decoder(with_entities=with_entities)
        self.inbox = self.decoder.inbox
        self.challenge: int | None = None
        self.connected = False
        self.dismissed = ""  # why the server refused or dropped us
        self.configstrings: dict[int, str] = {}
        self.on_message: Callable[[int, bytes], object] | None = None
        self.on_configstring: Callable[[int, str], object] | None = None
        self.on_command: Callable[[str], object] | None = None
        self._qport, self._info = qport, info
        self._server_id = self._sent = self._received = self._move_time = 0
        self._commands: list[bytes] = []  # ours, from number 1
        self._heard = self._heard_hash = 0  # the server's last command
        self._pieces, self._pieces_of, self._long_text = b"", 0, ""

    def greeting(self) -> bytes:
        """The next packet of the handshake."""
        if self.challenge is None:
            return _LOOSE + b"getchallenge %d Quake3Arena" % self._qport
        info = {"protocol": PROTOCOL, "qport": self._qport, "challenge": self.challenge, **self._info}
        text = "".join(f"\\{key}\\{plain(str(value))}" for key, value in info.items())
        return _LOOSE + b"connect " + compress(f'"{text}"'.encode())

    def command(self, *words: str) -> None:
        """It is sent with every packet until the server has it."""
        self._commands.append(" ".join(map(plain, words)).encode())

    def packet(self, controls: Controls, time: int) -> bytes:
        """`time` is that of the frame which the controls are for."""
        inbox, writer = self.inbox, BitWriter()
        fields = [(self._server_id, 32), (self._received, 32), (self._heard, 32)]
        if inbox.acknowledged < len(self._commands):
            writer.write(*fields)
            fields = []
            for index in range(max(inbox.acknowledged, 0), len(self._commands)):
                writer.write((_COMMAND, 8), (index + 1, 32))
                writer.write_text(self._commands[index])
        if self.configstrings:
            time = self._move_time = max(time, self._move_time + 1)
            key = inbox.checksum_feed ^ self._received ^ self._heard_hash ^ time
            fields += (_MOVE if inbox.has_snapshot else _MOVE_AFRESH, 8), (1, 8), (0, 1), (time, 32), (1, 1)
            for value, width in zip(controls, _WIDTHS, strict=True):
                # A flag and whole bytes are written just as one field with an odd bit is.
                fields.append(((value ^ key) << 1 | 1, width + 1) if value else (0, 1))
        writer.write(*fields, (_END, 8))
        self._sent += 1
        return _HEADER_OUT.pack(self._sent, self._qport, self._checksum(self._sent)) + writer.finish()

    def receive(self, packet: bytes) -> None:
        """What is old, foreign or damaged is dropped."""
        if packet.startswith(_LOOSE):
            self._hear_loose(packet[len(_LOOSE) :].decode("latin-1"))
            return
        if len(packet) < _HEADER_IN.size + _PIECE.size:
            return
        marked, checksum = _HEADER_IN.unpack_from(packet)
        sequence, message = marked & ~_FRAGMENT, packet[_HEADER_IN.size :]
        if sequence <= self._received or checksum != self._checksum(sequence):
            return
        if marked & _FRAGMENT and not (message := self._assemble(sequence, message)):
            return
        if not self.decoder.decode(sequence, message):
            return
        self._received = sequence
        if self.inbox.text_count:
            self._read_texts(self.decoder.texts())
        if self.on_message and self.configstrings:
            self.on_message(sequence, message)

    def _checksum(self, sequence: int) -> int:
        challenge = self.challenge or 0
        return (challenge ^ sequence * challenge) & 0xFFFFFFFF

    def _hear_loose(self, text: str) -> None:
        if answer := re.match(r"challengeResponse (-?\d{1,10})", text):
            self.challenge = int(answer[1]) if self.challenge is None else self.challenge
        elif text.startswith("connectResponse"):
            self.connected = True
        elif text.startswith("print") and not self.connected:
            self.dismissed = text.removeprefix("print").strip()

    def _assemble(self, sequence: int, piece: bytes) -> bytes:
        """The whole message once its last piece is in; until then nothing."""
        offset, length = _PIECE.unpack_from(piece)
        if sequence != self._pieces_of:
            self._pieces, self._pieces_of = b"", sequence
        if offset != len(self._pieces):
            return b""
        self._pieces += piece[_PIECE.size :]
        return self._pieces if length < _FRAGMENT_SIZE else b""

    def _read_texts(self, texts: list[Text]) -> None:
        for is_command, number, content in texts:
            if not is_command:
                self._configure(number, content.decode("latin-1"))
            elif number > self._heard:
                total = sum(byte * (119 + index) for index, byte in enumerate(content[:32]))
                self._heard, self._heard_hash = number, total ^ total >> 10 ^ total >> 20
                self._obey(content.decode("latin-1"))
        if self.inbox.has_gamestate:
            self._heard = max(self._heard, self.inbox.first_command)

    def _obey(self, command: str) -> None:
        if change := _CONFIGSTRING.match(command):
            kind, index, text = change.groups()
            self._long_text = text if kind in ("cs", "bcs0") else self._long_text + text
            if kind in ("cs", "bcs2"):
                self._configure(int(index), self._long_text)
        elif command.startswith("disconnect"):
            self.dismissed = command.removeprefix("disconnect").strip(' "\n') or "no reason given"
        elif self.on_command:
            self.on_command(command)

    def _configure(self, index: int, text: str) -> None:
        self.configstrings[index] = text
        if index == _SYSTEM_INFO and (number := _NUMBER.fullmatch(parse_info(text).get("sv_serverid", ""))):
            self._server_id = int(number[0])
        if self.on_configstring:
            self.on_configstring(index, text)
