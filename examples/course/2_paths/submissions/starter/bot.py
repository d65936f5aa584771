"""Assignment 2: visit every item on the list, by paths of your own.

Search `self.level.graph`, and follow the path with `steer`. Do not use `go_to`, `route_length` or `routes`.
"""

import fireteam as ft


def find_path(graph, start: int, goal: int) -> list[int]:
    """The nodes of the cheapest path from one node to another."""
    # To do: A*. Node n lies at graph.nodes[n]. Each of graph.edges_from(n) has a node, a cost and a link.
    return []


class Collector(ft.Bot):
    def on_start(self) -> None:
        self.item, self.path = None, []

    def think(self) -> None:
        level, left = self.level, self.published["left"]
        if self.item not in left:
            # To do: choose the item with the cheapest path.
            self.item = min(left, key=lambda name: self.distance_to(left[name]))
            nodes = find_path(
                level.graph, level.anchor(self.position).node, level.anchor(left[self.item]).node
            )
            self.path = [*(level.graph.nodes[node] for node in nodes), left[self.item]]
        if len(self.path) > 1 and self.distance_to(self.path[0]) < 60:
            del self.path[0]
        self.steer(self.path[0] - self.position)
