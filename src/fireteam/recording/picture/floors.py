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
    feet = feet[np.argsort(viewport.all_at(feet)[:, 0])]
    feet_x, feet_y = np.floor(viewport.all_at(feet) * viewport.density).astype(int).T.copy()
    edges = _Edges(level.faces, viewport)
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
        walls = viewport.all_at(_slice(edges.near(low, high), normal, offset + step)) * viewport.density
        for wall in (walls - low).reshape(-1, 4).tolist():
            pen.line(wall, 0)
        rooms = ndimage.label(np.asarray(mask))[0]
        strip = slice(*np.searchsorted(feet_x, (low[0], high[0])))
        x, y = feet_x[strip], feet_y[strip]
        trodden = (y >= low[1]) & (y < high[1]) & (abs(feet[strip] @ normal - offset) < step)
        x, y = x[trodden] - low[0], y[trodden] - low[1]
        y, x = np.nonzero(np.isin(rooms, rooms[y, x]) & (rooms > 0))
        x, y = x + low[0], y + low[1]
        z = (offset - viewport.under(np.stack([x, y], axis=1)) @ normal[:2]) / normal[2]
        heights[y, x] = np.maximum(heights[y, x], z)
    return heights


class _Edges:
    """Those of all faces. A mesh has thousands of planes, so each must look only at the faces near it."""

    def __init__(self, faces: list[Face], viewport: Viewport) -> None:
        pairs = [(face.corners[at - 1], end) for face in faces for at, end in enumerate(face.corners)]
        self._edges = np.array(pairs, float).reshape(-1, 2, 3)
        self._counts = np.array([len(face.corners) for face in faces if face.corners], int)
        self._firsts = self._counts.cumsum() - self._counts
        pixels = viewport.all_at(self._edges[:, 0]) * viewport.density
        self._left, self._top = np.minimum.reduceat(pixels, self._firsts).T.copy()
        self._right, self._bottom = np.maximum.reduceat(pixels, self._firsts).T.copy()

    def near(self, low: NDArray[Any], high: NDArray[Any]) -> NDArray[Any]:
        """All the edges of each face that reaches into this box of pixels."""
        across = (self._right >= low[0]) & (self._left <= high[0])
        faces = np.flatnonzero(across & (self._bottom >= low[1]) & (self._top <= high[1]))
        counts = self._counts[faces]
        numbers = np.repeat(self._firsts[faces] - (counts.cumsum() - counts), counts) + np.arange(
            counts.sum()
        )
        found: NDArray[Any] = self._edges[numbers]
        return found


def _walks(level: Level, rules: Rules) -> NDArray[Any]:
    """The two ends of each, on the ground. A node counts as one too."""
    nodes = dict(enumerate(level.nodes))
    ends = [
        (nodes[a], nodes[b]) for a, b, kind in level.links if kind == "walk" and a in nodes and b in nodes
    ]
    ends = [*{(min(pair), max(pair)) for pair in ends}, *((node, node) for node in level.nodes)]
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
    above = (edges.reshape(-1, 3) @ normal - offset).reshape(-1, 2)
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
