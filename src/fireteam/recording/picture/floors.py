"""The height of the topmost floor under each pixel. Roofs and what lies within walls are left out."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from fireteam.recording.head import Face, Level, Rules
from fireteam.recording.picture.canvas import Viewport

_LEVEL_ENOUGH = 0.69  # the least upward part of a floor's normal
_STEP = 0.8  # half heights of a body: what is lower is stepped on, and what is higher is a wall
_SAMPLES = 24  # along a walk
_PATH_WIDTH = 8  # body radii, where only the graph is known


def floor_heights(level: Level, rules: Rules, viewport: Viewport) -> NDArray[np.float32]:
    """By row and column, at the density of drawing. Minus infinity is no floor."""
    columns, rows = (viewport.smoothing * side for side in viewport.size)
    heights = np.full((rows, columns), -np.inf, np.float32)
    walks, step = _walks(level, rules), _STEP * rules.half_height
    if not any(face.floor for face in level.faces):
        return _sketch(walks, heights.shape, rules, viewport)
    shares = np.linspace(0, 1, _SAMPLES)[:, None, None]
    feet = (walks[:, 0] * (1 - shares) + walks[:, 1] * shares).reshape(-1, 3)
    edges = np.array(
        [[it.corners[at - 1], end] for it in level.faces for at, end in enumerate(it.corners)], float
    )
    for normal, offset, faces in _planes(level.faces):
        polygons = [viewport.all_at(face.corners) * viewport.density for face in faces]
        corners = np.concatenate(polygons)
        low, high = (
            np.clip(it, 0, (columns, rows)).astype(int) for it in (corners.min(0), corners.max(0) + 2)
        )
        mask = Image.new("L", tuple((high - low).tolist()))
        pen = ImageDraw.Draw(mask)
        for polygon in polygons:
            pen.polygon((polygon - low).ravel().tolist(), 1)
        # Walls divide the plane into rooms, and the floor is those that somebody walks in.
        walls = viewport.all_at(_slice(edges, normal, offset + step)) * viewport.density
        for wall in walls[((walls.max(1) >= low) & (walls.min(1) <= high)).all(1)] - low:
            pen.line(wall.ravel().tolist(), 0)
        rooms = ndimage.label(np.asarray(mask))[0]
        trodden = (viewport.all_at(feet[abs(feet @ normal - offset) < step]) * viewport.density).astype(int)
        x, y = (trodden[((trodden >= low) & (trodden < high)).all(1)] - low).T
        y, x = np.nonzero(np.isin(rooms, rooms[y, x]) & (rooms > 0))
        x, y = x + low[0], y + low[1]
        z = (offset - viewport.under(np.stack([x, y], axis=1)) @ normal[:2]) / normal[2]
        heights[y, x] = np.maximum(heights[y, x], z)
    return heights


def _walks(level: Level, rules: Rules) -> NDArray[Any]:
    """The two ends of each, on the ground. A node counts as one too."""
    nodes = dict(enumerate(level.nodes))
    ends = [
        (nodes[a], nodes[b]) for a, b, kind in level.links if kind == "walk" and a in nodes and b in nodes
    ]
    ends += [(node, node) for node in level.nodes]
    walks: NDArray[Any] = np.array(ends, float).reshape(-1, 2, 3) - (0.0, 0.0, rules.half_height)
    return walks


def _planes(faces: list[Face]) -> Iterator[tuple[NDArray[Any], float, list[Face]]]:
    """Each plane over which the graph leads, with all the faces that lie in it."""
    found = defaultdict(list)
    for face in faces:
        if face.normal[2] >= _LEVEL_ENOUGH and len(face.corners) >= 3:
            found[face.normal, round(np.dot(face.normal, face.corners[0]) / 4)].append(face)
    for (normal, _), within in found.items():
        if any(face.floor for face in within):
            yield np.array(normal), float(np.dot(normal, within[0].corners[0])), within


def _slice(edges: NDArray[Any], normal: NDArray[Any], offset: float) -> NDArray[Any]:
    """The lines in which faces cut a plane. A convex face has two edges that cross it, or none."""
    above = edges @ normal - offset
    crossing = (above[:, 0] > 0) != (above[:, 1] > 0)
    (starts, ends), (before, after) = edges[crossing].swapaxes(0, 1), above[crossing].T
    lines: NDArray[Any] = starts + (ends - starts) * (before / (before - after))[:, None]
    return lines.reshape(-1, 2, 3)


def _sketch(
    walks: NDArray[Any], shape: tuple[int, ...], rules: Rules, viewport: Viewport
) -> NDArray[np.float32]:
    image = Image.new("F", (shape[1], shape[0]), -np.inf)
    pen, width = ImageDraw.Draw(image), _PATH_WIDTH * rules.radius * viewport.scale * viewport.density
    for walk in sorted(walks, key=lambda walk: walk[:, 2].mean()):
        ends, z = viewport.all_at(walk) * viewport.density, float(walk[:, 2].mean())
        pen.line(ends.ravel().tolist(), z, round(width))
        pen.ellipse([*(ends[0] - width / 2), *(ends[0] + width / 2)], z)
    return np.array(image)
