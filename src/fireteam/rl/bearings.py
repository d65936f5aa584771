"""Places from a bot's point of view. An observation has 24 of them, so this is compiled."""

import math

import numpy as np
from numpy.typing import NDArray

from fireteam.common.kernel import kernel


@kernel
def take_bearings(
    values: NDArray[np.float64],
    places: NDArray[np.int64],
    x: float,
    y: float,
    z: float,
    cos: float,
    sin: float,
    half: float,
    out: NDArray[np.float32],
) -> None:
    """Copy `values`. A 1 and three coordinates, at any index in `places`, become near, ahead, left and up.

    `half` is the distance at which `near` is a half.
    """
    for index in range(len(values)):
        out[index] = values[index]
    for at in places:
        if values[at]:
            east, north, up = values[at + 1] - x, values[at + 2] - y, values[at + 3] - z
            length = max(math.sqrt(east * east + north * north + up * up), 1e-9)
            out[at] = half / (half + length)
            out[at + 1] = (east * cos + north * sin) / length
            out[at + 2] = (north * cos - east * sin) / length
            out[at + 3] = up / length
