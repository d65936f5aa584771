"""The map division of the yaPOSH thesis: two base regions and the middle."""

from collections.abc import Mapping

import numpy as np

from fireteam.levels.graph import Graph
from fireteam.levels.routes import Routes

BASE_SHARE = 0.4  # of the way between the bases, within which a node belongs to a base
MIDDLE_SHARE = 0.6  # of that way, within which of both bases a node belongs to the middle


def divide(graph: Graph, bases: Mapping[str, int]) -> dict[str, frozenset[int]]:
    """Distances run along routes out from each base. A node far off the main ways is in no region."""
    if len(bases) != 2:
        return {}
    outward = Routes(graph.reversed())
    reach = {side: outward.distances_to(node) for side, node in bases.items()}
    (first, first_node), (second, second_node) = bases.items()
    apart = (reach[first][second_node] + reach[second][first_node]) / 2
    if not np.isfinite(apart):
        apart = np.float32(0.0)
    members = {side: distances <= BASE_SHARE * apart for side, distances in reach.items()}
    members["middle"] = np.maximum(reach[first], reach[second]) <= MIDDLE_SHARE * apart
    return {name: frozenset(np.flatnonzero(inside).tolist()) for name, inside in members.items()}
