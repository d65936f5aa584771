"""The navigation graph: places to stand, and directed links between them."""

import io
from dataclasses import dataclass, fields
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.common.read_only import ReadOnly, ReadOnlyList, read_only
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Link, LinkKind

Indices = NDArray[np.int64]


class Edge(NamedTuple):
    """A link of the graph, as a search needs it."""

    node: int  # where it leads, as an index into `nodes`
    cost: float  # the distance that could be run in the time it takes, and more for a risk
    link: Link


@dataclass(eq=False)
class Graph(ReadOnly):
    """Places to stand, and one-way links between them. Every array but `points` has a row for each link."""

    points: Table
    starts: Indices
    ends: Indices
    kinds: Indices
    vias: Table
    costs: Table  # the distance that could be run in the time it takes, and more for a risk
    speeds: Table  # the least share of the run speed at which it was proved

    def __post_init__(self) -> None:
        for field in fields(self):
            setattr(self, field.name, read_only(getattr(self, field.name)))
        self._freeze()

    @cached_property
    def nodes(self) -> list[Vec]:
        return ReadOnlyList(Vec(*point) for point in self.points.tolist())

    @cached_property
    def links(self) -> list[Link]:
        nodes, kinds = self.nodes, list(LinkKind)
        rows = zip(self.kinds.tolist(), self.starts.tolist(), self.end_nodes, self.vias.tolist(), strict=True)
        return ReadOnlyList(
            Link(kinds[kind], nodes[start], nodes[end], Vec(*via)) for kind, start, end, via in rows
        )

    def edges_from(self, node: int, speed_share: float = 1.0) -> list[Edge]:
        """The ways out of a node, for a body with this share of the full run speed."""
        if isinstance(node, bool) or not isinstance(node, Integral):
            raise TypeError(f"expected a node's number, such as level.anchor(place).node, not {node!r}")
        if not 0 <= node < len(self.points):
            raise IndexError(f"the nodes are numbered from 0 to {len(self.points) - 1}, not {node}")
        return [edge for edge, speed in self._departures[node] if speed <= speed_share + 1e-6]

    @cached_property
    def _departures(self) -> list[list[tuple[Edge, float]]]:
        found: list[list[tuple[Edge, float]]] = [[] for _ in self.nodes]
        edges = map(Edge, self.end_nodes, self.costs.tolist(), self.links)
        for start, edge, speed in zip(self.starts.tolist(), edges, self.speeds.tolist(), strict=True):
            found[start].append((edge, speed))
        return found

    @cached_property
    def end_nodes(self) -> list[int]:
        """`ends`, for looking up one at a time."""
        return ReadOnlyList(self.ends.tolist())

    @cached_property
    def arrivals(self) -> tuple[Indices, Indices]:
        """Link numbers in order of their end node, and where each node's run of them begins."""
        order = np.argsort(self.ends, kind="stable").astype(np.int64)
        first = np.searchsorted(self.ends[order], np.arange(len(self.points) + 1)).astype(np.int64)
        return read_only(order), read_only(first)

    @cached_property
    def lengthwise(self) -> tuple[int, Indices]:
        """The axis along which the nodes are most spread out, and the nodes in order along it."""
        axis = int(np.argmax(np.ptp(self.points, axis=0))) if len(self.points) else 0
        return axis, read_only(np.argsort(self.points[:, axis], kind="stable").astype(np.int64))

    def reversed(self) -> "Graph":
        return Graph(self.points, self.ends, self.starts, self.kinds, self.vias, self.costs, self.speeds)

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, **{field.name: getattr(self, field.name) for field in fields(self)})
        return buffer.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Graph":
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return Graph(**{field.name: arrays[field.name] for field in fields(Graph)})
