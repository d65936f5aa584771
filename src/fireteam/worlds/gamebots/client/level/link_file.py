"""A user's file of links to add to a server's graph, and to remove from it."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from fireteam.common.errors import InputError, Place, nearest
from fireteam.common.progress import explain_wait
from fireteam.common.toml import TomlFile
from fireteam.geometry.vec import Vec
from fireteam.levels.mapfile.schema import MAX_ROWS
from fireteam.physics.movement import Movement
from fireteam.worlds.gamebots.client.connection.handshake import Handshake, is_map
from fireteam.worlds.gamebots.client.level.graph import place, way_of
from fireteam.worlds.gamebots.protocol.messages import INGP, NAV
from fireteam.worlds.gamebots.protocol.units import Reach
from fireteam.worlds.gamebots.protocol.values import clean_text

VERSION = 1
_AT_POINT = 100.0  # uu within which a position means a navigation point

_Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
_End = str | tuple[_Coordinate, _Coordinate, _Coordinate]  # a point's id, or a position


class _Removed(Struct, forbid_unknown_fields=True):
    start: _End = field(name="from")
    end: _End = field(name="to")
    both_ways: bool = False


class _Added(_Removed):
    kind: Literal["walk", "jump", "double_jump"] = "walk"


class _Edits(Struct, forbid_unknown_fields=True):
    add_links: Annotated[list[_Added], Meta(max_length=MAX_ROWS)] = []
    remove_links: Annotated[list[_Removed], Meta(max_length=MAX_ROWS)] = []


class _Contents(Struct, forbid_unknown_fields=True):
    maps: dict[str, _Edits]
    version: int = VERSION


class LinkFile:
    def __init__(self, path: str) -> None:
        self._file = TomlFile(Path(path))
        self._file.check_version("file", VERSION)
        self._contents = self._file.read(_Contents)

    def edit(self, handshake: Handshake, body: Movement) -> None:
        """Links are removed before others are added, as in a map file."""
        level = handshake.game.level or ""
        names = [name for name in self._contents.maps if is_map(name, level)]
        if not names:
            explain_wait(f"{self._file.name} has no links for {clean_text(level)}, so none are changed.")
        for name in names:
            edits = self._contents.maps[name]
            for index, removed in enumerate(edits.remove_links):
                _remove(handshake, removed, self._file.place("maps", name, "remove_links", index))
            for index, added in enumerate(edits.add_links):
                _add(handshake, added, body, self._file.place("maps", name, "add_links", index))


def _remove(handshake: Handshake, row: _Removed, where: Place) -> None:
    pairs = _pairs(handshake, row, where)
    if not [_unlink(handshake, start, end) for start, end in pairs].count(True):
        cause = "no link runs from {} to {}".format(*map(clean_text, pairs[0]))
        raise InputError(cause, where, "Check the two ends, or take the row out")


def _add(handshake: Handshake, row: _Added, body: Movement, where: Place) -> None:
    for start, end in _pairs(handshake, row, where):
        flags = Reach.WALK if row.kind == "walk" else Reach.WALK | Reach.JUMP
        link = INGP(end, flags, force_double_jump=row.kind == "double_jump")
        if not way_of(place(handshake.points[start]), place(handshake.points[end]), link, body):
            cause = f"no jump gets from {clean_text(start)} to {clean_text(end)} unharmed"
            raise InputError(cause, where, "Choose ends that differ less in height")
        _unlink(handshake, start, end)
        handshake.links[start].append(link)


def _unlink(handshake: Handshake, start: str, end: str) -> bool:
    """Whether there was a link."""
    before = handshake.links[start]
    handshake.links[start] = [link for link in before if link.id != end]
    return len(handshake.links[start]) < len(before)


def _pairs(handshake: Handshake, row: _Removed, where: Place) -> list[tuple[str, str]]:
    start, end = (_point(handshake, each, where, isinstance(row, _Added)) for each in (row.start, row.end))
    if start == end:
        raise InputError("the link ends where it starts", where)
    return [(start, end), (end, start)][: 1 + row.both_ways]


def _point(handshake: Handshake, end: _End, where: Place, may_add: bool) -> str:
    """The server's id. The map's name before its dot may be left out."""
    points = handshake.points
    if isinstance(end, str):
        ids = {name.casefold(): id for id in points for name in (id, id.rpartition(".")[2])}
        if id := ids.get(end.strip().casefold()):
            return id
        guess = nearest(end, (id.rpartition(".")[2] for id in points))
        cure = f"Did you mean {clean_text(guess)!r}?" if guess else "The file of --log-wire lists them"
        raise InputError(f"the map has no navigation point {end!r}", where, cure)
    position = Vec(*end)
    gap, id = min((place(point).distance(position), id) for id, point in points.items())
    if gap <= _AT_POINT:
        return id
    if not may_add:
        cure = f"The nearest is {clean_text(id)}, {gap:.0f} units away"
        raise InputError(f"the map has no navigation point at {position}", where, cure)
    id = "[{:g}, {:g}, {:g}]".format(*end)
    points[id], handshake.links[id] = NAV(id, position), []
    return id
