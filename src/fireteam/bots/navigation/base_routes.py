"""The different ways between the bases, found from the graph alone."""

import functools
import itertools

import numpy as np

from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level

_LONGEST = 1.35  # times the shortest way
_APART = 0.12  # share of the shortest way by which two crossings must differ
_HALFWAY = 0.06  # share of it by which a crossing may be nearer one base
_MOST = 5


@functools.lru_cache(maxsize=8)
def crossings(level: Level) -> tuple[Vec, ...]:
    """A point halfway along each reasonable route between the bases, the shortest route's first."""
    routes, nodes = level.routes(), level.graph.nodes
    to_first, to_second = (routes.distances_to(level.anchor(base).node) for base in level.bases.values())
    through = to_first + to_second
    shortest = float(through.min())
    with np.errstate(invalid="ignore"):
        fit = (through <= _LONGEST * shortest) & (np.abs(to_first - to_second) <= 2 * _HALFWAY * shortest)
    detours = np.maximum(to_first, to_second)
    found: list[int] = []
    # Equal candidates are taken or left together, so that a mirrored map gives both sides the same choice.
    for _, equals in itertools.groupby(
        sorted(np.flatnonzero(fit).tolist(), key=detours.item), lambda node: round(detours.item(node))
    ):
        if len(found) < _MOST:
            found += [
                node
                for node in equals
                if all(nodes[node].distance(nodes[other]) > _APART * shortest for other in found)
            ]
    return tuple(nodes[node] for node in found) or tuple(level.bases.values())
