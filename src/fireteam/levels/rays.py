"""Ray casts against a level's geometry."""

from typing import NamedTuple

from fireteam.common.kernel import kernel
from fireteam.geometry.grid import Grid
from fireteam.geometry.lanes import Nodes
from fireteam.geometry.solid import Solid, Table
from fireteam.geometry.trace import trace
from fireteam.geometry.vec import Triple, Vec


class Ray(NamedTuple):
    hit: bool
    end: Vec  # where it stopped
    distance: float
    normal: Vec  # of the surface; zero if nothing was hit, or the ray began inside a wall


def cast(solid: Solid, start: Vec, end: Vec) -> Ray:
    (x, y, z), (to_x, to_y, to_z) = map(float, start), map(float, end)
    fraction, normal = _cast(*solid, (x, y, z), (to_x, to_y, to_z))
    stop = end if fraction == 1.0 else start + (end - start) * fraction
    return Ray(fraction < 1.0, stop, start.distance(stop), Vec(*normal))


@kernel
def _cast(
    tree: Table, planes: Table, grid: Grid, nodes: Nodes, start: Triple, end: Triple
) -> tuple[float, Triple]:
    return trace(Solid(tree, planes, grid, nodes), start, end, 0.0, 0.0)
