"""Convex brushes and the shapes that make them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fireteam.geometry.vec import Triple

Plane = tuple[float, float, float, float]  # unit normal and distance; inside is normal . p <= distance


class Box(NamedTuple):
    low: Triple
    high: Triple

    def without(self, hole: "Box") -> list["Box"]:
        """What is left when `hole` is cut out, as up to six boxes."""
        if any(hole.low[axis] >= self.high[axis] or hole.high[axis] <= self.low[axis] for axis in range(3)):
            return [self]
        pieces, rest = [], self
        for axis in (2, 1, 0):  # floors and ceilings first, so that they stay in large pieces
            if hole.low[axis] > rest.low[axis]:
                pieces.append(Box(rest.low, with_axis(rest.high, axis, hole.low[axis])))
                rest = Box(with_axis(rest.low, axis, hole.low[axis]), rest.high)
            if hole.high[axis] < rest.high[axis]:
                pieces.append(Box(with_axis(rest.low, axis, hole.high[axis]), rest.high))
                rest = Box(rest.low, with_axis(rest.high, axis, hole.high[axis]))
        return pieces

    def grown(self, margin: float) -> "Box":
        (x0, y0, z0), (x1, y1, z1) = self
        return Box((x0 - margin, y0 - margin, z0 - margin), (x1 + margin, y1 + margin, z1 + margin))


class Brush(NamedTuple):
    """The part of `bounds` that lies inside all `planes`."""

    bounds: Box
    planes: tuple[Plane, ...] = ()
    clear: bool = False  # stops bodies, but not sight or shots


def with_axis(point: Triple, axis: int, value: float) -> Triple:
    x, y, z = (value if each == axis else point[each] for each in range(3))
    return x, y, z


def box_around(points: Iterable[Sequence[float]]) -> Box:
    xs, ys, zs = zip(*points, strict=True)
    return Box((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))


def carve(boxes: Iterable[Box], holes: Iterable[Box]) -> list[Box]:
    pieces = list(boxes)
    for hole in holes:
        pieces = [piece for box in pieces for piece in box.without(hole)]
    return pieces


def wedge(bounds: Box, axis: int, sign: int) -> Brush:
    """A ramp that fills the lower half of `bounds` and rises along `axis` in the direction `sign`."""
    run, rise = bounds.high[axis] - bounds.low[axis], bounds.high[2] - bounds.low[2]
    slope = math.hypot(run, rise)
    x, y, z = with_axis((0.0, 0.0, run / slope), axis, -sign * rise / slope)
    foot = bounds.low[axis] if sign > 0 else bounds.high[axis]
    return Brush(bounds, ((x, y, z, (x + y) * foot + z * bounds.low[2]),))


def steps(bounds: Box, axis: int, sign: int, riser: float) -> list[Box]:
    """The same ramp as stairs, with no step higher than `riser`."""
    rise, run = bounds.high[2] - bounds.low[2], bounds.high[axis] - bounds.low[axis]
    count = math.ceil(rise / riser)
    boxes = []
    for index in range(count):
        start = bounds.low[axis] + run * (index if sign > 0 else count - 1 - index) / count
        top = with_axis(bounds.high, 2, bounds.low[2] + rise * (index + 1) / count)
        boxes.append(Box(with_axis(bounds.low, axis, start), with_axis(top, axis, start + run / count)))
    return boxes


def prism(outline: Sequence[tuple[float, float]], bottom: float, top: float) -> Brush:
    """An upright column over a convex outline, given in either direction. ValueError if it is not convex."""
    centre_x, centre_y = (sum(values) / len(outline) for values in zip(*outline, strict=True))
    planes = []
    for (x0, y0), (x1, y1) in zip(outline, [*outline[1:], outline[0]], strict=True):
        size = math.hypot(x1 - x0, y1 - y0)
        if not size:
            continue
        x, y = (y1 - y0) / size, (x0 - x1) / size
        if x * (centre_x - x0) + y * (centre_y - y0) > 0:
            x, y = -x, -y
        depths = [x * (px - x0) + y * (py - y0) for px, py in outline]
        if max(depths) > 1e-6 or min(depths) > -1e-6:
            raise ValueError("the outline is not convex")
        planes.append((x, y, 0.0, x * x0 + y * y0))
    if len(planes) < 3:
        raise ValueError("the outline has no area")
    return Brush(box_around((x, y, z) for x, y in outline for z in (bottom, top)), tuple(planes))


def clip_polygon(polygon: Sequence[Triple], plane: Plane, margin: float, rim: list[Triple]) -> list[Triple]:
    """The part behind the plane. Its corners within `margin` of the plane are added to `rim`."""
    a, b, c, distance = plane
    heights = [a * x + b * y + c * z - distance for x, y, z in polygon]
    kept = []
    before, was = polygon[-1], heights[-1]
    for corner, height in zip(polygon, heights, strict=True):
        if (was < -margin and height > margin) or (was > margin and height < -margin):
            share, (x0, y0, z0), (x1, y1, z1) = was / (was - height), before, corner
            kept.append((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, z0 + (z1 - z0) * share))
            rim.append(kept[-1])
        if height <= margin:
            kept.append(corner)
            if height >= -margin:
                rim.append(corner)
        before, was = corner, height
    return kept
