"""A recording's radio, with the items' timers kept apart so that they cannot crowd out the rest."""

import bisect
import math
import threading
import weakref
from operator import attrgetter

from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.records import Message

_TIME = attrgetter("time")


class _Index:
    """It grows with its recording."""

    def __init__(self) -> None:
        self.talk: list[Message] = []
        self.timers: list[Message] = []
        self.until, self.lock = -math.inf, threading.Lock()


_indexes: "weakref.WeakKeyDictionary[Archive, _Index]" = weakref.WeakKeyDictionary()


def messages_before(archive: Archive, time: float, count: int, *, timers: bool) -> list[Message]:
    """The last `count` timers, or other messages, and any more that share a tick with the first."""
    index = _indexes.setdefault(archive, _Index())
    with index.lock:
        if (end := min(time, archive.seconds)) > index.until:
            for each in archive.read(streams.RADIO, math.nextafter(index.until, math.inf), end):
                (index.timers if each.kind == "item" else index.talk).append(each)
            index.until = end
        messages = index.timers if timers else index.talk
        last = bisect.bisect_left(messages, time, key=_TIME)
        first = bisect.bisect_left(messages, messages[last - count].time, key=_TIME) if last > count else 0
        return messages[first:last]
