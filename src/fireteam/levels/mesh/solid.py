"""The fixed geometry of a mesh, packed for traces."""

import itertools
from pathlib import Path

import numpy as np

from fireteam.common.cache import source_key
from fireteam.common.errors import InputError, Place
from fireteam.common.files import decode, with_lf
from fireteam.geometry.brushes import Brush
from fireteam.geometry.solid import Solid, Table
from fireteam.geometry.triangles import normals_of, triangle_brushes, with_area
from fireteam.geometry.vec import Vec
from fireteam.levels.mesh.obj import parse_triangles
from fireteam.levels.reading.cache import cached_solid
from fireteam.physics.movement import Movement

HANG = 130.0  # units by which a nav point may be above its floor

_SUNK = 5.0  # units by which it may be under it
_SAMPLES = 64  # nav points by which the scale is judged
_ON_FLOOR = 0.75  # the least share of those that must have a floor
_LEAST_SPAN = 6.0  # body widths across the whole mesh
# The corners of the pyramid that Pogamut's exporter puts on a jump spot, to keep its nav mesh off it.
_MARKER = np.array([*itertools.product((-75.0, 75.0), (-75.0, 75.0), (0.0,)), (0.0, 0.0, 200.0)])


def load_solid(
    data: bytes, path: Path, scale: float, centre: Vec, points: Table, movement: Movement, fingerprint: str
) -> tuple[Solid, Table]:
    """Also its triangles."""
    extras: dict[str, Table] = {}

    def make() -> list[Brush]:
        triangles = parse_triangles(with_lf(decode(data, str(path)).text), path, scale, centre)
        triangles = extras["triangles"] = with_area(_without_markers(triangles, points))
        _refuse_misfit(triangles, points, movement, path)
        return triangle_brushes(triangles)

    solid = cached_solid("meshes/{}.npz", (source_key(__name__), fingerprint, movement), make, extras)
    return solid, extras["triangles"]


def _without_markers(triangles: Table, points: Table) -> Table:
    """They are not in the game. Flag bases count as jump spots, so each flag would be walled in."""
    from scipy.spatial import KDTree

    corners = KDTree((points[:, None] + _MARKER).reshape(-1, 3))
    gaps = corners.query(triangles, distance_upper_bound=1.0)[0]
    return triangles[~np.isfinite(gaps).all(axis=1)]  # type: ignore[no-any-return]


def _refuse_misfit(triangles: Table, points: Table, movement: Movement, path: Path) -> None:
    """Before the slow work."""
    place, normals = Place(str(path)), normals_of(triangles)
    floors = triangles[np.abs(normals[:, 2]) > movement.floor_normal * np.linalg.norm(normals, axis=1)]
    if not len(floors):
        raise InputError("the mesh has no floor: no face is level enough", place, "Export it with Y up")
    cure = f"Check {path.stem}.scale and {path.stem}.centre, and that the mesh was exported with Y up"
    if (span := np.ptp(triangles, axis=(0, 1))[:2].max()) < _LEAST_SPAN * 2 * movement.radius:
        cause = f"the mesh is only {span:.3g} units across, and a body is {2 * movement.radius:g} wide"
        raise InputError(cause, place, cure)
    tried = points[:: len(points) // _SAMPLES + 1]
    low, high = floors.min(axis=1), floors.max(axis=1)
    near = (np.all((low[:, :2] <= at[:2]) & (at[:2] <= high[:, :2]), axis=1) for at in tried)
    lost = sum(not _is_on(floors[rows], at) for rows, at in zip(near, tried, strict=True))
    if lost > (1.0 - _ON_FLOOR) * len(tried):
        spans = f"the mesh spans {_span(triangles.reshape(-1, 3))} and the points {_span(points)}"
        raise InputError(f"{lost} of the {len(tried)} nav points tried are on no floor: {spans}", place, cure)


def _is_on(floors: Table, point: Table) -> bool:
    offsets = floors - point
    weights = np.cross(np.roll(offsets, 1, axis=1), np.roll(offsets, 2, axis=1))[..., 2]
    weights /= weights.sum(axis=1, keepdims=True)
    heights = np.sum(weights * offsets[..., 2], axis=1)
    return bool(np.any((weights.min(axis=1) > -1e-6) & (heights >= -HANG) & (heights <= _SUNK)))


def _span(points: Table) -> str:
    return f"{Vec(*points.min(axis=0).tolist())} to {Vec(*points.max(axis=0).tolist())}"
