"""Tables about a level that a whole team shares. They hold nothing that was learnt during the match."""

import math
from array import array
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.game.settings import other_side
from fireteam.game.world import Briefing
from fireteam.geometry.vec import Vec
from fireteam.levels.routes import Routes

PARTS = ("any", "our", "middle", "enemy")

_Ranking = tuple[Sequence[int], Sequence[float]]


class Item(NamedTuple):
    """An item at its spot, or one that lies loose, such as a dropped weapon."""

    type: str
    category: str
    position: Vec
    spot: int | None


class LevelTables:
    """Sets of item spots are bit masks, so that a query costs a few `&`."""

    def __init__(self, briefing: Briefing, side: str, skill: int) -> None:
        self.level, self.rules = level, rules = briefing.level, briefing.rules
        self.side = side
        share = rules.skills[skill].speed
        self.speed = rules.movement.run_speed * share
        self.routes = level.routes(share)
        self.items = [
            Item(spot.type, rules.items[spot.type].category, spot.position, spot.id) for spot in level.spots
        ]
        self.bits = [1 << spot for spot in range(len(self.items))]
        self.everything = (1 << len(self.items)) - 1
        self.of_type = dict.fromkeys(rules.items, 0)
        self.of_category = {item.category: 0 for item in rules.items.values()} | dict.fromkeys(
            ("powerup",), 0
        )
        for spot in level.spots:
            self.of_type[spot.type] |= 1 << spot.id
            self.of_category[rules.items[spot.type].category] |= 1 << spot.id
        self._by_distance: dict[int, _Ranking] = {}

    @cached_property
    def nodes_of_part(self) -> dict[str, frozenset[int]]:
        regions = self.level.regions
        everywhere = frozenset(range(len(self.level.graph.nodes)))
        names = {"our": self.side, "middle": "middle", "enemy": other_side(self.side)}
        return {"any": everywhere} | {part: regions.get(name, everywhere) for part, name in names.items()}

    @cached_property
    def places_of_part(self) -> dict[str, list[Vec]]:
        """Places to roam to. A part with none stands for the whole map."""
        nodes, start = self.level.graph.nodes, self.vital_nodes[0]
        reach = Routes(self.level.graph.reversed()).distances_to(start)
        good = {node for node, safe in enumerate(self.is_safe) if safe and reach[node] < math.inf}
        return {
            part: [nodes[node] for node in sorted(members & good or good)]
            for part, members in self.nodes_of_part.items()
        }

    @cached_property
    def approach(self) -> Vec:
        """The furthest point on the enemy's shortest way in that can be seen from our base."""
        level = self.level
        ours, theirs = level.bases[self.side], level.bases[other_side(self.side)]
        way = self.routes.links(level.anchor(theirs).node, level.anchor(ours).node)
        points = [level.graph.links[number].start for number in way]
        return next(
            (point for point in points if level.can_see(ours, point)), points[-1] if points else theirs
        )

    @cached_property
    def of_part(self) -> dict[str, int]:
        spots = list(enumerate(self.level.spot_nodes))
        return {
            part: sum(1 << spot for spot, node in spots if node in nodes)
            for part, nodes in self.nodes_of_part.items()
        }

    @cached_property
    def vital_nodes(self) -> list[int]:
        """The bases and this side's spawns, which must stay joined whatever links are given up."""
        spawns = [spawn.position for spawn in self.level.spawns if spawn.side in (self.side, None)]
        return [self.level.anchor(point).node for point in (*spawns, *self.level.bases.values())]

    @cached_property
    def is_safe(self) -> list[bool]:
        """For each node, whether a route leads from it to a spawn."""
        reach = np.min([self.routes.distances_to(node) for node in self.vital_nodes], axis=0)
        return [distance < math.inf for distance in reach.tolist()]

    def spots_by_distance(self, node: int) -> _Ranking:
        """The spots that can be reached from a node and left again, nearest first, and how far each is."""
        if node not in self._by_distance:
            row = self._distances[node]
            order = row.argsort(kind="stable")[: np.count_nonzero(row < math.inf)]
            self._by_distance[node] = array("H", order.tolist()), array("f", row[order].tobytes())
        return self._by_distance[node]

    @cached_property
    def _distances(self) -> NDArray[np.float32]:
        """A row for each node, and a column for each spot."""
        table = np.full((len(self.level.graph.nodes), len(self.items)), math.inf, np.float32)
        for spot, node in enumerate(self.level.spot_nodes):
            if self.is_safe[node]:
                table[:, spot] = self.routes.distances_to(node)
        return table
