"""Gather a connection's lines into batches, and keep its clock."""

from typing import TypeVar

from fireteam.worlds.gamebots.protocol import messages
from fireteam.worlds.gamebots.protocol.values import Message

_MOST_LINES = 10_000  # in one batch
_M = TypeVar("_M", bound=Message)


class Batch:
    """What was seen at one moment. Whatever it does not list was out of sight."""

    def __init__(self, time: float) -> None:
        self.time = time
        self.lines: dict[type, list[Message]] = {}

    def all(self, kind: type[_M]) -> list[_M]:
        return self.lines.get(kind, [])  # type: ignore[return-value]


# Lines that belong to a batch. Others are news, wherever they come.
_PARTS = {
    *(messages.SLF, messages.PLR, messages.INV, messages.PRJ, messages.NAV, messages.FLG),
    *(messages.PLS, messages.TES, messages.HRN, messages.HRP),
}


class Batcher:
    def __init__(self, usual_gap: float) -> None:
        self.time: float | None = None  # the server's, but it never runs back, even if the server restarts
        self._usual_gap, self._offset = usual_gap, 0.0
        self._open: Batch | None = None
        self._count = 0

    def feed(self, message: Message) -> Batch | None:
        """The batch that this line ends, if it does."""
        kind = type(message)
        if kind in _PARTS:
            if self._open and self._count < _MOST_LINES:
                self._open.lines.setdefault(kind, []).append(message)
                self._count += 1
        elif isinstance(message, messages.BEG):
            self._open, self._count = Batch(self._tell_time(message.time)), 0
        elif kind is messages.END:
            batch, self._open = self._open, None
            return batch
        return None

    def _tell_time(self, told: float | None) -> float:
        if told is None:
            self.time = (self.time or 0.0) + self._usual_gap
            return self.time
        if self.time is not None and told + self._offset < self.time:
            self._offset = self.time - told
        self.time = told + self._offset
        return self.time
