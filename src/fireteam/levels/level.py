"""A level as bots know it."""

import copy
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.graph import Graph
from fireteam.levels.layout import Layout, Spawn, Spot
from fireteam.levels.rays import Ray, cast
from fireteam.levels.regions import divide
from fireteam.levels.routes import Routes
from fireteam.levels.terrain import Terrain


class Anchor(NamedTuple):
    """How a point is tied to the graph."""

    node: int
    walkable: bool  # whether a straight walk is known to join the two
    floor: Vec  # the point, let down to where a body would stand


class Level:
    """Every position is that of a body's centre. Without `terrain`, questions of geometry answer None."""

    def __init__(
        self,
        name: str,
        graph: Graph,
        spawns: Sequence[Spawn],
        spots: Sequence[Spot],
        bases: Mapping[str, Vec],
        posts: Mapping[str, Sequence[Vec]],
        terrain: Terrain | None,
        points: Sequence[Vec] = (),
    ) -> None:
        self.name = name
        self.graph = graph
        self.spawns = tuple(spawns)
        self.spots = tuple(spots)
        # Read-only, since every team in every match of a process gets the same level.
        self.bases = MappingProxyType(dict(bases))  # each side's flag stand
        self.posts = MappingProxyType({side: tuple(each) for side, each in posts.items()})  # for defenders
        self.terrain = terrain
        self.points = MappingProxyType({f"point{number}": place for number, place in enumerate(points, 1)})
        self._on_graph = {node: Anchor(index, True, node) for index, node in enumerate(graph.nodes)}
        self._routes: dict[float, Routes] = {}
        self._variants: dict[tuple[str, ...], Level] = {}  # by the names of their points

    def can_see(self, start: Triple, end: Triple) -> bool | None:
        """Whether nothing solid lies between two points."""
        return self.terrain.can_see(as_point(start), as_point(end)) if self.terrain else None

    def can_walk(self, start: Triple, end: Triple) -> bool | None:
        """Whether a straight walk leads from one position to the other."""
        return self.terrain.can_walk(as_point(start), as_point(end)) if self.terrain else None

    def ray(self, start: Triple, end: Triple) -> Ray | None:
        """How far a line gets through the walls, which leaves out players and lifts."""
        return cast(self.terrain.stage.solid, as_point(start), as_point(end)) if self.terrain else None

    def anchor(self, point: Vec) -> Anchor:
        if known := self._on_graph.get(point):
            return known
        if self.terrain:
            node, walkable, z = self.terrain.nearest_node(self.graph.points, point)
            return Anchor(node, walkable, Vec(point[0], point[1], z))
        offsets = (self.graph.points - point) * (1.0, 1.0, 2.0)  # another floor is further than it looks
        return Anchor(int(np.argmin(np.einsum("ij,ij->i", offsets, offsets))), False, point)

    def routes(self, speed_share: float = 1.0) -> Routes:
        """The routes open to a body with this share of the full run speed."""
        if speed_share not in self._routes:
            costs = np.where(self.graph.speeds <= speed_share + 1e-6, self.graph.costs, np.inf)
            self._routes[speed_share] = Routes(self.graph, costs)
        return self._routes[speed_share]

    def distance(self, start: Vec, end: Vec) -> float:
        """Along the shortest route; infinite if there is none."""
        start, end = as_point(start), as_point(end)
        a, b = self.anchor(start).node, self.anchor(end).node
        if a == b:
            return start.distance(end)
        nodes = self.graph.nodes
        return start.distance(nodes[a]) + self.routes().distance(a, b) + nodes[b].distance(end)

    def with_points(self, points: Mapping[str, Vec]) -> "Level":
        """For a match in which fewer are in play, or bots must find them."""
        if (names := tuple(points)) == tuple(self.points):
            return self
        if names not in self._variants:
            level = self._variants[names] = copy.copy(self)
            level.points = MappingProxyType(dict(points))
        return self._variants[names]

    @cached_property
    def spot_nodes(self) -> list[int]:
        return [self.anchor(spot.position).node for spot in self.spots]

    @cached_property
    def regions(self) -> dict[str, frozenset[int]]:
        """The nodes of each side's region and of the "middle". Empty for a level with no bases."""
        return divide(self.graph, {side: self.anchor(base).node for side, base in self.bases.items()})


class Map(NamedTuple):
    layout: Layout  # for a world, and for pictures
    level: Level  # for bots


def make_level(layout: Layout, graph: Graph, terrain: Terrain) -> Level:
    points = [point.position for point in layout.points]
    return Level(layout.name, graph, layout.spawns, layout.spots, layout.bases, layout.posts, terrain, points)
