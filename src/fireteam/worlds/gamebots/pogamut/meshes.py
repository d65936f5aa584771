"""Pogamut's two text formats. It allows no comments, blank lines or second spaces in either."""

from collections.abc import Iterable, Sequence

import numpy as np

from fireteam.geometry.solid import Table

_ABOVE_FLOOR = 10.0  # units, as in the meshes of the game's own maps
# Pogamut follows each link across the mesh, and never returns if one passes exactly through a vertex.
# Nodes and vertices both lie on grids, so the whole mesh is moved by an odd fraction of a unit.
_ASIDE = (0.0137, 0.0291)


def write_navmesh(centres: Table, polygons: Iterable[Sequence[int]], half_height: float) -> str:
    """`centres` are of bodies that stand at the vertices, and `polygons` run anticlockwise."""
    vertices = np.add(centres, (*_ASIDE, _ABOVE_FLOOR - half_height)).tolist()
    lines = [f"v {x:.4f} {y:.4f} {z:z.2f}\n" for x, y, z in vertices]
    return "".join([*lines, *(f"p {' '.join(map(str, polygon[::-1]))}\n" for polygon in polygons)])


def write_geometry(triangles: Table) -> dict[str, str]:
    """The three files, by suffix. `triangles` has three corners a row."""
    vertices, corners = np.unique(triangles.reshape(-1, 3).round(2) + 0.0, axis=0, return_inverse=True)
    faces = corners.reshape(-1, 3)
    a, b, c = vertices[faces].swapaxes(0, 1)
    faces = faces[np.linalg.norm(np.cross(b - a, c - a), axis=1) > 1e-3]  # Pogamut needs a plane for each
    lines = [f"v {x:.2f} {z:.2f} {y:.2f}\n" for x, y, z in vertices.tolist()]
    lines += (f"f {a} {c} {b}\n" for a, b, c in (faces + 1).tolist())  # the swap of axes is a mirror
    return {".obj": "".join(lines), ".scale": "1\n", ".centre": "0 0 0\n"}
