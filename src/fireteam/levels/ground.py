"""Tie any point to the navigation graph, and tell whether a straight walk is open, in any kind of level.

With geometry, both are found by traces. Without, the graph's own walks are all the ground that is known.
"""

import math
from typing import Annotated

from fireteam.common.kernel import kernel, routine
from fireteam.common.records import Record, Ref, Xyz, record, refer
from fireteam.common.refs import array_at, record_at, table_at
from fireteam.geometry.trace import is_clear
from fireteam.geometry.triples import along, clamp, dot, load, raised, store, sub
from fireteam.geometry.vec import Triple
from fireteam.levels.graph import Graph
from fireteam.levels.terrain import Terrain, TerrainRecord, floor_under, solid_of, walks
from fireteam.physics.state import NOTHING, WALK

NO, YES, UNKNOWN = range(3)

_CANDIDATES = 10  # nodes tried, nearest first, for one that can be walked to
_FALL = 12.0  # body half-heights under a point within which its floor is looked for
_STOREY = 2.0  # weight of a height in a distance: another floor is further than it looks
_KEPT = 1024  # anchors, since the same items and bases are asked about again and again
# Without geometry.
_LANE = 40.0  # units from the line of a walk, within which a body is on it
_HANG = 40.0  # units by which a game's points may hang above where a body stands
_NEAR_NODES = 8  # whose walks are looked at

Tie = tuple[int, bool, float]  # a node, whether a straight walk is known to it, and the height of the floor
_Rank = tuple[float, int]  # a node's squared distance, and the node


@record
class _Kept(Record):
    filled: bool
    point: Xyz
    node: int
    walkable: bool
    floor: float


@record
class Ground(Record):
    has_terrain: bool
    terrain: Ref[TerrainRecord]
    nodes: Ref[float]
    axis: int
    order: Ref[int]  # of the nodes, along that axis
    starts: Ref[int]  # these four have a row for each link
    ends: Ref[int]
    kinds: Ref[int]
    vias: Ref[float]
    kept: Annotated[list[_Kept], _KEPT]


def make_ground(graph: Graph, terrain: Terrain | None) -> Ground:
    ground = Ground()
    refer(ground.nodes, graph.points)
    ground.axis, order = graph.lengthwise
    refer(ground.order, order)
    for name in ("starts", "ends", "kinds", "vias"):
        refer(getattr(ground, name), getattr(graph, name))
    if terrain:
        ground.has_terrain = True
        refer(ground.terrain, terrain._record)
    return ground


@kernel
def find_anchor(grounds: list[Ground], point: Triple) -> Tie:
    return anchor(grounds[0], point)


@kernel
def try_walk(grounds: list[Ground], start: Triple, end: Triple) -> int:
    return can_walk(grounds[0], start, end)


@routine
def node_at(ground: Ground, node: int) -> Triple:
    nodes = table_at(ground.nodes)
    return nodes[node, 0], nodes[node, 1], nodes[node, 2]


@routine
def can_walk(ground: Ground, start: Triple, end: Triple) -> int:
    if ground.has_terrain:
        return YES if walks(record_at(ground.terrain), start, end) else NO
    last = _furthest_of_the_near(ground, start)
    for link in range(len(array_at(ground.kinds))):
        on_it = _is_near_walk(ground, link, start, last) and _gap(ground, link, start)[0] < _LANE
        if on_it and _gap(ground, link, end)[0] < _LANE:
            return YES
    return UNKNOWN


@routine
def anchor(ground: Ground, point: Triple) -> Tie:
    kept = ground.kept[int(point[0] * 7.3 + point[1] * 131.7 + point[2]) & (_KEPT - 1)]
    if not (kept.filled and load(kept.point) == point):
        remoteness, node = _next_nearest(ground, point, (-1.0, NOTHING))
        if remoteness == 0.0:
            kept.node, kept.walkable, kept.floor = node, True, point[2]
        elif ground.has_terrain:
            kept.node, kept.walkable, kept.floor = _by_traces(ground, point)
        else:
            kept.node, kept.walkable, kept.floor = _by_walks(ground, point, remoteness, node)
        kept.filled = True
        store(kept.point, point)
    return kept.node, kept.walkable, kept.floor


@routine
def _remoteness(place: Triple, point: Triple) -> float:
    x, y, up = sub(place, point)
    return x * x + y * y + _STOREY * _STOREY * up * up


@routine
def _next_nearest(ground: Ground, point: Triple, after: _Rank) -> _Rank:
    """Look both ways along the axis from the point, until that distance alone rules the rest out."""
    nodes, order, axis = table_at(ground.nodes), array_at(ground.order), ground.axis
    middle, count, here = 0, len(order), point[axis]
    while count > 1:
        middle += count // 2 if nodes[order[middle + count // 2], axis] <= here else 0
        count -= count // 2
    best = (math.inf, 0)
    for at, step in ((middle + 1, 1), (middle, -1)):
        while 0 <= at < len(order) and (nodes[order[at], axis] - here) ** 2 <= best[0]:
            rank = _remoteness(node_at(ground, order[at]), point), order[at]
            if rank < best and rank > after:
                best = rank
            at += step
    return best


@routine
def _by_traces(ground: Ground, point: Triple) -> Tie:
    """The nearest node with a straight walk to the floor under `point`, or else in sight of it, or at all."""
    terrain = record_at(ground.terrain)
    solid, scene = solid_of(terrain), record_at(terrain.scene)
    z = floor_under(solid, scene, raised(point, 1.0), _FALL * scene.rules.half_height)
    point = point[0], point[1], point[2] if math.isnan(z) else z
    first = seen = NOTHING
    rank = (-1.0, NOTHING)
    for _ in range(min(_CANDIDATES, len(table_at(ground.nodes)))):
        rank = _next_nearest(ground, point, rank)
        node, place = rank[1], node_at(ground, rank[1])
        if walks(terrain, point, place):
            return node, True, point[2]
        first = node if first == NOTHING else first
        if (
            seen == NOTHING
            and place[2] < point[2] + scene.rules.step_height
            and is_clear(solid, point, place)
        ):
            seen = node
    return first if seen == NOTHING else seen, False, point[2]


@routine
def _by_walks(ground: Ground, point: Triple, remoteness: float, nearest: int) -> Tie:
    """By way of the nearest walk, since in a sparse graph the nearest node is often behind a wall."""
    last, least, node = _furthest_of_the_near(ground, point), math.inf, nearest
    for link in range(len(array_at(ground.kinds))):
        if _is_near_walk(ground, link, point, last):
            gap, share = _gap(ground, link, point)
            if gap < least:
                least, node = (
                    gap,
                    array_at(ground.starts)[link] if share < 0.5 else array_at(ground.ends)[link],
                )
    if least * least <= remoteness + 1.0:
        return node, least < _LANE, point[2]
    return nearest, False, point[2]


@routine
def _furthest_of_the_near(ground: Ground, point: Triple) -> float:
    rank = (-1.0, NOTHING)
    for _ in range(min(_NEAR_NODES, len(table_at(ground.nodes)))):
        rank = _next_nearest(ground, point, rank)
    return rank[0]


@routine
def _is_near_walk(ground: Ground, link: int, point: Triple, within: float) -> bool:
    start, end = node_at(ground, array_at(ground.starts)[link]), node_at(ground, array_at(ground.ends)[link])
    is_near = min(_remoteness(start, point), _remoteness(end, point)) <= within
    return is_near and array_at(ground.kinds)[link] == WALK


@routine
def _gap(ground: Ground, link: int, point: Triple) -> tuple[float, float]:
    """From the point to a link, and the share of the link at which it is nearest."""
    start = node_at(ground, array_at(ground.starts)[link])
    line = sub(node_at(ground, array_at(ground.ends)[link]), start)
    share = clamp(dot(sub(point, start), line) / (dot(line, line) + 1e-9), 0.0, 1.0)
    x, y, z = sub(point, along(start, line, share))
    return math.sqrt(x * x + y * y + (_STOREY * max(abs(z) - _HANG, 0.0)) ** 2), share
