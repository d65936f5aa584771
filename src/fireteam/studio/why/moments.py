"""All that a recording says of one bot at one tick."""

import itertools
import math

from msgspec import Struct
from msgspec.structs import asdict

from fireteam.recording import streams
from fireteam.recording.archive import Archive, Moment
from fireteam.recording.records import Call, Printed, Step, Value

MAX_LINES = 500  # of a log, at a time


def moment_of(archive: Archive, player: int, time: float) -> dict[str, object] | None:
    if (moment := archive.moment(time)) is None:
        return None
    return {"truth": _named(moment.frame), **describe_moment(archive, moment, player)}


def describe_moment(archive: Archive, moment: Moment, player: int) -> dict[str, object]:
    now, sides = moment.frame.time, {seat.id: seat.side for seat in archive.roster}
    side = sides.get(player, "")
    changes = archive.read_back(streams.PLANS, now)
    return {
        "time": now,
        "mind": _named(moment.minds.get(player)),
        "beliefs": _named(moment.beliefs.get(player)),
        "plans_since": next((each.time for each in changes if player in each.players), None),
        "decisions": [
            {"plan": it.plan, "end": it.end, "steps": list(map(_step, it.steps, it.values))}
            for it in moment.traces.get(player, [])
        ],
        "code": _named(
            next((it for it in archive.read(streams.CALLS, now, now) if it.player == player), None)
        ),
        "drawings": _named(archive.drawings(player, now)),
        "replan": _named(archive.replan(side, now)),
        "tasks": {other: mind.tasks for other, mind in moment.minds.items() if sides.get(other) == side},
    }


def log_of(
    archive: Archive, player: int | None, time: float, skip: int = 0, search: str = ""
) -> dict[str, object]:
    """The last lines up to that time that hold `search`, of one bot or of all, but for the last `skip`."""
    printed = (each for each in archive.read_back(streams.LOG, time) if player in (None, each.player))
    sought = search.casefold()
    found = (each for each in printed if sought in each.text.casefold())
    lines: list[Printed] = list(itertools.islice(found, skip, skip + MAX_LINES + 1))
    return {
        "lines": _named(lines[:MAX_LINES][::-1]),
        "more": len(lines) > MAX_LINES,
        "roster": archive.roster,
        "ending": archive.ending,
    }


def navigation_of(archive: Archive, player: int, start: float, end: float = math.inf) -> object:
    """A bot's arrivals, refusals and alarms."""
    return _named([each for each in archive.read(streams.NAVIGATION, start, end) if each.player == player])


def _step(step: Step, value: Value) -> tuple[object, ...]:
    """As in a saved trace."""
    return *asdict(step).values(), _finite(value)


def _finite(value: Value) -> Value:
    """JSON has no infinity, which is a usual distance to nothing."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _named(record: object) -> object:
    """Records are stored as arrays, and a page wants their fields by name."""
    if isinstance(record, Call):
        return asdict(record) | {"result": _finite(record.result)}
    if isinstance(record, Struct):
        return {name: _named(value) for name, value in asdict(record).items()}
    return [_named(each) for each in record] if isinstance(record, list) else record
