"""A demo: the messages that one client got, which the real client can play again."""

import struct
from pathlib import Path

from fireteam.common.files import write_file

_END = b"\xff" * 8


class Demo:
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._content = bytearray()

    def add(self, sequence: int, message: bytes) -> None:
        self._content += struct.pack("<ii", sequence, len(message)) + message

    def save(self) -> None:
        write_file(self._path, bytes(self._content + _END))
