"""A level with no geometry: the server's links stand for walks, and its traces for sight."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.graph import Graph
from fireteam.levels.layout import Spawn, Spot
from fireteam.levels.level import Anchor, Level
from fireteam.levels.rays import Ray
from fireteam.physics.movement import LinkKind
from fireteam.worlds.gamebots.client.level.traces import Traces

_LANE = 40.0  # uu from the line of a walk, within which a body is on it
_STOREY = 2.0  # weight of a height in choosing the nearest walk: another floor is further than it looks
_HANG = 40.0  # uu by which the game's points may hang above where a body stands
_NEAR_NODES = 8  # whose walks are looked at
_ANCHORS_KEPT = 4096


class TracedLevel(Level):
    """Sight is unknown until the server has answered. A walk is known only along a link."""

    def __init__(
        self,
        name: str,
        graph: Graph,
        spawns: Sequence[Spawn],
        spots: Sequence[Spot],
        bases: Mapping[str, Vec],
        posts: Mapping[str, Sequence[Vec]],
        points: Sequence[Vec],
        traces: Traces,
    ) -> None:
        super().__init__(name, graph, spawns, spots, bases, posts, None, points)
        self._traces, self._anchors = traces, dict[Vec, tuple[Anchor, NDArray[np.int64]]]()
        walks = np.flatnonzero(graph.kinds == LinkKind.WALK)
        self._walks_at: list[list[int]] = [[] for _ in graph.nodes]
        for number, start, end in np.column_stack([walks, graph.starts[walks], graph.ends[walks]]).tolist():
            self._walks_at[start].append(number)
            self._walks_at[end].append(number)

    def can_see(self, start: Triple, end: Triple) -> bool | None:
        answer = self._traces.ask(as_point(start), as_point(end))
        return None if answer is None else not answer.result

    def ray(self, start: Triple, end: Triple) -> Ray | None:
        start, end = as_point(start), as_point(end)
        if (answer := self._traces.ask(start, end)) is None:
            return None
        stop = answer.hit_location if answer.result else end
        normal = (answer.result and answer.hit_normal) or Vec(0.0, 0.0, 0.0)
        return Ray(bool(answer.result), stop, start.distance(stop), normal) if stop else None

    def can_walk(self, start: Triple, end: Triple) -> bool | None:
        lanes = self._locate(as_point(start))[1]
        return True if len(lanes) and self._gaps(lanes, as_point(end))[0].min() < _LANE else None

    def anchor(self, point: Vec) -> Anchor:
        """By way of the nearest walk, since in a sparse graph the nearest node is often behind a wall."""
        return self._on_graph.get(point) or self._locate(point)[0]

    def _locate(self, point: Vec) -> tuple[Anchor, NDArray[np.int64]]:
        """Also the walks on which the point lies."""
        if known := self._anchors.get(point):
            return known
        if len(self._anchors) > _ANCHORS_KEPT:
            self._anchors.clear()
        graph = self.graph
        offsets = (graph.points - point) * (1.0, 1.0, _STOREY)
        remoteness = np.einsum("ij,ij->i", offsets, offsets)
        near = np.argsort(remoteness)[:_NEAR_NODES].tolist()
        walks = np.array([walk for node in near for walk in self._walks_at[node]], np.int64)
        anchor = Anchor(near[0], False, point)
        if len(walks):
            gaps, shares = self._gaps(walks, point)
            best = int(np.argmin(gaps))
            if gaps[best] ** 2 <= remoteness[near[0]] + 1:
                node = (graph.starts if shares[best] < 0.5 else graph.ends)[walks[best]]
                anchor = Anchor(int(node), bool(gaps[best] < _LANE), point)
            walks = walks[gaps < _LANE]
        self._anchors[point] = anchor, walks
        return anchor, walks

    def _gaps(self, walks: NDArray[np.int64], point: Vec) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """From the point to each walk, and the share of that walk at which it is nearest."""
        starts = self.graph.points[self.graph.starts[walks]]
        lines, offsets = self.graph.points[self.graph.ends[walks]] - starts, np.array(point) - starts
        shares = ((offsets * lines).sum(axis=1) / ((lines * lines).sum(axis=1) + 1e-9)).clip(0.0, 1.0)
        x, y, z = (offsets - lines * shares[:, None]).T
        return np.sqrt(x * x + y * y + (_STOREY * np.maximum(np.abs(z) - _HANG, 0.0)) ** 2), shares
