"""The server's navigation points as our graph.

The game puts a point on each jump pad, teleporter and lift. Nobody can stop there, so the links through such
a point become one link whose `via` it is.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fireteam.geometry.vec import Vec
from fireteam.levels.graph import Graph
from fireteam.physics.movement import LinkKind, Movement
from fireteam.worlds.gamebots.client.connection.handshake import Handshake
from fireteam.worlds.gamebots.protocol.messages import INGP, NAV
from fireteam.worlds.gamebots.protocol.units import Reach

_CLOSED = Reach.FLY | Reach.SWIM | Reach.LADDER | Reach.PROSCRIBED | Reach.PLAYERS_ONLY
_MOST_DEVICES = 4  # in one link
_SURE = 0.85  # share of a jump's range that is counted on
# Seconds added to a link's cost. Leaps weigh more than in the arena, since they are made blind.
_RISK = {
    LinkKind.WALK: 0.0,
    LinkKind.DROP: 0.3,
    LinkKind.JUMP: 1.0,
    LinkKind.DOUBLE_JUMP: 2.0,
    LinkKind.LIFT: 2.0,
    LinkKind.PAD: 0.3,
    LinkKind.TELEPORT: 0.1,
}


class _Row(NamedTuple):
    end: str
    kind: LinkKind
    via: Vec
    length: float


def place(point: NAV) -> Vec:
    assert point.location
    return point.location


def make_graph(handshake: Handshake, body: Movement) -> Graph:
    reader = _Reader(handshake, body)
    numbers = {id: n for n, id in enumerate(id for id in handshake.points if id not in reader.devices)}
    best: dict[tuple[int, int], tuple[float, _Row]] = {}
    for id, start in numbers.items():
        for row in reader.rows(id):
            cost, pair = max(row.length, 1.0) + _RISK[row.kind] * body.run_speed, (start, numbers[row.end])
            if row.end != id and (pair not in best or cost < best[pair][0]):
                best[pair] = cost, row
    pairs, rows = np.array(list(best), np.int64).reshape(-1, 2), [row for _, row in best.values()]
    return Graph(
        points=np.array([place(handshake.points[id]) for id in numbers], float).reshape(-1, 3),
        starts=pairs[:, 0].copy(),
        ends=pairs[:, 1].copy(),
        kinds=np.array([row.kind for row in rows], np.int64),
        vias=np.array([row.via for row in rows], float).reshape(-1, 3),
        costs=np.array([cost for cost, _ in best.values()], float),
        speeds=np.zeros(len(rows)),
    )


def _is_special(link: INGP) -> bool:
    return bool((link.flags or 0) & Reach.SPECIAL)


def _carries(device: LinkKind, link: INGP) -> bool:
    """Whether a link off a pad or a teleporter is its work. A pad is aimed by a link that is forced."""
    return _is_special(link) or (device is LinkKind.PAD and bool((link.flags or 0) & Reach.FORCED))


class _Reader:
    def __init__(self, handshake: Handshake, body: Movement) -> None:
        self._points, self._body = handshake.points, body
        self._links = {
            id: {
                link.id: link
                for link in links
                if link.id and link.id in handshake.points and self._is_open(link)
            }
            for id, links in handshake.links.items()
        }
        self.devices: dict[str, LinkKind] = {}
        for id, point in handshake.points.items():
            if point.lift_center:
                self.devices[id] = LinkKind.LIFT
            elif point.jump_pad or point.teleporter:
                kind = LinkKind.PAD if point.jump_pad else LinkKind.TELEPORT
                if any(_carries(kind, link) for link in self._links[id].values()):
                    self.devices[id] = kind

    def rows(self, id: str) -> Iterator[_Row]:
        start = place(self._points[id])
        for to, link in self._links[id].items():
            end = place(self._points[to])
            if to in self.devices:
                for exit, length in self._exits(to, arrived=False, depth=1):
                    yield _Row(exit, self.devices[to], end, start.distance(end) + length)
            elif way := way_of(start, end, link, self._body):
                yield _Row(to, *way, start.distance(end))

    def _is_open(self, link: INGP) -> bool:
        if (link.flags or 0) & _CLOSED or link.only_translocator:
            return False
        fits = (link.collision_r, self._body.radius), (link.collision_h, self._body.half_height)
        return _is_special(link) or all(not room or room >= size for room, size in fits)

    def _exits(self, id: str, *, arrived: bool, depth: int) -> Iterator[tuple[str, float]]:
        """Where a device leads, and how far that is. One `arrived` at a teleporter walks off it."""
        kind, here = self.devices[id], place(self._points[id])
        for to, link in self._links[id].items():
            sent = kind is LinkKind.TELEPORT and not arrived
            if kind is not LinkKind.LIFT and _carries(kind, link) != (sent or kind is LinkKind.PAD):
                continue
            if kind is LinkKind.LIFT and self._points[to].lift_jump_exit:
                continue
            length = 0.0 if sent else here.distance(place(self._points[to]))
            if to not in self.devices:
                yield to, length
            elif depth < _MOST_DEVICES and LinkKind.LIFT not in (kind, self.devices[to]):
                for exit, further in self._exits(to, arrived=sent, depth=depth + 1):
                    yield exit, length + further


def way_of(start: Vec, end: Vec, link: INGP, body: Movement) -> tuple[LinkKind, Vec] | None:
    """The kind of a plain link and its take-off point; None if it takes more than a double jump."""
    launch = link.needed_jump.z if link.needed_jump else 0.0
    if not ((link.flags or 0) & Reach.JUMP or launch > 0):
        return LinkKind.WALK, start
    rise, way = end.z - start.z, (end - start).flat()
    double = bool(link.force_double_jump) or launch > body.jump_speed
    if launch > 0:  # the game worked the leap out from the link's start
        kind = LinkKind.DOUBLE_JUMP if double else LinkKind.JUMP
        return (kind, start) if launch <= 2 * body.jump_speed else None
    if rise < -body.step_height and not double:
        if 2 * body.gravity * -rise > body.safe_fall_speed**2 * 2:
            return None
        if way.length <= 2 * body.radius + body.run_speed * math.sqrt(2 * -rise / body.gravity):
            return LinkKind.DROP, start
    # Where the edge lies is unknown, so take off as early as still carries to the end.
    for kind in (LinkKind.JUMP, LinkKind.DOUBLE_JUMP)[double:]:
        if reach := _SURE * _range(rise, kind is LinkKind.DOUBLE_JUMP, body):
            return kind, start + way.unit() * max(0.0, way.length - reach)
    return None


def _range(rise: float, double: bool, body: Movement) -> float:
    """Of a jump at full speed; 0 if it cannot get so high."""
    impulses = (body.jump_speed, body.double_jump_speed)[: 1 + double]
    spare = sum(speed**2 for speed in impulses) / (2 * body.gravity) - rise
    if spare < (-body.step_height if double else 0.0):  # a point may hang above its floor
        return 0.0
    return body.run_speed * (sum(impulses) / body.gravity + math.sqrt(2 * max(spare, 0.0) / body.gravity))
