"""The kinds of block. Each stream of records has its own, so that a reader unpacks only what it needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from msgspec import Meta
from msgspec.msgpack import Decoder

from fireteam.recording import records
from fireteam.recording.records import Step, Timed, Trace, Value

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
