"""Find the convex solid that a brush's planes enclose."""

import itertools

from fireteam.common.errors import InputError, Place
from fireteam.geometry.brushes import Brush, Plane, box_around, clip_polygon
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.mapfile.schema import MAX_COORDINATE
from fireteam.levels.trenchbroom.entities import Face, Shape

_SHEET = 4e7  # units from a plane's middle to its edge, before it is cut
_ON_PLANE = 1e-5  # units
_THINNEST = 1e-3  # units
_ON_BEVEL = 0.01  # units
_AXES = Vec(1.0, 0.0, 0.0), Vec(0.0, 1.0, 0.0), Vec(0.0, 0.0, 1.0)

_Polygon = list[Vec]


class DegenerateBrush(InputError):
    """It encloses nothing. Editors and Quake's compilers skip such a brush."""


def hull_or_none(shape: Shape, scale: float) -> Brush | None:
    try:
        return hull(shape, scale)
    except DegenerateBrush:
        return None


def hull(shape: Shape, scale: float, *, clear: bool = False) -> Brush:
    """Planes that repeat or touch nothing are dropped. Raises `DegenerateBrush` if it is open or flat."""
    planes = list(dict.fromkeys(_plane(shape, face, scale) for face in shape.faces))
    sides = {plane: polygon for plane in planes if len(polygon := _side(plane, planes)) >= 3}
    corners = list({_rounded(corner, 5) for polygon in sides.values() for corner in polygon})
    reach = max((abs(value) for corner in corners for value in corner), default=0.0)
    if reach > _SHEET / 2:
        cause = f"{shape.name} is open: its {len(shape.faces)} faces do not close it on every side"
        raise DegenerateBrush(cause, shape.place)
    if reach > MAX_COORDINATE:
        raise shape.error(f"reaches beyond the limit of ±{MAX_COORDINATE:,} units")
    if len(sides) < 4 or any(d - min(map(Vec(x, y, z).dot, corners)) < _THINNEST for x, y, z, d in sides):
        cause = f"{shape.name} has no volume: it is flat, or a face is turned inside out"
        raise DegenerateBrush(cause, shape.place)
    slanted = {_rounded(Vec(*plane[:3]), 6): plane for plane in sides if not _is_axial(Vec(*plane[:3]))}
    bevels = _bevels(list(sides.values()), corners) if slanted else {}
    return Brush(box_around(corners), tuple(sorted((bevels | slanted).values())), clear)


def _plane(shape: Shape, face: Face, scale: float) -> Plane:
    a, b, c = face.points
    normal = (c - a).cross(b - a)
    if normal.length <= 1e-9 * max(a.distance(b) * a.distance(c), 1e-3):
        cause = f"{shape.name} has a face whose three points lie on one line"
        raise DegenerateBrush(cause, Place(shape.place.file, face.line))
    normal = normal.unit()
    if _is_axial(normal):
        normal = _rounded(normal, 0)
    return (*normal, normal.dot(a) * scale)


def _side(plane: Plane, planes: list[Plane]) -> _Polygon:
    """What the other planes leave of a huge square on this one."""
    normal = Vec(*plane[:3])
    across = normal.cross(min(_AXES, key=lambda axis: abs(normal.dot(axis)))).unit() * _SHEET
    up, middle = normal.cross(across), normal * plane[3]
    polygon: list[Triple] = [
        middle + across + up,
        middle + across - up,
        middle - across - up,
        middle - across + up,
    ]
    for other in planes:
        if other is not plane and polygon:
            polygon = clip_polygon(polygon, other, _ON_PLANE, [])
    return [Vec(*corner) for corner in polygon]


def _bevels(polygons: list[_Polygon], corners: list[Vec]) -> dict[Vec, Plane]:
    """Planes along the slanted edges: without those a body would catch on the air beside a sharp one."""
    found = {}
    for polygon in polygons:
        for start, end in itertools.pairwise((*polygon, polygon[0])):
            edge = (end - start).unit()
            if start.distance(end) < 1.0 or _is_axial(edge):
                continue
            # The next face runs along this edge the other way, and so tries the opposite normals.
            for normal in (edge.cross(axis).unit() for axis in _AXES):
                reach = normal.dot(start) + _ON_BEVEL
                if not _is_axial(normal) and all(normal.dot(corner) <= reach for corner in corners):
                    found[_rounded(normal, 6)] = (*normal, max(map(normal.dot, corners)))
    return found


def _is_axial(direction: Vec) -> bool:
    return max(map(abs, direction)) > 1.0 - 1e-13


def _rounded(vector: Vec, digits: int) -> Vec:
    return Vec(round(vector.x, digits) + 0.0, round(vector.y, digits) + 0.0, round(vector.z, digits) + 0.0)
