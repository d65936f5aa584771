"""All that is recorded of one team's own doings. It is gathered in the team's process."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import Any

from msgspec import Struct, structs

from fireteam.common.packed import encode
from fireteam.game.world import Seat
from fireteam.match.sides.local import LocalSide
from fireteam.match.sides.side import Side
from fireteam.recording import records, streams
from fireteam.recording.capture.calls import CallWatch
from fireteam.recording.capture.commanders import CommanderWatch
from fireteam.recording.capture.minds import MindWatch, beliefs_of
from fireteam.recording.capture.plans import PlanWatch
from fireteam.recording.capture.printing import PrintWatch
from fireteam.recording.streams import Stream

_ROOM_AT_FIRST, _ROOM_A_TICK = 32_000_000, 80_000  # bytes of notes from a team, and more for each of its bots
_MOST_STEPS = 100_000


class Notes(Struct, array_like=True):
    plans: list[records.Plans] = []
    traces: list[records.Trace] = []
    log: list[records.Printed] = []
    replans: list[records.Replan] = []
    minds: list[records.Mind] = []
    radio: list[records.Message] = []
    beliefs: list[records.Beliefs] = []
    calls: list[records.Calls] = []
    navigation: list[records.Navigation] = []
    drawings: list[records.Drawing] = []


_STREAMS: tuple[Stream[Any], ...] = (  # of those fields
    *(streams.PLANS, streams.TRACES, streams.LOG, streams.REPLANS),
    *(streams.MINDS, streams.RADIO, streams.BELIEFS),
    *(streams.CALLS, streams.NAVIGATION, streams.DRAWINGS),
)


class TeamWatch:
    def __init__(self, side: LocalSide, roster: Sequence[Seat], decisions: bool) -> None:
        squad, self._roster = side.squad, list(roster)
        self._minds = [MindWatch(bot, squad.commander, self._roster) for bot in squad.bots]
        self._plans = PlanWatch(squad.bots, tracing=decisions)
        self._commander = CommanderWatch(squad.commander) if squad.commander else None
        self._printing = PrintWatch(squad)
        self._calls = CallWatch(squad) if decisions else None

    def start(self) -> None:
        self._printing.start()
        if self._calls:
            self._calls.start()

    def seat(self, roster: Sequence[Seat]) -> None:
        self._roster[:] = roster

    def notes(self, now: float, deciders: list[int]) -> Notes:
        """Since the last call."""
        plans = self._plans
        notes = Notes(list(plans.changes(now)), list(plans.traces(now)), list(self._printing.lines(now)))
        if self._commander:
            notes.replans += self._commander.replans(now)
        for watch in self._minds:
            if watch.id in deciders:
                notes.minds.append(watch.mind(now, notes.radio))
                if self._calls:
                    notes.beliefs.append(beliefs_of(watch.bot, now))
                    notes.calls.append(self._calls.take(watch.id, now, notes.navigation, notes.drawings))
        return notes

    def stop(self, now: float) -> Notes:
        self._printing.stop()
        if self._calls:
            self._calls.stop()
        return Notes(log=list(self._printing.lines(now)))


def add_notes(chunk: defaultdict[Stream[Any], list[Any]], notes: Notes) -> None:
    for stream, rows in zip(_STREAMS, structs.astuple(notes), strict=True):
        if rows:
            chunk[stream] += rows


class Vetting:
    """Of a team in another process: leave out rows of another time or team, or that spoil the file."""

    def __init__(self, side: Side) -> None:
        self._side, self._own, self._room = side.side, side.records.players, _ROOM_AT_FIRST
        self._steps: dict[object, records.Step] = {}

    def __call__(self, notes: Notes, now: float, players: int) -> Notes:
        self._room += _ROOM_A_TICK * len(self._own)
        if (size := len(encode(notes))) > self._room:
            return Notes()
        self._room -= size
        if len(self._steps) > _MOST_STEPS:
            self._steps.clear()
        anybody = (None, *range(players))
        lists = structs.astuple(notes)
        return Notes(
            *([row for row in rows if row.time == now and self._is_sound(row, anybody)] for rows in lists)
        )

    def _is_sound(self, row: Any, anybody: Container[int | None]) -> bool:
        match row:
            case records.Plans():
                return all(each in self._own for each in row.players)
            case records.Replan():
                return row.side == self._side and all(
                    0 <= (it.parent or 0) < len(row.tree) for it in row.tree
                )
            case _ if row.player not in self._own:
                return False
            case records.Trace():  # a block lists each step once, if equal ones are one object
                row.steps = [self._steps.setdefault(structs.astuple(each), each) for each in row.steps]
                return row.plan >= 0 and len(row.steps) == len(row.values)
            case records.Mind():
                return row.target in anybody
            case records.Message():
                return row.to in anybody
            case records.Beliefs():
                return all(each.id in anybody for each in row.contacts)
        return True
