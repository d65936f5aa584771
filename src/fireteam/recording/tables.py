"""A recording as flat tables. Players go by their names, and a position is three columns."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import Any, NamedTuple

from fireteam.recording import records, streams
from fireteam.recording.archive import Archive
from fireteam.recording.head import Xyz
from fireteam.recording.streams import Stream

Table = dict[str, list[Any]]  # by column
_Rows = Iterable[tuple[Any, ...]]

_PLAYER_COLUMNS = frozenset({"player", "victim", "attacker", "killer", "holder", "to", "target", "other"})
_CALLED = ("order", "question")  # the other kinds of `Call` are notes
_OF_DECISIONS = (streams.TRACES, streams.BELIEFS, streams.CALLS, streams.NAVIGATION, streams.DRAWINGS)


class _Recipe(NamedTuple):
    columns: str  # after the time
    stream: Stream[Any]
    rows: Callable[[Any], _Rows]  # for one record
    kind: type = object  # of the records that it takes


def _at(position: Xyz | None) -> Xyz | tuple[None, None, None]:
    return position or (None, None, None)


def _positions(frame: records.Frame) -> _Rows:
    for it in frame.players:
        vitals = it.health, it.armor, it.adrenaline
        yield it.id, *it.position, *it.velocity, it.yaw, *vitals, it.weapon, it.firing, it.has_flag


def _markers(frame: records.Frame) -> _Rows:
    for it in frame.markers:
        yield it.name, it.kind, *it.position, it.radius, it.side, it.label, it.progress, it.player


def _minds(it: records.Mind) -> _Rows:
    task = it.tasks[0] if it.tasks else None
    yield it.player, it.role, *_at(it.destination), it.target, "; ".join(it.orders), task


def _decisions(trace: records.Trace) -> _Rows:
    for it, value in zip(trace.steps, trace.values, strict=True):
        where = " > ".join(it.path), it.line, it.column
        yield trace.player, trace.plan, it.kind, *where, it.text, value, it.outcome


def _plans(change: records.Plans) -> _Rows:
    for player in change.players:
        for number, it in enumerate(change.plans):
            yield player, number, it.name, it.text, dict(it.variables)


def _replans(it: records.Replan) -> _Rows:
    steps = sorted((task for task in it.tree if task.step is not None), key=lambda task: task.step or 0)
    yield it.side, it.reason, list(it.facts), [step.task for step in steps], it.trouble


def _calls(tick: records.Calls) -> _Rows:
    for it in tick.calls:
        if it.kind in _CALLED:
            line = it.way[-1]
            where = line.file, line.number, line.function, line.text
            yield tick.player, it.text, it.result, it.refusal, *where


def _notes(tick: records.Calls) -> _Rows:
    for it in tick.calls:
        if it.kind not in _CALLED:
            yield tick.player, it.text, it.result, it.way[-1].file, it.way[-1].number


def _taboos(tick: records.Calls) -> _Rows:
    for it in tick.taboos:
        yield tick.player, it.kind, it.text, *_at(it.places[0] if it.places else None), it.until


def _drawings(it: records.Drawing) -> _Rows:
    for place, value in zip_longest(it.places, it.values):
        yield it.player, it.kind, it.label, *place, value, it.until


RECIPES = {
    "positions": _Recipe(
        "player x y z vx vy vz yaw health armor adrenaline weapon firing has_flag", streams.FRAMES, _positions
    ),
    "scores": _Recipe("side score", streams.FRAMES, lambda frame: frame.scores.items()),
    "flags": _Recipe(
        "side state x y z holder",
        streams.FRAMES,
        lambda frame: ((it.side, it.state, *_at(it.position), it.holder) for it in frame.flags),
    ),
    "points": _Recipe(
        "point owner x y z",
        streams.FRAMES,
        lambda frame: ((it.name, it.owner, *_at(it.position)) for it in frame.points),
    ),
    "player_scores": _Recipe("player score", streams.FRAMES, lambda frame: enumerate(frame.player_scores)),
    "markers": _Recipe("name kind x y z radius side label progress player", streams.FRAMES, _markers),
    "announcements": _Recipe("text", streams.ANNOUNCEMENTS, lambda it: [(it.text,)]),
    "published": _Recipe(
        "player name value", streams.PUBLISHED, lambda it: ((id, it.name, it.value) for id in it.players)
    ),
    "shots": _Recipe(
        "player shot weapon secondary x y z end_x end_y end_z",
        streams.EVENTS,
        lambda it: [(it.player, it.shot, it.weapon, it.secondary, *it.start, *_at(it.end))],
        records.Shot,
    ),
    "damage": _Recipe(
        "victim attacker shot cause damage",
        streams.EVENTS,
        lambda it: [(it.victim, it.attacker, it.shot, it.cause, it.damage)],
        records.Damage,
    ),
    "kills": _Recipe(
        "victim killer cause x y z",
        streams.EVENTS,
        lambda it: [(it.victim, it.killer, it.cause, *_at(it.position))],
        records.Kill,
    ),
    "pickups": _Recipe(
        "player item spot", streams.EVENTS, lambda it: [(it.player, it.item, it.spot)], records.Pickup
    ),
    "flag_events": _Recipe(
        "side change player", streams.EVENTS, lambda it: [(it.side, it.change, it.player)], records.FlagEvent
    ),
    "point_events": _Recipe(
        "point side player", streams.EVENTS, lambda it: [(it.point, it.side, it.player)], records.PointEvent
    ),
    "radio": _Recipe("player to kind text", streams.RADIO, lambda it: [(it.player, it.to, it.kind, it.text)]),
    "log": _Recipe("player text", streams.LOG, lambda it: [(it.player, it.text)]),
    "intentions": _Recipe("player role x y z target orders task", streams.MINDS, _minds),
    "plans": _Recipe("player plan name text variables", streams.PLANS, _plans),
    "paths": _Recipe(
        "player plan path",
        streams.MINDS,
        lambda it: ((it.player, plan, " > ".join(path)) for plan, path in enumerate(it.paths)),
    ),
    "replans": _Recipe("side reason facts steps trouble", streams.REPLANS, _replans),
    "decisions": _Recipe("player plan kind path line column text value outcome", streams.TRACES, _decisions),
    "contacts": _Recipe(
        "player other x y z known_at visible",
        streams.BELIEFS,
        lambda of: ((of.player, it.id, *it.position, it.known_at, it.visible) for it in of.contacts),
    ),
    "weapon_scores": _Recipe(
        "player weapon secondary score",
        streams.BELIEFS,
        lambda of: ((of.player, *score) for score in of.weapon_scores),
    ),
    "calls": _Recipe("player call result refusal file line function source", streams.CALLS, _calls),
    "notes": _Recipe("player text value file line", streams.CALLS, _notes),
    "navigation": _Recipe(
        "player event goal detail x y z",
        streams.NAVIGATION,
        lambda it: [(it.player, it.event, it.goal, it.detail, *_at(it.place))],
    ),
    "taboos": _Recipe("player kind text x y z until", streams.CALLS, _taboos),
    "drawings": _Recipe("player kind label x y z value until", streams.DRAWINGS, _drawings),
}


def needs_decisions(name: str) -> bool:
    return RECIPES[name].stream in _OF_DECISIONS


def build_table(archive: Archive, name: str, start: float, end: float) -> Table:
    recipe = RECIPES[name]
    table: Table = {column: [] for column in ["time", *recipe.columns.split()]}
    times, *columns = table.values()
    texts: dict[str, str] = {}  # a million rows share a few hundred
    for record in archive.read(recipe.stream, start, end):
        time = record.time
        for row in recipe.rows(record) if isinstance(record, recipe.kind) else ():
            times.append(time)
            for column, value in zip(columns, row, strict=True):
                column.append(texts.setdefault(value, value) if type(value) is str else value)
    names = {seat.id: seat.name for seat in archive.roster}
    for title in _PLAYER_COLUMNS.intersection(table):
        table[title] = [None if id is None else names.get(id) or f"player-{id}" for id in table[title]]
    return table
