"""For each square of a grid on the map, the boxes near it. A short sweep tries these and skips the tree.

The grid is one flat array: a header, then where each square's list begins, then the lists. A square's list
covers it and the next one along x and y, so it serves any sweep that starts in it and is no wider than it.
"""

import numpy as np
from numpy.typing import NDArray

from fireteam.common.kernel import routine

Grid = NDArray[np.int32]

_SIDE, _LEFT, _BOTTOM, _COLUMNS, _ROWS, _HEADER = range(6)
_LEAST_SIDE = 96  # units: a little more than a body and its longest stride
_MOST_ENTRIES = 1_000_000  # squares and the boxes in their lists; past it the squares are made larger
_EXTENT = 1e6  # units from the origin, beyond which there are no squares
_SLACK = 1.0  # units round each box, more than any rounding


def make_grid(boxes: NDArray[np.float64], numbers: NDArray[np.intp]) -> Grid:
    """`boxes` has rows of low x y z and high x y z. Lists hold their `numbers`, in the order given."""
    low, high = np.clip([boxes[:, 0:2] - _SLACK, boxes[:, 3:5] + _SLACK], -_EXTENT, _EXTENT)
    corner, side = np.floor(low.min(axis=0)), _LEAST_SIDE
    while True:
        first = np.maximum((low - corner) // side - 1, 0).astype(np.intp)
        spans = np.maximum(((high - corner) // side).astype(np.intp) + 1 - first, 1)
        (columns, rows), counts = (first + spans).max(axis=0), spans.prod(axis=1)
        if columns * rows + counts.sum() <= _MOST_ENTRIES + len(boxes):
            break
        side *= 2
    box = np.repeat(np.arange(len(boxes)), counts)
    up, across = np.divmod(np.arange(len(box)) - (counts.cumsum() - counts)[box], spans[box, 0])
    squares = (first[box, 1] + up) * columns + first[box, 0] + across
    begins = _HEADER + columns * rows + 1 + np.bincount(squares + 1, minlength=columns * rows + 1).cumsum()
    lists = numbers[box[np.argsort(squares, kind="stable")]]
    return np.concatenate([[side, *corner, columns, rows], begins, lists]).astype(np.int32)


@routine
def list_for(grid: Grid, x: float, y: float, width: float) -> tuple[int, int]:
    """The span of the grid that lists the boxes near a sweep with this low corner, or else (0, 0)."""
    column, row = (x - grid[_LEFT]) / grid[_SIDE], (y - grid[_BOTTOM]) / grid[_SIDE]
    if not (width <= grid[_SIDE] and 0.0 <= column < grid[_COLUMNS] and 0.0 <= row < grid[_ROWS]):
        return 0, 0
    square = _HEADER + int(row) * grid[_COLUMNS] + int(column)
    return grid[square], grid[square + 1]
