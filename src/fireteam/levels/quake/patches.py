"""Turn a curved patch into thin convex brushes."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from fireteam.geometry.brushes import Brush, Plane, box_around
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec

_SAG = 4.0  # Quake units by which a facet may miss the curve; the game's own collision allows 16
_MOST_CUTS = 6  # facets along one Bezier piece
_FLAT = 0.25  # units within which four corners count as lying in one plane
_THICKNESS = 0.125  # units on each side of a facet
_AXES = Vec(1.0, 0.0, 0.0), Vec(0.0, 1.0, 0.0), Vec(0.0, 0.0, 1.0)


def patch_brushes(controls: Table, scale: float, *, clear: bool) -> Iterator[Brush]:
    """`controls` is a grid in which each 3 by 3 block at even indices is a biquadratic Bezier piece."""
    mesh = _mesh(controls) * scale
    rows = [[Vec(*point) for point in row] for row in mesh.tolist()]
    for near, far in itertools.pairwise(rows):
        for (a, b), (d, c) in zip(itertools.pairwise(near), itertools.pairwise(far), strict=True):
            normal = (c - a).cross(d - b).unit()
            for corners in [(a, b, c, d)] if abs(normal.dot(b - a)) < _FLAT else [(a, b, c), (a, c, d)]:
                if (planes := _planes_around(corners)) is not None:
                    yield Brush(box_around(corners).grown(_THICKNESS), planes, clear)


def count_facets(controls: Table) -> int:
    """Before any is split in two, and far quicker than making them."""
    rows, columns, _ = _mesh(controls).shape
    return int((rows - 1) * (columns - 1))


def _mesh(controls: Table) -> Table:
    return _subdivide(_subdivide(controls).swapaxes(0, 1))


def _subdivide(controls: Table) -> Table:
    """Rows of points on the curves that run along the first axis."""
    rows = [controls[0]]
    for first in range(0, len(controls) - 2, 2):
        a, b, c = controls[first : first + 3]
        sag = float(np.linalg.norm(a - 2 * b + c, axis=1).max()) / 4
        cuts = min(max(math.ceil(math.sqrt(sag / _SAG)), 1), _MOST_CUTS)
        for cut in range(1, cuts + 1):
            t = cut / cuts
            rows.append((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c)
    return np.array(rows)


def _planes_around(corners: tuple[Vec, ...]) -> tuple[Plane, ...] | None:
    """The two faces, and bevels along each edge: without those a body would catch on the air beside it."""
    face = (corners[2] - corners[0]).cross(corners[-1] - corners[1])
    if face.length < 0.01:
        return None  # it has no area
    face = face.unit()
    normals = [face, -face]
    for start, end in itertools.pairwise((*corners, corners[0])):
        edge = (end - start).unit()
        outward = edge.cross(face)
        for bevel in (outward, *(edge.cross(axis) for axis in _AXES)):
            if bevel.length > 0.01:
                normals.append(bevel.unit() * math.copysign(1.0, bevel.dot(outward)))
    distinct = {tuple(round(part, 3) for part in normal): normal for normal in reversed(normals)}
    return tuple(
        (*normal, max(map(normal.dot, corners)) + _THICKNESS)
        for normal in reversed(distinct.values())
        if max(map(abs, normal)) < 1.0 - 1e-9  # the brush's box has the others
    )
