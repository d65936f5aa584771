"""Turn a mesh's triangles into thin convex brushes."""

import itertools

import numpy as np

from fireteam.geometry.brushes import Box, Brush
from fireteam.geometry.solid import Table

_THICKNESS = 0.125  # units on each side of a triangle
_LEAST_AREA = 0.005  # square units
_UP = (0.0, 0.0, 1.0)


def normals_of(triangles: Table) -> Table:
    """Each as long as its triangle's area."""
    first, second, third = triangles.swapaxes(0, 1)
    return np.cross(second - first, third - first) / 2


def with_area(triangles: Table) -> Table:
    kept: Table = triangles[np.linalg.norm(normals_of(triangles), axis=1) >= _LEAST_AREA]
    return kept


def triangle_brushes(triangles: Table) -> list[Brush]:
    """`triangles` has three corners a row, in either order. Those with no area are left out.

    A sweep pushes each plane out by the body's size, so bevels stand a little proud of the next triangle.
    Each edge therefore gets one that is upright, which a body steps over, and one that is no steeper than the
    edge, on which it can stand. Any other would strew a gentle hillside with places too steep to walk on.
    """
    triangles = with_area(triangles)
    face = _unit(normals_of(triangles))[:, None]
    edges = _unit(np.roll(triangles, -1, axis=1) - triangles)
    upright = np.cross(edges, _UP)
    upright = _unit(np.where(np.linalg.norm(upright, axis=2, keepdims=True) < 1e-3, face, upright))
    bevels = np.concatenate([upright, np.cross(upright, edges)], axis=1)
    outward = np.einsum("tbx,tbx->tb", bevels, np.tile(np.cross(edges, face), (1, 2, 1)))
    normals = np.concatenate([face, -face, bevels * np.sign(outward)[..., None]], axis=1)
    reach = np.einsum("tpx,tcx->tpc", normals, triangles).max(axis=2) + _THICKNESS
    planes = np.concatenate([normals, reach[..., None]], axis=2)
    needed = np.abs(normals).max(axis=2) < 1.0 - 1e-9  # the brush's box has the others
    needed[:, 2:] &= np.abs(outward) > 1e-4  # the same as the face
    rows = map(tuple, planes[needed].tolist())
    lows, highs = (triangles.min(axis=1) - _THICKNESS).tolist(), (triangles.max(axis=1) + _THICKNESS).tolist()
    return [
        Brush(Box(tuple(low), tuple(high)), tuple(itertools.islice(rows, count)))
        for low, high, count in zip(lows, highs, needed.sum(axis=1).tolist(), strict=True)
    ]


def _unit(vectors: Table) -> Table:
    units: Table = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return units
