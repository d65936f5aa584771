"""A model answer to assignment 2."""

import heapq
import math

import fireteam as ft


def find_path(graph, start: int, goal: int) -> tuple[float, list[int]]:
    """The cost and the nodes of the cheapest path that needs no jump."""
    costs, came_from, frontier = {start: 0.0}, {}, [(0.0, start)]
    while frontier:
        _, node = heapq.heappop(frontier)
        if node == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return costs[goal], path[::-1]
        for edge in graph.edges_from(node):
            cost = costs[node] + edge.cost
            if edge.link.kind.name in ("WALK", "DROP") and cost < costs.get(edge.node, math.inf):
                costs[edge.node], came_from[edge.node] = cost, node
                estimate = graph.nodes[edge.node].distance(graph.nodes[goal])
                heapq.heappush(frontier, (cost + estimate, edge.node))
    return math.inf, []


class Collector(ft.Bot):
    def on_start(self) -> None:
        self.item, self.path = None, []

    def think(self) -> None:
        level, left = self.level, self.published["left"]
        if self.item not in left:
            here = level.anchor(self.position).node
            paths = {name: find_path(level.graph, here, level.anchor(left[name]).node) for name in left}
            self.item = min(paths, key=paths.get)
            self.path = [*(level.graph.nodes[node] for node in paths[self.item][1]), left[self.item]]
        if len(self.path) > 1 and self.distance_to(self.path[0]) < 60:
            del self.path[0]
        self.steer(self.path[0] - self.position)
