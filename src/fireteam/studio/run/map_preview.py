"""A shipped map from above, straight from its file: a graph or a trace would have to be compiled first."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.common.errors import choose
from fireteam.levels.loading.lookup import read_shipped, shipped_maps
from fireteam.levels.mapfile.mirror import SIGNS, with_image
from fireteam.levels.mapfile.schema import Prism, Ramp

_CELLS = 200  # along the longer side
_LAYER = 24.0  # units of height
_HEADROOM = 4  # layers

Grid = tuple[NDArray[np.float64], ...]  # x, y and z, shaped so that they broadcast


@functools.cache
def sketch(name: str) -> dict[str, object]:
    """Shades by rows of y: 0 for no floor, and 1 to 99 by height. Marks are in cells."""
    file = read_shipped(choose("map", name, shipped_maps()))

    def rows(key: str) -> list[Any]:
        return [each for row in getattr(file, key) for each in with_image(row, SIGNS[file.mirror])]

    corners = np.array([corner for row in rows("rooms") or rows("boxes") for corner in (row.min, row.max)])
    low, high = corners.min(axis=0), corners.max(axis=0)
    cell = (high - low)[:2].max() / _CELLS
    x, y = (np.arange(low[axis] + cell / 2, high[axis], cell) for axis in (0, 1))
    z = np.arange(low[2] - _LAYER / 2, high[2], _LAYER)
    grid = x[None, :, None], y[:, None, None], z[None, None, :]
    air = np.full((len(y), len(x), len(z)), not file.rooms)
    for key in ("rooms", "boxes", "holes", "ramps", "prisms"):
        for row in rows(key):
            if not getattr(row, "clear", False):
                air[_inside(row, grid)] = key in ("rooms", "holes")
    floors = ~air[..., :-_HEADROOM] & air[..., 1 : 1 - _HEADROOM] & air[..., _HEADROOM:]
    floors &= z[:-_HEADROOM] > (-np.inf if file.deadly_below is None else file.deadly_below)
    layers = (floors * np.arange(1, floors.shape[2] + 1)).max(axis=2)
    lowest, highest = np.percentile(layers[layers > 0], (1, 98))
    shades = np.clip(1 + 98 * (layers - lowest) / max(highest - lowest, 12), 1, 99) * (layers > 0)
    marks = {
        key: [[*((row.at[:2] - low[:2]) / cell).tolist(), getattr(row, "side", None)] for row in rows(key)]
        for key in ("flags", "points", "spawns")
    }
    return {"shades": shades.astype(int).tolist(), **marks}


def _inside(row: Any, grid: Grid) -> NDArray[np.bool_]:
    x, y, z = grid
    if isinstance(row, Prism):
        edges = zip(row.outline, [*row.outline[1:], row.outline[0]], strict=True)
        turns = np.array([(x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for (x0, y0), (x1, y1) in edges])
        inside = ((turns >= 0).all(axis=0) | (turns <= 0).all(axis=0)) & (z >= row.bottom) & (z < row.top)
        return np.asarray(inside)
    shares = [(axis - low) / (high - low) for axis, low, high in zip(grid, row.min, row.max, strict=True)]
    across, along, up = ((share >= 0) & (share < 1) for share in shares)
    inside = across & along & up
    if isinstance(row, Ramp):
        share = shares["xy".index(row.rises[1])]
        inside &= shares[2] < (share if row.rises[0] == "+" else 1 - share)
    return np.asarray(inside)
