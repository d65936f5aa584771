"""Copy what bots print into a log for each. It costs nothing while they print nothing."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TextIO

from fireteam.bots.squad import Squad
from fireteam.recording.records import Printed

MAX_PRINTED = 2_000  # characters from one bot in one tick


class Tee:
    """A stream that also hands its text to `copy`."""

    def __init__(self, stream: TextIO, copy: Callable[[str], None]) -> None:
        self._stream, self._copy = stream, copy

    def write(self, text: str) -> int:
        written = self._stream.write(text)
        self._copy(text)
        return written

    def writelines(self, lines: Sequence[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class PrintWatch:
    def __init__(self, squad: Squad) -> None:
        self._squad = squad
        self._thread: int | None = threading.get_ident()
        self._printed: dict[int, str] = {}  # by player
        self._tees: dict[str, Tee] = {}

    def start(self) -> None:
        for name in ("stdout", "stderr"):
            if (stream := getattr(sys, name)) is not None:
                self._tees[name] = Tee(stream, self._copy)
                setattr(sys, name, self._tees[name])

    def stop(self) -> None:
        self._thread = None
        for name, tee in self._tees.items():
            if getattr(sys, name) is tee:  # else a match in another thread is writing through it
                setattr(sys, name, tee._stream)

    def lines(self, now: float) -> Iterator[Printed]:
        """Those printed since the last call."""
        while self._printed:
            player = next(iter(self._printed))
            text = self._printed.pop(player)
            kept = text if len(text) <= MAX_PRINTED else text[:MAX_PRINTED] + "…"
            yield from (Printed(now, player, line) for line in kept.splitlines())

    def _copy(self, text: str) -> None:
        if threading.get_ident() == self._thread and (player := self._squad.deciding) is not None:
            self._printed[player] = (self._printed.get(player, "") + text)[: MAX_PRINTED + 1]
