"""Read the server's own records of a match as they grow: `games.log`, and the damage on its console."""

import os
import re
from pathlib import Path
from typing import NamedTuple

# Only the start of a line counts: the rest holds names, which people choose.
_LINE = re.compile(r" *\d+:\d\d +(Kill|Item|CTF|DOM|PlayerScore|TeamScore): (-?\d+(?: -?\d+)*)(?::| (\w+)$)")
DAMAGE_LINE = re.compile(r"^(\d+): client:(\d+) health:(-?\d+) damage:(\d+) armor:(\d+)$", re.MULTILINE)


class Entry(NamedTuple):
    kind: str
    numbers: tuple[int, ...]
    item: str  # its class name, if it is a pickup


class Damage(NamedTuple):
    time: int  # on the server's clock
    slot: int  # the victim's, or a larger number for a thing
    health: int  # before
    damage: int  # with the share that armour took


class _GrowingFile:
    def __init__(self, path: Path) -> None:
        self._file = path.open("rb", buffering=0)
        self._unfinished = b""

    def skip(self) -> None:
        self._file.seek(0, os.SEEK_END)

    def close(self) -> None:
        self._file.close()

    def _added(self) -> str:
        """The whole lines since the last call."""
        if not (added := self._file.read()):
            return ""
        lines, _, self._unfinished = (self._unfinished + added).rpartition(b"\n")
        return lines.decode("latin-1")


class GameLog(_GrowingFile):
    def read(self) -> list[Entry]:
        if not (added := self._added()):
            return []
        found = filter(None, map(_LINE.match, added.split("\n")))
        return [Entry(line[1], tuple(map(int, line[2].split())), line[3] or "") for line in found]


class DamageLog(_GrowingFile):
    def read(self) -> list[Damage]:
        return [
            Damage(int(time), int(slot), int(health), int(damage) + int(armor))
            for time, slot, health, damage, armor in DAMAGE_LINE.findall(self._added())
        ]
