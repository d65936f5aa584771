"""Shortest routes, looked up in a table that is made once for each goal."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.common.kernel import kernel
from fireteam.geometry.solid import Table
from fireteam.levels.graph import Graph, Indices

_TABLE_BYTES = 32_000_000  # kept for one set of routes; past it the oldest table goes


class Routes:
    """The routes of a graph, at the costs given. An infinite cost closes a link."""

    def __init__(self, graph: Graph, costs: Table | None = None) -> None:
        self.graph = graph
        self.costs = graph.costs if costs is None else costs
        self._tables: dict[int, tuple[Any, Any]] = {}
        self._heap = np.empty((len(graph.costs) + 1, 2))

    def without(self, links: Iterable[int]) -> "Routes":
        costs = self.costs.copy()
        costs[list(links)] = math.inf
        return Routes(self.graph, costs)

    def reversed(self) -> "Routes":
        """With every link turned round, so that `distances_to(node)` gives the distances from that node."""
        return Routes(self.graph.reversed(), self.costs)

    def distance(self, start: int, goal: int) -> float:
        """Along the route between two nodes; infinite if there is none."""
        distance: float = (self._tables.get(goal) or self._table(goal))[0][start]
        return distance

    def table(self, goal: int) -> Sequence[float]:
        """The distance from each node, for looking up one at a time."""
        distances: Sequence[float] = (self._tables.get(goal) or self._table(goal))[0]
        return distances

    def distances_to(self, goal: int) -> NDArray[np.float32]:
        """From every node."""
        return np.asarray((self._tables.get(goal) or self._table(goal))[0])

    def links(self, start: int, goal: int, most: int = 1_000_000) -> list[int]:
        """The numbers of the route's first links. Empty at the goal, and where there is no route."""
        next_link, ends = (self._tables.get(goal) or self._table(goal))[1], self.graph.end_nodes
        found: list[int] = []
        for _ in range(most):
            if (link := next_link[start]) < 0:
                break
            found.append(link)
            start = ends[link]
        return found

    def _table(self, goal: int) -> tuple[Any, Any]:
        count = len(self.graph.points)
        if len(self._tables) * count * 8 > _TABLE_BYTES:
            del self._tables[next(iter(self._tables))]
        distances, next_links = np.full(count, np.inf, np.float32), np.full(count, -1, np.int32)
        _search_back(
            self.graph.starts, self.costs, *self.graph.arrivals, goal, self._heap, distances, next_links
        )
        table = self._tables[goal] = (distances.data, next_links.data)  # a memoryview is quickest to index
        return table


@kernel
def _search_back(
    starts: Indices,
    costs: Table,
    order: Indices,
    first: Indices,
    goal: int,
    heap: Table,
    distances: NDArray[np.float32],
    next_links: NDArray[np.int32],
) -> None:
    """Dijkstra's search from the goal, against the links. Compiled so that a match need not import scipy."""
    distances[goal], heap[0, 0], heap[0, 1], size = 0.0, 0.0, goal, 1
    while size:
        distance, node = heap[0, 0], int(heap[0, 1])
        size -= 1
        slot = 0
        while 2 * slot + 1 < size:
            child = 2 * slot + 1
            if child + 1 < size and heap[child + 1, 0] < heap[child, 0]:
                child += 1
            if heap[child, 0] >= heap[size, 0]:
                break
            heap[slot, 0], heap[slot, 1], slot = heap[child, 0], heap[child, 1], child
        heap[slot, 0], heap[slot, 1] = heap[size, 0], heap[size, 1]
        if distance > distances[node]:
            continue
        for index in range(first[node], first[node + 1]):
            link = order[index]
            further = np.float32(distance + costs[link])
            if further < distances[starts[link]]:
                distances[starts[link]], next_links[starts[link]] = further, link
                slot, size = size, size + 1
                while slot > 0 and heap[(slot - 1) // 2, 0] > further:
                    parent = (slot - 1) // 2
                    heap[slot, 0], heap[slot, 1], slot = heap[parent, 0], heap[parent, 1], parent
                heap[slot, 0], heap[slot, 1] = further, starts[link]
