"""The polygons that bound a level's brushes, for drawing."""

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np

from fireteam.geometry.brushes import Plane, clip_polygon
from fireteam.geometry.solid import BRANCH, CLEAR, END_PLANE, FIRST_PLANE, KIND, Table
from fireteam.geometry.triangles import normals_of
from fireteam.geometry.vec import Triple
from fireteam.levels.graph import Graph
from fireteam.levels.terrain import Terrain
from fireteam.physics.movement import LinkKind, Movement
from fireteam.physics.stage import Stage
from fireteam.recording.capture.plain import xyz
from fireteam.recording.head import Face

_ON_PLANE = 0.01  # units
_EYES = (1, 2, 4, 8, 16, 32)  # by distance, the nodes from which a triangle is looked for
_Polygon = list[Triple]


def faces_of(stage: Stage, graph: Graph) -> list[Face]:
    planes, feet = stage.solid.planes.tolist(), _footsteps(graph, stage.movement)
    faces = []
    for row in stage.solid.tree.tolist():
        if row[KIND] == BRANCH:
            continue
        for plane, polygon in _sides(row[:6], planes[int(row[FIRST_PLANE]) : int(row[END_PLANE])]):
            if len(corners := list(dict.fromkeys(map(xyz, polygon)))) >= 3:
                x, y, z = (round(part, 3) + 0.0 for part in plane[:3])
                floor = z >= stage.movement.floor_normal and _is_trodden(plane, polygon, feet, stage.movement)
                faces.append(Face(corners, (x, y, z), row[KIND] == CLEAR, floor))
    return faces


def faces_in_sight(triangles: Table, terrain: Terrain, graph: Graph) -> Iterator[Face]:
    """The sides of a mesh's triangles that are seen from the graph. The rest are its inside and outside."""
    from scipy.spatial import KDTree

    body = terrain.stage.movement
    eyes, feet = np.add(graph.points, (0.0, 0.0, body.eye_height)), _footsteps(graph, body)
    triangles = np.concatenate([triangles, triangles[:, ::-1]])
    normals = normals_of(triangles)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    middles = triangles.mean(axis=1)
    # A large triangle may be buried in the middle and show at a corner.
    spots = np.concatenate([middles[:, None], (3 * triangles + middles[:, None]) / 4], axis=1)
    near = KDTree(eyes).query(middles, [rank for rank in _EYES if rank <= len(eyes)])[1]
    in_front = np.array([np.sum((eyes[each] - middles) * normals, axis=1) > 0.0 for each in near.T]).T
    places = list(map(tuple, eyes.tolist()))
    for row in np.flatnonzero(in_front.any(axis=1)).tolist():
        before = map(tuple, (spots[row] + normals[row]).tolist())
        lines = itertools.product(before, near[row, in_front[row]].tolist())
        if any(terrain.can_see(spot, places[eye]) for spot, eye in lines):
            polygon, (x, y, z) = triangles[row].tolist(), normals[row].tolist()
            if len(corners := list(dict.fromkeys(map(xyz, polygon)))) == 3:
                plane = x, y, z, float(normals[row] @ middles[row])
                floor = z >= body.floor_normal and _is_trodden(plane, polygon, feet, body)
                yield Face(corners, (round(x, 3) + 0.0, round(y, 3) + 0.0, round(z, 3) + 0.0), False, floor)


def _sides(box: Sequence[float], planes: Sequence[Plane]) -> list[tuple[Plane, _Polygon]]:
    """Begin with the box, and let each plane cut a piece off and close the hole."""
    sides = list(_box_sides(box))
    for plane in planes:
        a, b, c, distance = plane
        if all(a * x + b * y + c * z - distance <= _ON_PLANE for _, each in sides for x, y, z in each):
            continue
        rim: list[Triple] = []
        cut = [(own, clip_polygon(polygon, plane, _ON_PLANE, rim)) for own, polygon in sides]
        sides = [side for side in [*cut, (plane, _in_a_ring(rim, plane))] if len(side[1]) >= 3]
    return sides


def _box_sides(box: Sequence[float]) -> Iterator[tuple[Plane, _Polygon]]:
    x0, y0, z0, x1, y1, z1 = box
    yield (-1.0, 0.0, 0.0, -x0), [(x0, y0, z0), (x0, y0, z1), (x0, y1, z1), (x0, y1, z0)]
    yield (1.0, 0.0, 0.0, x1), [(x1, y0, z0), (x1, y1, z0), (x1, y1, z1), (x1, y0, z1)]
    yield (0.0, -1.0, 0.0, -y0), [(x0, y0, z0), (x1, y0, z0), (x1, y0, z1), (x0, y0, z1)]
    yield (0.0, 1.0, 0.0, y1), [(x0, y1, z0), (x0, y1, z1), (x1, y1, z1), (x1, y1, z0)]
    yield (0.0, 0.0, -1.0, -z0), [(x0, y0, z0), (x0, y1, z0), (x1, y1, z0), (x1, y0, z0)]
    yield (0.0, 0.0, 1.0, z1), [(x0, y0, z1), (x1, y0, z1), (x1, y1, z1), (x0, y1, z1)]


def _in_a_ring(points: list[Triple], plane: Plane) -> _Polygon:
    """The corners of a convex polygon, each once, anticlockwise about the plane's normal."""
    points = list({(round(x * 50), round(y * 50), round(z * 50)): (x, y, z) for x, y, z in points}.values())
    if len(points) < 3:
        return []
    axis = max(range(3), key=lambda each: abs(plane[each]))
    u, v = (axis + 1) % 3, (axis + 2) % 3
    mid_u, mid_v = (sum(point[each] for point in points) / len(points) for each in (u, v))
    return sorted(points, key=lambda it: math.atan2(it[v] - mid_v, it[u] - mid_u), reverse=plane[axis] < 0)


def _footsteps(graph: Graph, body: Movement) -> Table:
    """Places on the ground at the nodes and along the walks between them, in order of x."""
    walks = (graph.kinds == LinkKind.WALK) & (graph.starts < graph.ends)
    starts, ends = graph.points[graph.starts[walks]], graph.points[graph.ends[walks]]
    steps = np.concatenate([graph.points, *(starts + (ends - starts) * n / 8 for n in range(1, 8))])
    feet: Table = np.asfortranarray(steps[np.argsort(steps[:, 0])] - (0.0, 0.0, body.half_height))
    return feet


def _is_trodden(plane: Plane, polygon: _Polygon, feet: Table, body: Movement) -> bool:
    xs, ys, _ = zip(*polygon, strict=True)
    first, last = np.searchsorted(feet[:, 0], (min(xs) - body.radius, max(xs) + body.radius))
    x, y, z = feet[first:last].T
    beside = (y > min(ys) - body.radius) & (y < max(ys) + body.radius)
    heights = plane[0] * x + plane[1] * y + plane[2] * z - plane[3]
    return bool((beside & (np.abs(heights) <= body.step_height)).any())
