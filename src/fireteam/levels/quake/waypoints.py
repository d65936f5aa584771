"""Thin an AAS's mesh out to a navigation graph. Imported only when the cache has none, since it needs scipy.

Waypoints go where there is most room and are joined by straight walks. Then, wherever the mesh
knows a much better way between two neighbours, that way is pulled straight and added.
"""

import heapq
import itertools
import math
from collections import defaultdict

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy import sparse, spatial
from scipy.sparse import csgraph

from fireteam.common.errors import InputError
from fireteam.geometry.vec import Vec
from fireteam.levels.generate.draft import Draft, DraftLink
from fireteam.levels.graph import Graph
from fireteam.levels.layout import Layout
from fireteam.levels.quake.aas import Aas
from fireteam.levels.quake.mesh import Edge, Mesh
from fireteam.levels.terrain import Terrain
from fireteam.physics.state import DROP, JUMP, WALK

# Lengths are in Quake units.
_COVER = 130.0  # along the floor from any point to its waypoint
_CRAMPED_COVER = 220.0  # the same for a point beside a wall or a ledge
_LONGEST_WALK = 400.0
_ROOM = (12.0, 28.0, 56.0)  # distances at which the room round a point is tried
_WIDE = 24.0  # radius of a body that stands for Quake's box, corners and all
_TIGHT_COST = 1.3  # times its length, for a walk that brushes a wall or a ledge
_DETOUR, _SLACK = 1.35, 100.0  # a route may be this many times the mesh's way, and this much more
_SILL_COST = 1000.0  # times the usual, so that a route takes a sill only where there is no other way
_TIES = 24  # points of the mesh that a landmark is tried against
_COMPASS = [Vec(math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4), 0.0) for turn in range(8)]


def build_graph(aas: Aas, layout: Layout) -> Graph:
    terrain = Terrain(layout.stage)
    mesh = Mesh(aas, terrain)
    if not mesh.edges:
        raise InputError("the AAS file has no area that a player can walk in", aas.place)
    index = spatial.KDTree(mesh.points)
    ranks = range(1, min(_TIES, len(mesh.points)) + 1)
    landmarks = {
        point: mesh.add_landmark(point, index.query(point, k=ranks)[1].tolist())
        for point in dict.fromkeys(landmark.position for landmark in layout.landmarks)
    }
    spawns = [landmarks[spawn.position] for spawn in layout.spawns]
    return _Thinner(mesh, terrain).build(list(landmarks.values()), spawns)


class _Thinner:
    """Waypoints keep the numbers that they have in the mesh."""

    def __init__(self, mesh: Mesh, terrain: Terrain) -> None:
        self.mesh, self.points, self.terrain = mesh, mesh.points, terrain
        stage = terrain.stage
        self.wide = Terrain(stage._replace(movement=msgspec.structs.replace(stage.movement, radius=_WIDE)))
        self.index = spatial.KDTree(self.points)
        self.links: dict[int, dict[int, Edge]] = {}
        self.cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)  # waypoints, by place
        self.walks = self._matrix({pair: edge for pair, edge in mesh.edges.items() if edge.kind == WALK})

    def build(self, landmarks: list[int], spawns: list[int]) -> Graph:
        rooms = {point: self._room(point) for point in self.mesh.inner}
        reached = self._worth_reaching(landmarks, spawns, [point for point, room in rooms.items() if room])
        rooms = {point: room for point, room in rooms.items() if reached[point]}
        for point in (*landmarks, *self._spread(landmarks, rooms)):
            self._add(point)
        self._mend(reached.tolist())
        number = {point: node for node, point in enumerate(self.links)}
        draft = Draft(np.array([self.points[point] for point in number]))
        for start, onward in self.links.items():
            for end, edge in onward.items():
                draft.links[number[start], number[end]] = DraftLink(edge.kind, edge.via, edge.cost, 0.0)
        return draft.finish(len(landmarks))

    def _matrix(self, edges: dict[tuple[int, int], Edge]) -> sparse.csr_array:
        pairs = np.array(list(edges), dtype=np.int32).reshape(-1, 2)
        costs = [edge.cost for edge in edges.values()]
        return sparse.csr_array((costs, (pairs[:, 0], pairs[:, 1])), shape=(len(self.points),) * 2)

    def _worth_reaching(self, landmarks: list[int], spawns: list[int], roomy: list[int]) -> NDArray[np.bool_]:
        """An AAS counts every sill and trim as floor. Those are left out, unless a landmark needs them."""
        everything = self._matrix(self.mesh.edges)
        patches = csgraph.connected_components(self.walks, directed=False)[1]
        proper = np.isin(patches, patches[[*landmarks, *roomy, *self.mesh.wet]])
        tolled = everything.multiply(np.where(proper, 1.0, _SILL_COST)).tocsr()
        for ways in (tolled, tolled.T):
            steps = csgraph.dijkstra(ways, indices=list(dict.fromkeys(spawns)), return_predecessors=True)[1]
            for row, landmark in itertools.product(steps.tolist(), landmarks):
                proper[_trail(row, landmark)] = True
        proper = np.isin(patches, patches[proper])
        open_ways = everything.multiply(proper).tocsr()
        open_ways.eliminate_zeros()
        reached: NDArray[np.bool_] = np.isfinite(csgraph.dijkstra(open_ways, indices=spawns, min_only=True))
        return reached

    def _room(self, point: int) -> int:
        """From 0, against a wall or a ledge, to the length of `_ROOM`."""
        here = self.points[point]
        for rank, reach in enumerate(_ROOM):
            if not all(self.terrain.can_walk(here, here + way * reach) for way in _COMPASS):
                return rank
        return len(_ROOM)

    def _spread(self, landmarks: list[int], rooms: dict[int, int]) -> list[int]:
        """Roomiest points first, each one that no waypoint yet covers."""
        lengths = self.walks.multiply(1.0 / np.array(self.mesh.tolls)[:, None]).tocsr()
        nearest = csgraph.dijkstra(lengths, indices=landmarks, min_only=True, limit=_CRAMPED_COVER)
        chosen = []
        for lack, point in sorted((-room, point) for point, room in rooms.items()):
            if nearest[point] >= (_COVER if lack < -1 else _CRAMPED_COVER):
                chosen.append(point)
                around = csgraph.dijkstra(lengths, indices=point, limit=_CRAMPED_COVER)
                np.minimum(nearest, around, out=nearest)
        return chosen

    def _add(self, point: int) -> None:
        if point in self.links:
            return
        self.links[point], here = {}, self.points[point]
        column, row = int(here.x // _LONGEST_WALK), int(here.y // _LONGEST_WALK)
        for cell in itertools.product(range(column - 1, column + 2), range(row - 1, row + 2)):
            for other in self.cells[cell]:
                there = self.points[other]
                if here.distance(there) < _LONGEST_WALK and self._joins(here, there):
                    cost = self._cost(here, there)
                    self.links[point][other] = Edge(WALK, here, cost)
                    self.links[other][point] = Edge(WALK, there, cost)
        self.cells[column, row].append(point)

    def _joins(self, a: Vec, b: Vec) -> bool:
        """A walk ends near its goal's height; both ways, that tells one floor from the next."""
        return self.terrain.can_walk(a, b) and self.terrain.can_walk(b, a)

    def _cost(self, a: Vec, b: Vec) -> float:
        nearest = self.index.query([a + (b - a) * share for share in (0.15, 0.5, 0.85)])[1]
        toll = sum(self.mesh.tolls[point] for point in nearest) / len(nearest)
        aside = (b - a).sideways().unit() * _ROOM[0]
        beside = (self.terrain.can_walk(a + by, b + by) for by in (aside, -aside))
        roomy = self.wide.can_walk(a, b) and all(beside)
        return float(a.distance(b) * toll * (1.0 if roomy else _TIGHT_COST) + 1.0)

    def _mend(self, reached: list[bool]) -> None:
        """Look at each edge of the mesh that leads from one waypoint's patch of floor into another's."""
        sources = list(self.links)
        (out_costs, out_steps, out_homes), (in_costs, in_steps, in_homes) = (
            [each.tolist() for each in csgraph.dijkstra(walks, True, sources, True, min_only=True)]
            for walks in (self.walks, self.walks.T)
        )
        best: dict[tuple[bool, int, int], tuple[float, int, int]] = {}
        for (a, b), edge in self.mesh.edges.items():
            if reached[a] and min(out_homes[a], in_homes[b]) >= 0 and out_homes[a] != in_homes[b]:
                key = edge.kind != WALK, out_homes[a], in_homes[b]
                way = out_costs[a] + edge.cost + in_costs[b]
                best[key] = min(best.get(key, (math.inf, a, b)), (way, a, b))
        for (_, start, end), (way, a, b) in sorted(best.items(), key=lambda item: (item[0][0], item[1])):
            if not self._has_route(start, end, way * _DETOUR + _SLACK):
                before, after, edge = _trail(out_steps, a)[::-1], _trail(in_steps, b), self.mesh.edges[a, b]
                if edge.kind == WALK:
                    self._lay(self._pull(before + after))
                else:
                    self._lay_leap(self._pull(before), edge, self._pull(after))

    def _has_route(self, start: int, goal: int, limit: float) -> bool:
        heap, known = [(0.0, start)], {start: 0.0}
        while heap:
            cost, point = heapq.heappop(heap)
            for other, edge in self.links[point].items() if cost == known[point] else ():
                further = cost + edge.cost
                if further < known.get(other, limit):
                    if other == goal:
                        return True
                    known[other] = further
                    heapq.heappush(heap, (further, other))
        return False

    def _pull(self, trail: list[int]) -> list[int]:
        """Leave out every point that a straight walk can skip."""
        kept, at = trail[:1], 0
        while at < len(trail) - 1:
            here = self.points[trail[at]]
            skips = (i for i in range(len(trail) - 1, at + 1, -1) if self._joins(here, self.points[trail[i]]))
            at = next(skips, at + 1)
            kept.append(trail[at])
        return kept

    def _lay(self, trail: list[int]) -> None:
        for point in trail:
            self._add(point)
        for start, end in itertools.pairwise(trail):
            a, b = self.points[start], self.points[end]
            self.links[start].setdefault(end, Edge(WALK, a, self._cost(a, b)))

    def _lay_leap(self, before: list[int], edge: Edge, after: list[int]) -> None:
        """A drop or a jump starts a waypoint early, which gives it a run-up and saves one on the brink."""
        if edge.kind in (DROP, JUMP) and len(before) > 1:
            before = before[:-1]
            edge = edge._replace(cost=edge.cost + self._cost(self.points[before[-1]], edge.via))
        self._lay(before)
        self._lay(after)
        self.links[before[-1]][after[0]] = edge


def _trail(steps: list[int], point: int) -> list[int]:
    """From a point to its waypoint."""
    trail = [point]
    while steps[trail[-1]] >= 0:
        trail.append(steps[trail[-1]])
    return trail
