"""Read the server's own record of a match, `games.log`, as it grows."""

import re
from pathlib import Path
from typing import NamedTuple

# Only the start of a line counts: the rest holds names, which people choose.
_LINE = re.compile(r" *\d+:\d\d +(Kill|Item|CTF|DOM|PlayerScore|TeamScore): (-?\d+(?: -?\d+)*)(?::| (\w+)$)")


class Entry(NamedTuple):
    kind: str
    numbers: tuple[int, ...]
    item: str  # its class name, if it is a pickup


class GameLog:
    def __init__(self, path: Path) -> None:
        self._file = path.open("rb", buffering=0)
        self._unfinished = b""

    def read(self) -> list[Entry]:
        """What was added since the last call."""
        if not (added := self._file.read()):
            return []
        *lines, self._unfinished = (self._unfinished + added).split(b"\n")
        found = filter(None, (_LINE.match(line.decode("latin-1")) for line in lines))
        return [Entry(line[1], tuple(map(int, line[2].split())), line[3] or "") for line in found]

    def close(self) -> None:
        self._file.close()
