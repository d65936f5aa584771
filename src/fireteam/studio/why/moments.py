"""All that a recording says of one bot at one tick."""

import itertools

from msgspec import Struct
from msgspec.structs import asdict

from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.records import Printed, Step, Value

MAX_LINES = 500  # of a log, at a time


def moment_of(archive: Archive, player: int, time: float) -> dict[str, object] | None:
    if (moment := archive.moment(time)) is None:
        return None
    now, sides = moment.frame.time, {seat.id: seat.side for seat in archive.roster}
    side = sides.get(player, "")
    changes = archive.read_back(streams.PLANS, now)
    return {
        "time": now,
        "truth": _named(moment.frame),
        "mind": _named(moment.minds.get(player)),
        "beliefs": _named(moment.beliefs.get(player)),
        "plans_since": next((each.time for each in changes if player in each.players), None),
        "decisions": [
            {"plan": it.plan, "end": it.end, "steps": list(map(_step, it.steps, it.values))}
            for it in moment.traces.get(player, [])
        ],
        "replan": _named(archive.replan(side, now)),
        "tasks": {other: mind.tasks for other, mind in moment.minds.items() if sides.get(other) == side},
    }


def log_of(archive: Archive, player: int | None, time: float, skip: int, search: str) -> dict[str, object]:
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


def _step(step: Step, value: Value) -> tuple[object, ...]:
    """As in a saved trace. JSON has no infinity, which is a usual distance to nothing."""
    if isinstance(value, float) and value - value != 0:
        value = str(value)
    return *asdict(step).values(), value


def _named(record: object) -> object:
    """Records are stored as arrays, and a page wants their fields by name."""
    if isinstance(record, Struct):
        return {name: _named(value) for name, value in asdict(record).items()}
    return [_named(each) for each in record] if isinstance(record, list) else record
