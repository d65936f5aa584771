"""Shortest routes, looked up in a table that is made once for each goal."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.common.kernel import bind, kernel, routine
from fireteam.common.read_only import ReadOnly, read_only
from fireteam.common.records import Record, Ref, record, refer, share
from fireteam.common.refs import array_at, table_at
from fireteam.geometry.solid import Table
from fireteam.levels.graph import Graph

_TABLE_BYTES = 32_000_000  # kept for one set of routes; past it the oldest table goes
_UNMADE = -1


@record
class RoutesRecord(Record):
    costs: Ref[float]  # by link
    starts: Ref[int]  # by link
    arrivals: Ref[int]  # link numbers in order of their end node
    first_arrival: Ref[int]  # by node
    heap: Ref[float]
    # A goal's table has a row of each of these, with a column for each node.
    distances: Ref[np.float32]
    next_links: Ref[np.int32]
    row_of: Ref[int]  # by goal
    goal_of: Ref[int]  # by row
    made: int  # tables so far


class Routes(ReadOnly):
    """The routes of a graph, at the costs given. An infinite cost closes a link."""

    def __init__(self, graph: Graph, costs: Table | None = None) -> None:
        self.graph = graph
        self.costs = graph.costs if costs is None else read_only(np.array(costs, np.float64))
        if self.costs.shape != graph.costs.shape or not (self.costs >= 0).all():
            raise ValueError(f"routes need a cost of 0 or more for each of the {len(graph.costs)} links")
        count = len(graph.points)
        rows = max(2, min(count, _TABLE_BYTES // (8 * count or 1)))
        arrays: dict[str, NDArray[Any]] = {
            "costs": self.costs,
            "starts": graph.starts,
            **dict(zip(("arrivals", "first_arrival"), graph.arrivals, strict=True)),
            "heap": np.empty((len(graph.costs) + 1, 2)),
            "distances": np.empty((rows, count), np.float32),
            "next_links": np.empty((rows, count), np.int32),
            "row_of": np.full(count, _UNMADE),
            "goal_of": np.full(rows, _UNMADE),
        }
        self._record, self._arrays = RoutesRecord(), arrays
        for name, array in arrays.items():
            refer(getattr(self._record, name), array)
        self._make_table = bind(_make_table, share(self._record))
        # A memoryview is quickest to index, and refuses a node that the graph lacks.
        self._row_of: Any = arrays["row_of"].data
        self._distances: Any = arrays["distances"].data
        self._next_links: Any = arrays["next_links"].data
        self._freeze()

    def without(self, links: Iterable[int]) -> "Routes":
        costs = self.costs.copy()
        costs[list(links)] = math.inf
        return Routes(self.graph, costs)

    def reversed(self) -> "Routes":
        """With every link turned round, so that `distances_to(node)` gives the distances from that node."""
        return Routes(self.graph.reversed(), self.costs)

    def distance(self, start: int, goal: int) -> float:
        """Along the route between two nodes; infinite if there is none."""
        distance: float = self._distances[self._row(goal), start]
        return distance

    def table(self, goal: int) -> Sequence[float]:
        """The distance from each node, for looking up one at a time."""
        distances: Any = self.distances_to(goal).data
        return distances  # type: ignore[no-any-return]

    def distances_to(self, goal: int) -> NDArray[np.float32]:
        """From every node."""
        return np.array(self._arrays["distances"][self._row(goal)])

    def links(self, start: int, goal: int, most: int = 1_000_000) -> list[int]:
        """The numbers of the route's first links. Empty at the goal, and where there is no route."""
        row, next_links, ends = self._row(goal), self._next_links, self.graph.end_nodes
        found: list[int] = []
        for _ in range(most):
            if (link := next_links[row, start]) < 0:
                break
            found.append(link)
            start = ends[link]
        return found

    def _row(self, goal: int) -> int:
        row: int = self._row_of[goal]
        return self._make_table(goal % len(self._row_of)) if row == _UNMADE else row


@kernel
def _make_table(routes: list[RoutesRecord], goal: int) -> int:
    return _row(routes[0], goal)


@routine
def distance(routes: RoutesRecord, start: int, goal: int) -> float:
    return np.float64(table_at(routes.distances)[_row(routes, goal), start])


@routine
def next_link(routes: RoutesRecord, start: int, goal: int) -> int:
    """Negative at the goal, and where there is no route."""
    return np.int64(table_at(routes.next_links)[_row(routes, goal), start])  # type: ignore[return-value]


@routine
def _row(routes: RoutesRecord, goal: int) -> int:
    row_of, goal_of = array_at(routes.row_of), array_at(routes.goal_of)
    if row_of[goal] == _UNMADE:
        row = routes.made % len(goal_of)
        if goal_of[row] != _UNMADE:
            row_of[goal_of[row]] = _UNMADE
        row_of[goal], goal_of[row], routes.made = row, goal, routes.made + 1
        _search_back(routes, goal, row)
    return row_of[goal]


@routine
def _search_back(routes: RoutesRecord, goal: int, row: int) -> None:
    """Dijkstra's search from the goal, against the links."""
    distances, next_links = table_at(routes.distances)[row], table_at(routes.next_links)[row]
    starts, costs, heap = array_at(routes.starts), array_at(routes.costs), table_at(routes.heap)
    order, first = array_at(routes.arrivals), array_at(routes.first_arrival)
    for node in range(len(distances)):
        distances[node], next_links[node] = math.inf, -1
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
