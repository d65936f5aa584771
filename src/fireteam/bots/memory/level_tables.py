"""Tables about a level that teams share. They hold nothing that was learnt during a match."""

import functools
import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fireteam.bots.kernels.state import SpotMemory
from fireteam.game.rules import Rules
from fireteam.game.settings import other_side
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.levels.routes import Routes

PARTS = ("any", "our", "middle", "enemy")


class Item(NamedTuple):
    """An item at its spot, or one that lies loose, such as a dropped weapon."""

    type: str
    category: str
    position: Vec
    spot: int | None


@functools.lru_cache(maxsize=32)
def tables_for(level: Level, rules: Rules, side: str, skill: int) -> "LevelTables":
    return LevelTables(level, rules, side, skill)


class LevelTables:
    """A set of types of item has a bit for each, in the order of the rules."""

    def __init__(self, level: Level, rules: Rules, side: str, skill: int) -> None:
        self.level, self.rules, self.side = level, rules, side
        share = self._speed_share = rules.skills[skill].speed
        self.speed = rules.movement.run_speed * share
        self.routes = level.routes(share)
        self.items = [
            Item(spot.type, rules.items[spot.type].category, spot.position, spot.id) for spot in level.spots
        ]
        self.first_memory = np.zeros(len(self.items), SpotMemory)  # what a bot believes of them at first
        self.first_memory["returns_at"] = [rules.items[item.type].first_appears for item in self.items]
        self.type_names = list(rules.items)
        self.type_numbers = {name: number for number, name in enumerate(rules.items)}
        of_category: dict[str, int] = {item.category: 0 for item in rules.items.values()} | {"powerup": 0}
        for name, number in self.type_numbers.items():
            of_category[rules.items[name].category] |= 1 << number
        self.types_of = {name: 1 << number for name, number in self.type_numbers.items()} | of_category

    def distance(self, start: Vec, end: Vec) -> float:
        """Along the routes that these bots can take."""
        return self.level.distance(start, end, self._speed_share)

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
    def vital_nodes(self) -> list[int]:
        """The bases and this side's spawns, which must stay joined whatever links are given up."""
        spawns = [spawn.position for spawn in self.level.spawns if spawn.side in (self.side, None)]
        return [self.level.anchor(point).node for point in (*spawns, *self.level.bases.values())]

    @cached_property
    def is_safe(self) -> list[bool]:
        """For each node, whether a route leads from it to a spawn."""
        if not self.vital_nodes:
            return [True] * len(self.level.graph.nodes)
        reach = np.min([self.routes.distances_to(node) for node in self.vital_nodes], axis=0)
        return [distance < math.inf for distance in reach.tolist()]
