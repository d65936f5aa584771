"""Read the file that `posh.TraceFile` writes."""

import functools
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from fireteam.common.errors import InputError, Place
from fireteam.common.files import read_text
from fireteam.common.release import other_version
from fireteam.posh.limits import MAX_CALL_DEPTH
from fireteam.posh.run.trace_file import FORMAT, MAX_BYTES, VERSION
from fireteam.recording.records import PlanText, Value
from fireteam.studio.why.firings import Firings, Node

T = TypeVar("T")


class _Opening(Struct):
    format: str = ""
    version: int = 0


class _Plan(Struct):
    name: str
    text: str
    variables: dict[str, Value] = {}


class _Head(Struct):
    plans: list[_Plan]


class Line(Struct):
    """One plan's decision. A step is its kind, path, line, column, text, outcome and value."""

    tick: int
    plan: int
    time: float
    end: str
    steps: list[tuple[Literal["read", "refused", "ran"], tuple[str, ...], int, int, str, str, Value]]


class SavedTrace(NamedTuple):
    plans: list[PlanText]
    ticks: list[list[str]]  # the lines of each, which take far less room than what they hold
    actions: list[list[tuple[int, str]]]  # for each plan, the ticks from which other actions run, or none
    firings: Firings

    def decisions(self, tick: int) -> list[Line]:
        return [msgspec.json.decode(text, type=Line) for text in self.ticks[tick]]


def open_trace(path: Path) -> SavedTrace:
    status = path.stat()
    return _read(path, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=2)
def _read(path: Path, *_stamp: int) -> SavedTrace:
    first, *rest = read_text(path, MAX_BYTES).split("\n")
    plans = _read_head(first, Place(str(path)))
    trace = SavedTrace(plans, [], [[] for _ in plans], Firings())
    runs: list[Node] = []
    tick = None
    for number, text in enumerate(rest, 2):
        place = Place(str(path), number)
        try:
            line = _decode(text, Line, place)
        except InputError:
            if text.strip() and number <= len(rest):
                raise
            continue  # a blank line, or the last one, cut short
        if not 0 <= line.plan < len(plans) or any(len(step[1]) > 4 * MAX_CALL_DEPTH for step in line.steps):
            raise InputError("the trace is damaged: this line is of none of its plans", place)
        if line.tick != tick:
            trace.firings.add(len(trace.ticks) - 1, runs)
            trace.ticks.append([])
            tick, runs = line.tick, []
        trace.ticks[-1].append(text)
        paths = [step[1] for step in line.steps if step[0] == "ran" and step[1]]
        runs += [(plans[line.plan].name, each) for each in paths]
        changes, names = trace.actions[line.plan], " + ".join(dict.fromkeys(each[-1] for each in paths))
        if not changes or changes[-1][1] != names:
            changes.append((len(trace.ticks) - 1, names))
    trace.firings.add(len(trace.ticks) - 1, runs)
    return trace


def _read_head(text: str, place: Place) -> list[PlanText]:
    try:
        opening = _decode(text, _Opening, place)
    except InputError:
        opening = _Opening()
    if opening.format != FORMAT:
        raise InputError("this is not a decision trace", place, "Save one with posh.TraceFile")
    if opening.version != VERSION:
        raise other_version("trace", opening.version, VERSION, place)
    return [PlanText(each.name, each.text, each.variables) for each in _decode(text, _Head, place).plans]


def _decode(text: str, shape: type[T], place: Place) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"the trace is damaged: {error}", place, "Save it again") from None
