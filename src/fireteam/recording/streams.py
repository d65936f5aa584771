"""The kinds of block. Each stream of records has its own, so that a reader unpacks only what it needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from msgspec import Meta
from msgspec.msgpack import Decoder

from fireteam.recording import records
from fireteam.recording.records import Call, Calls, Legs, Step, Taboo, Timed, Trace, Value, Way

HEAD, LEVEL, ENDING = b"HEAD", b"LEVL", b"ENDS"

T = TypeVar("T", bound=Timed)


@dataclass(frozen=True)
class Stream(Generic[T]):
    kind: bytes
    decode: Callable[[bytes], list[T]]
    shape: Callable[[Sequence[T]], object] = list  # what is stored for these records


_Index = Annotated[int, Meta(ge=0)]
_traces = Decoder(tuple[list[Step], list[tuple[float, int, _Index, str, list[_Index], list[Value]]]])


def _number_steps(traces: Sequence[Trace]) -> object:
    """Plans take the same few steps over and over, so a block lists each once."""
    steps = {id(step): step for trace in traces for step in trace.steps}
    numbers = {key: number for number, key in enumerate(steps)}
    return list(steps.values()), [
        (each.time, each.player, each.plan, each.end, [numbers[id(step)] for step in each.steps], each.values)
        for each in traces
    ]


def _look_up_steps(data: bytes) -> list[Trace]:
    steps, traces = _traces.decode(data)
    return [
        Trace(time, player, plan, end, [steps[n] for n, _ in zip(numbers, values, strict=True)], values)
        for time, player, plan, end, numbers, values in traces
    ]


_NumberedCall = tuple[_Index, str, str, Value, str]
_calls = Decoder(tuple[list[Way], list[tuple[float, int, list[_NumberedCall], int, Legs, list[Taboo]]]])


def _number_ways(ticks: Sequence[Calls]) -> object:
    """Likewise, code comes to its calls by the same few ways."""
    numbers: dict[Way, int] = {}

    def numbered(call: Call) -> _NumberedCall:
        return numbers.setdefault(call.way, len(numbers)), call.kind, call.text, call.result, call.refusal

    rows = [
        (it.time, it.player, list(map(numbered, it.calls)), it.omitted, it.legs, it.taboos) for it in ticks
    ]
    return list(numbers), rows


def _look_up_ways(data: bytes) -> list[Calls]:
    ways, ticks = _calls.decode(data)
    return [
        Calls(time, player, [Call(ways[call[0]], *call[1:]) for call in calls], omitted, legs, taboos)
        for time, player, calls, omitted, legs, taboos in ticks
    ]


FRAMES = Stream(b"FRAM", Decoder(list[records.Frame]).decode)
ROSTERS = Stream(b"SEAT", Decoder(list[records.Roster]).decode)
EVENTS: Stream[records.Event] = Stream(b"EVNT", Decoder(list[records.Event]).decode)
ANNOUNCEMENTS = Stream(b"ANNC", Decoder(list[records.Announcement]).decode)
PUBLISHED = Stream(b"PUBL", Decoder(list[records.Published]).decode)
RADIO = Stream(b"RDIO", Decoder(list[records.Message]).decode)
LOG = Stream(b"PRNT", Decoder(list[records.Printed]).decode)
MINDS = Stream(b"MIND", Decoder(list[records.Mind]).decode)
PLANS = Stream(b"PLAN", Decoder(list[records.Plans]).decode)
REPLANS = Stream(b"RPLN", Decoder(list[records.Replan]).decode)
BELIEFS = Stream(b"BELF", Decoder(list[records.Beliefs]).decode)
TRACES = Stream(b"TRAC", _look_up_steps, _number_steps)
CALLS = Stream(b"CALL", _look_up_ways, _number_ways)
NAVIGATION = Stream(b"NAVI", Decoder(list[records.Navigation]).decode)
DRAWINGS = Stream(b"DRAW", Decoder(list[records.Drawing]).decode)
