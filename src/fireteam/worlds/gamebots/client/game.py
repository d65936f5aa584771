"""What all of a match's connections share."""

import itertools

from fireteam.game.modes.double_domination import DoubleDomination
from fireteam.game.rules import Rules
from fireteam.game.settings import Settings
from fireteam.worlds.gamebots.client.connection.batch import Batch
from fireteam.worlds.gamebots.client.connection.handshake import Handshake
from fireteam.worlds.gamebots.client.level.level_builder import RemoteMap
from fireteam.worlds.gamebots.client.level.traces import Traces
from fireteam.worlds.gamebots.client.rules import fired_on_release
from fireteam.worlds.gamebots.client.seating import Seating
from fireteam.worlds.gamebots.protocol import messages
from fireteam.worlds.gamebots.protocol.values import Message

_NUMBERS_KEPT = 4096
_STRAGGLING = 1.0  # seconds by which a batch from before a pause may be later than any heard by then


class RemoteGame:
    def __init__(self, settings: Settings, rules: Rules, handshake: Handshake, seating: Seating) -> None:
        self.settings, self.rules, self.seating = settings, rules, seating
        self.traces = Traces()
        self.map = RemoteMap(handshake, rules, settings.traits, self.traces)
        self.counts_down = issubclass(settings.traits, DoubleDomination)  # its server sends no score
        self.fired_on_release = fired_on_release(rules, handshake)
        self.now = 0.0  # the latest time that the server has told
        self._paused_at: float | None = None
        self.restarts = 0  # counts each connection's notice
        self.batches: list[Batch] = []  # since the last tick
        self._numbers: dict[str, int] = {}
        self._counter = itertools.count(1)

    @property
    def paused(self) -> bool:
        """The control port sends batches in a pause too. A running clock ends one whose RESUMED was lost."""
        return self._paused_at is not None and self.now <= self._paused_at + _STRAGGLING

    def number_of(self, id: str) -> int:
        """Our id for a projectile or a loose item."""
        if id not in self._numbers:
            self._numbers[id] = next(self._counter)
            if len(self._numbers) > _NUMBERS_KEPT:
                del self._numbers[next(iter(self._numbers))]
        return self._numbers[id]

    def add(self, batch: Batch) -> None:
        self.now = max(self.now, batch.time)
        self.batches.append(batch)
        for player in batch.all(messages.PLR):
            self.seating.notice(player)

    def hear(self, message: Message) -> None:
        """News that any connection may bring."""
        match message:
            case messages.TRC():
                self.traces.hear(message)
            case messages.JOIN():
                self.seating.notice(message)
            case messages.LEFT():
                self.seating.leave(message.id)
            case messages.PAUSED() | messages.RESUMED():
                self._paused_at = self.now if isinstance(message, messages.PAUSED) else None
            case messages.GAMERESTART(finished=True):
                self.restarts += 1
