"""Lines of sight, asked of the server without waiting for it."""

import itertools
from typing import NamedTuple

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands, messages

_CELL = 32.0  # uu; lines whose ends share cells share an answer
_PER_TICK = 32  # traces
_MOST_WAITING = 256
_MOST_KEPT = 100_000
_REPLY_SECONDS = 3.0  # of the game, after which a reply is stale and the question may be asked again

_Key = tuple[int, ...]


class _Request(NamedTuple):
    key: _Key
    sent_at: float


class Traces:
    def __init__(self) -> None:
        self._answers: dict[_Key, messages.TRC] = {}
        self._waiting: dict[_Key, tuple[Vec, Vec]] = {}
        self._sent: dict[str, _Request] = {}  # by the id of the request
        self._numbers = itertools.count(1)

    def ask(self, start: Vec, end: Vec) -> messages.TRC | None:
        """None until the server has answered."""
        key = tuple(round(part / _CELL) for part in (*start, *end))
        if (answer := self._answers.get(key)) is None:
            self._waiting[key] = start, end
            if len(self._waiting) > _MOST_WAITING:
                del self._waiting[next(iter(self._waiting))]
        return answer

    def requests(self, now: float) -> list[commands.TRACE]:
        """The newest questions. TRACE with From is the one trace that a dead bot may ask for."""
        self._sent = {id: each for id, each in self._sent.items() if now - each.sent_at < _REPLY_SECONDS}
        under_way, made = {request.key for request in self._sent.values()}, list[commands.TRACE]()
        while self._waiting and len(made) < _PER_TICK:
            key, (start, end) = self._waiting.popitem()
            if key not in under_way and key not in self._answers:
                id = f"T{next(self._numbers)}"
                self._sent[id] = _Request(key, now)
                made.append(commands.TRACE(id, start, end, trace_actors=False))
        return made

    def hear(self, reply: messages.TRC) -> None:
        request = self._sent.pop(reply.id or "", None)
        if request and reply.result is not None:
            self._answers[request.key] = reply
            if len(self._answers) > _MOST_KEPT:
                del self._answers[next(iter(self._answers))]
