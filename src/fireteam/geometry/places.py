"""Check what a user hands over as a number or a place."""

import math
import numbers
from typing import Any

from fireteam.geometry.vec import Vec

FAR = 1e9  # units; no map is near this size, and sums of such numbers stay finite
_ORIGIN = (0.0, 0.0, 0.0)


def as_number(value: object, what: str) -> float:
    if type(value) is not float and (isinstance(value, bool) or not isinstance(value, numbers.Real)):
        raise TypeError(f"{what} must be a number, not {value!r}")
    return float(value)


def as_point(value: object) -> Vec:
    """Three finite numbers, or anything with a `position`, as a vector."""
    point: Any = value
    if type(point) is not Vec and type(point := getattr(value, "position", value)) is not Vec:
        if isinstance(point, str | bytes | dict | set) or not hasattr(point, "__len__") or len(point) != 3:
            raise TypeError(f"expected a place (three numbers, or something with a position), not {value!r}")
        point = Vec(*(as_number(part, "a coordinate") for part in point))
    if not math.dist(point, _ORIGIN) < FAR:
        raise ValueError(f"a place needs three finite numbers, not {tuple(point)}")
    return point  # type: ignore[no-any-return]
