"""A level as bots know it."""

import copy
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fireteam.common.kernel import bind
from fireteam.common.read_only import ReadOnly, ReadOnlyDict, ReadOnlyList
from fireteam.common.records import share
from fireteam.geometry.places import as_point
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.graph import Graph
from fireteam.levels.ground import find_anchor, make_ground, try_walk
from fireteam.levels.layout import Layout, Mark, NavPoint, Spawn, Spot
from fireteam.levels.rays import Ray, cast
from fireteam.levels.regions import divide
from fireteam.levels.routes import Routes
from fireteam.levels.terrain import Terrain

_new = tuple.__new__  # half the cost of a named tuple's own constructor


class Anchor(NamedTuple):
    """How a point is tied to the graph."""

    node: int
    walkable: bool  # whether a straight walk is known to join the two
    floor: Vec  # the point, let down to where a body would stand


class Level(ReadOnly):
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
        marks: Sequence[Mark] = (),
        nav_points: Sequence[NavPoint] = (),
        triangles: Table | None = None,
    ) -> None:
        self.name = name
        self.graph = graph
        self.spawns = tuple(spawns)
        self.spots = tuple(spots)
        self.bases = ReadOnlyDict(bases)  # each side's flag stand
        self.posts = ReadOnlyDict({side: tuple(each) for side, each in posts.items()})  # for defenders
        self.terrain = terrain
        self.points = ReadOnlyDict({f"point{number}": place for number, place in enumerate(points, 1)})
        self.marks = tuple(marks)  # the places that the map names for modes
        self.nav_points = tuple(nav_points)  # of a real level, under the game's own ids
        self.triangles = triangles  # three corners a row, if the level is a mesh
        self._ground = make_ground(graph, terrain)  # for kernels
        self._find_anchor = bind(find_anchor, share(self._ground))
        self._try_walk = bind(try_walk, share(self._ground))
        self._routes: dict[float, Routes] = {}
        self._variants: dict[tuple[str, ...], Level] = {}  # by the names of their points
        self._restocked: dict[tuple[Spot, ...], Level] = {}
        self._freeze()

    def can_see(self, start: Triple, end: Triple) -> bool | None:
        """Whether nothing solid lies between two points."""
        return self.terrain.can_see(as_point(start), as_point(end)) if self.terrain else None

    def can_walk(self, start: Triple, end: Triple) -> bool | None:
        """Whether a straight walk leads from one position to the other."""
        return (False, True, None)[self._try_walk(as_point(start), as_point(end))]

    def ray(self, start: Triple, end: Triple) -> Ray | None:
        """How far a line gets through the walls, which leaves out players and lifts."""
        return cast(self.terrain.stage.solid, as_point(start), as_point(end)) if self.terrain else None

    def anchor(self, point: Vec) -> Anchor:
        """How a place is tied to the graph. Its `node` is where a route to or from there ends."""
        point = point if type(point) is Vec else as_point(point)
        node, walkable, floor = self._find_anchor(point)
        return _new(Anchor, (node, walkable, _new(Vec, (point[0], point[1], floor))))

    def routes(self, speed_share: float = 1.0) -> Routes:
        """The routes open to a body with this share of the full run speed."""
        if speed_share not in self._routes:
            costs = np.where(self.graph.speeds <= speed_share + 1e-6, self.graph.costs, np.inf)
            self._routes[speed_share] = Routes(self.graph, costs)
        return self._routes[speed_share]

    def distance(self, start: Vec, end: Vec, speed_share: float = 1.0) -> float:
        """Along the shortest route for a body with this share of the run speed; infinite if there is none."""
        start, end = as_point(start), as_point(end)
        a, b = self.anchor(start).node, self.anchor(end).node
        if a == b:
            return start.distance(end)
        nodes = self.graph.nodes
        return start.distance(nodes[a]) + self.routes(speed_share).distance(a, b) + nodes[b].distance(end)

    def with_points(self, points: Mapping[str, Vec]) -> "Level":
        """For a match in which fewer are in play, or bots must find them."""
        if (names := tuple(points)) == tuple(self.points):
            return self
        if names not in self._variants:
            level = self._variants[names] = copy.copy(self)
            level.points = ReadOnlyDict(points)
            level._freeze()
        return self._variants[names]

    def with_items(self, swaps: Mapping[str, str | None]) -> "Level":
        """With other types of item in place of some. Where that is None, the spot is gone."""
        if not swaps:
            return self
        kept = [(kind, spot.position) for spot in self.spots if (kind := swaps.get(spot.type, spot.type))]
        spots = tuple(Spot(number, *each) for number, each in enumerate(kept))
        if spots not in self._restocked:
            level = self._restocked[spots] = copy.copy(self)
            level.spots, level._variants, level._restocked = spots, {}, {}
            vars(level).pop("spot_nodes", None)
            level._freeze()
        return self._restocked[spots]

    @cached_property
    def spot_nodes(self) -> list[int]:
        return ReadOnlyList(self.anchor(spot.position).node for spot in self.spots)

    @cached_property
    def regions(self) -> dict[str, frozenset[int]]:
        """The nodes of each side's region and of the "middle". Empty for a level with no bases."""
        bases = {side: self.anchor(base).node for side, base in self.bases.items()}
        return ReadOnlyDict(divide(self.graph, bases))


class Map(NamedTuple):
    layout: Layout  # for a world, and for pictures
    level: Level  # for bots


def make_level(layout: Layout, graph: Graph, terrain: Terrain) -> Level:
    points = [point.position for point in layout.points]
    return Level(
        layout.name,
        graph,
        layout.spawns,
        layout.spots,
        layout.bases,
        layout.posts,
        terrain,
        points,
        layout.marks,
        layout.nav_points,
        layout.triangles,
    )
