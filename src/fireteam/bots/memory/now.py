"""A bot's latest percept, as objects that are made when they are asked for."""

from fireteam.game.flat.names import Names
from fireteam.game.flat.reading import PerceptReader
from fireteam.game.flat.records import PerceptRecord
from fireteam.game.percept import Percept, Self


class Now:
    __slots__ = ("_percept", "me", "reader", "record", "time")
    time: float
    me: Self

    def __init__(self, record: PerceptRecord, names: Names) -> None:
        self.record, self.reader = record, PerceptReader(record, names)
        self._percept: Percept | None = None

    def refresh(self) -> None:
        """For a new tick."""
        self.time, self.me, self._percept = self.record.time, self.reader.read_self(), None

    @property
    def percept(self) -> Percept:
        if self._percept is None:
            self._percept = self.reader.read(self.me)
        return self._percept
