"""A bot that finds its own paths with A*: fireteam match --red examples/more/astar.py"""

import functools
import heapq
import math

import fireteam as ft


@functools.cache
def least_cost_per_unit(graph) -> float:
    """A teleporter or a jump pad costs less than the straight line, and no estimate may be too high."""
    edges = (edge for node in range(len(graph.nodes)) for edge in graph.edges_from(node))
    return min(edge.cost / max(edge.link.start.distance(edge.link.end), 1.0) for edge in edges)


def find_path(graph, start: int, goal: int, speed_share: float = 1.0) -> list[int]:
    """The nodes of the cheapest path, with both ends. Empty if there is none."""
    rate = least_cost_per_unit(graph)
    costs, came_from, frontier = {start: 0.0}, {}, [(0.0, start)]
    while frontier:
        _, node = heapq.heappop(frontier)
        if node == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        for edge in graph.edges_from(node, speed_share):
            if (cost := costs[node] + edge.cost) < costs.get(edge.node, math.inf):
                costs[edge.node], came_from[edge.node] = cost, node
                estimate = rate * graph.nodes[edge.node].distance(graph.nodes[goal])
                heapq.heappush(frontier, (cost + estimate, edge.node))
    return []


class Searcher(ft.Bot):
    def on_spawn(self) -> None:
        self.goal, self.path = None, []

    def think(self) -> None:
        level, goal = self.level, self.our_flag.base if self.me.has_flag else self.enemy_flag.base
        if goal != self.goal:
            ends = level.anchor(self.position).node, level.anchor(goal).node
            nodes = find_path(level.graph, *ends, self.rules.skills[self.skill].speed)
            self.goal, self.path = goal, [level.graph.nodes[node] for node in nodes]
        # Go on to the next node a little early, so as not to halt at each one.
        while self.path and self.distance_to(self.path[0]) < self.rules.movement.run_speed / 3:
            del self.path[0]
        self.go_to(self.path[0] if self.path else goal)
