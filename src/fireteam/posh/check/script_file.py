"""Read a script for `plan test`: JSON with the senses and results of each tick."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from fireteam.common.errors import InputError, Place, choose, nearest
from fireteam.common.files import read_text
from fireteam.posh.primitives import Result
from fireteam.posh.values import EnumValue

MAX_BYTES = 4_000_000
MAX_DEPTH = 16  # arrays and objects within each other; a script needs 7
TICK_MS = 250  # between ticks that give no time

_KEYS = ("time_ms", "senses", "results", "calls", "end")
_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]')

Arguments = frozenset[tuple[str, str]]  # each key with its value as JSON, so that 1, 1.0 and true differ
Senses = dict[str, dict[Arguments, list[tuple[int, object]]]]  # values, each from so many runs into the tick


class Tick(NamedTuple):
    time_ms: float
    senses: Senses
    results: dict[str, list[Result]]
    calls: list[list[Any]] | None  # expected
    end: str | None  # expected


class Script(NamedTuple):
    ticks: list[Tick]
    quirks: list[str]  # of the reference engine, if the script was recorded from it


def to_json(value: object) -> object:
    return {"enum": value.name} if isinstance(value, EnumValue) else value


def argument_set(arguments: dict[str, object]) -> Arguments:
    return frozenset((key, json.dumps(value)) for key, value in arguments.items())


def load_script(path: Path) -> Script:
    data = _read_json(path)
    place = Place(str(path))
    if not isinstance(data, dict) or not isinstance(data.get("ticks"), list):
        cure = 'Write {"ticks": [{"senses": [...], "results": {...}}]}'
        raise InputError("this is not a script", place, cure)
    ticks: list[Tick] = []
    for number, entry in enumerate(data["ticks"], 1):
        try:
            ticks.append(_tick(entry, ticks[-1].time_ms + TICK_MS if ticks else 0))
        except InputError as error:
            raise InputError(f"tick {number}: {error.cause}", place, error.cure) from None
    quirks = data.get("quirks")
    return Script(ticks, [str(quirk) for quirk in quirks] if isinstance(quirks, list) else [])


def _read_json(path: Path) -> object:
    text = read_text(path, MAX_BYTES)
    depth = 0
    for match in _BRACKET.finditer(text):
        depth += (match[0] in "[{") - (match[0] in "]}")
        if depth > MAX_DEPTH:
            place = Place(str(path), text.count("\n", 0, match.start()) + 1)
            raise InputError(f"nested deeper than the limit of {MAX_DEPTH}", place)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON: {error.msg}"
        raise InputError(cause, Place(str(path), error.lineno, error.colno)) from None
    except ValueError:
        raise InputError("a number has too many digits", Place(str(path))) from None


def _require(holds: bool, what: str, form: str) -> None:
    if not holds:
        raise InputError(f"{what} is not in the right form", None, f"Write {form}")


def _tick(entry: Any, default_time: float) -> Tick:
    _require(isinstance(entry, dict), "it", '{"senses": [...], "results": {...}}')
    # Recorded traces have further keys, so only a likely slip is refused.
    for key in entry.keys() - {*_KEYS, "steps", "queries", "exception", "message"}:
        if guess := nearest(key, _KEYS):
            raise InputError(f"unknown key {key!r}", None, f"Did you mean {guess!r}?")
    time, calls, end = entry.get("time_ms", default_time), entry.get("calls"), entry.get("end")
    _require(type(time) in (int, float) and abs(time) < 1e15, "time_ms", "a number of milliseconds")
    good_calls = isinstance(calls, list) and all(isinstance(call, list) and call for call in calls)
    _require(calls is None or good_calls, "calls", '[["init", "name", {}], ...]')
    _require(isinstance(end, str | None), "end", '"yield", "idle", "goal", "error" or "livelock"')
    return Tick(time, _senses(entry.get("senses", [])), _results(entry.get("results", {})), calls, end)


def _senses(entries: Any) -> Senses:
    form = '[["name", {"$argument": value}, value], ...]'
    _require(isinstance(entries, list), "senses", form)
    senses: Senses = {}
    for entry in entries:
        _require(isinstance(entry, list) and len(entry) in (3, 4), "a sense", form)
        name, arguments, value = entry[:3]
        after = entry[3] if len(entry) == 4 else 0
        fits = isinstance(name, str) and isinstance(arguments, dict) and type(after) is int
        _require(fits, "a sense", form)
        if isinstance(value, dict) and isinstance(value.get("enum"), str):
            value = EnumValue(value["enum"])
        senses.setdefault(name, {}).setdefault(argument_set(arguments), []).append((after, value))
    return senses


def _results(entries: Any) -> dict[str, list[Result]]:
    good = isinstance(entries, dict) and all(isinstance(each, list) for each in entries.values())
    _require(good, "results", '{"name": ["FINISHED", "RUNNING"]}')
    return {
        name: [Result[choose("result", str(word), Result.__members__)] for word in words]
        for name, words in entries.items()
    }
