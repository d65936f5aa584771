"""A node fires in a tick in which an action at or below it runs, after one in which none did."""

import threading
import weakref
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.records import Path

Node = tuple[str, Path]  # a plan's name, and a path in it


class Firings:
    def __init__(self) -> None:
        self.times: dict[Node, list[float]] = defaultdict(list)
        self._active: set[Node] = set()

    def add(self, time: float, runs: Iterable[Node]) -> None:
        """The actions of the next tick."""
        active = {(plan, path[:n]) for plan, path in set(runs) for n in range(1, len(path) + 1)}
        for node in active - self._active:
            self.times[node].append(time)
        self._active = active

    def of(self, nodes: Sequence[Node]) -> list[list[float]]:
        return [list(self.times.get(node, ())) for node in nodes]


class Found(Struct):
    times: list[list[float]]  # for each node asked about
    until: float  # the last tick looked at


class _Index:
    """One bot's, which grows with its recording."""

    def __init__(self) -> None:
        self.firings, self.until, self.lock = Firings(), -1.0, threading.Lock()

    def extend(self, archive: Archive, player: int, end: float) -> None:
        start = self.until
        runs: dict[float, list[tuple[int, Path]]] = defaultdict(list)
        if archive.head.decisions:  # only a trace has the actions that finish within their tick
            for trace in archive.read(streams.TRACES, start, end):
                if trace.player == player:
                    runs[trace.time] += [(trace.plan, it.path) for it in trace.steps if it.kind == "ran"]
        else:
            for mind in archive.read(streams.MINDS, start, end):
                if mind.player == player:
                    runs[mind.time] += enumerate(mind.paths)
        taken_up = archive.read(streams.PLANS, start, end)
        changes = {it.time: it.plans for it in taken_up if player in it.players}
        plans = archive.plans(player, start)
        for frame in archive.read(streams.FRAMES, start, end):
            if (time := frame.time) > start:
                plans = changes.get(time, plans)
                self.firings.add(time, [(plans[n].name, path) for n, path in runs[time] if n < len(plans)])
        self.until = end


_indexes: "weakref.WeakKeyDictionary[Archive, dict[int, _Index]]" = weakref.WeakKeyDictionary()


def find_firings(archive: Archive, player: int, nodes: Sequence[Node], until: float) -> Found:
    """It reads on only as far as `until`, so that a page can search a long match piece by piece."""
    index = _indexes.setdefault(archive, {}).setdefault(player, _Index())
    with index.lock:
        if (end := min(until, archive.seconds)) > index.until:
            index.extend(archive, player, end)
        return Found(index.firings.of(nodes), index.until)


def all_firings(archive: Archive, player: int, start: float, end: float) -> list[tuple[Node, list[float]]]:
    index = _Index()
    index.until = start - 2 * archive.head.settings.get("tick", 0)  # to know what was already running
    index.extend(archive, player, end)
    return [(node, [it for it in times if it >= start]) for node, times in index.firings.times.items()]
