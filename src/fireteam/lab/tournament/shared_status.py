"""Memory that a worker shares with its supervisor, who can read it after a crash or during a hang."""

import mmap
import struct
from pathlib import Path

from fireteam.game.settings import SIDES

_LAYOUT = struct.Struct("qqd")  # a count of changes, the side whose turn it is, and its seconds left
_CODES = (None, *SIDES)

EMPTY = bytes(_LAYOUT.size)


class SharedStatus:
    def __init__(self, path: Path) -> None:
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), _LAYOUT.size)
        self._changes = 0
        self.side: str | None = None  # as this process last showed it

    def show(self, side: str | None, seconds_left: float) -> None:
        self._changes += 1
        self.side = side
        self._memory[:] = _LAYOUT.pack(self._changes, _CODES.index(side), seconds_left)

    def read(self) -> tuple[int, str | None, float]:
        changes, code, seconds_left = _LAYOUT.unpack(self._memory[:])
        return changes, _CODES[code], seconds_left

    def close(self) -> None:
        self._memory.close()
