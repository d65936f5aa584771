"""The vector that bots and maps use."""

import math
import numbers
from typing import NamedTuple

from fireteam.common.errors import ArgumentError

Triple = tuple[float, float, float]

_new = tuple.__new__  # half the cost of a named tuple's own constructor
_THREE = "Give three numbers"
_NO_FACTORS = tuple, list, str, bytes, type(None)  # whole numbers would repeat most of these


class Vec(NamedTuple):
    """A point or a direction, in the world's own unit of length. Z is up."""

    x: float
    y: float
    z: float

    def __add__(self, other: Triple) -> "Vec":  # type: ignore[override]
        try:
            return _new(Vec, (self[0] + other[0], self[1] + other[1], self[2] + other[2]))
        except (TypeError, IndexError):
            raise ArgumentError(f"{other!r} cannot be added to a Vec", cure=_THREE) from None

    def __radd__(self, other: Triple) -> "Vec":
        """Or else a plain tuple on the left would join the two into six numbers."""
        return self + other if _is_triple(other) else NotImplemented

    def __sub__(self, other: Triple) -> "Vec":
        try:
            return _new(Vec, (self[0] - other[0], self[1] - other[1], self[2] - other[2]))
        except (TypeError, IndexError):
            raise ArgumentError(f"{other!r} cannot be taken from a Vec", cure=_THREE) from None

    def __rsub__(self, other: Triple) -> "Vec":
        return -self + other if _is_triple(other) else NotImplemented

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        if type(factor) is not float and isinstance(factor, _NO_FACTORS):
            cure = "Give a number. Two vectors have the products `dot` and `cross`"
            raise ArgumentError(f"a Vec cannot be multiplied by {factor!r}", cure=cure)
        return _new(Vec, (self[0] * factor, self[1] * factor, self[2] * factor))

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec":
        return self * (1 / divisor)

    def __neg__(self) -> "Vec":
        return self * -1.0

    def __str__(self) -> str:
        return f"({round(self[0])}, {round(self[1])}, {round(self[2])})"

    @property
    def length(self) -> float:
        return math.hypot(*self)

    @property
    def yaw(self) -> float:
        """The compass direction in radians, from +x towards +y."""
        return math.atan2(self[1], self[0])

    def distance(self, other: Triple) -> float:
        """The distance to another point."""
        return math.dist(self, other)

    def dot(self, other: Triple) -> float:
        """The dot product."""
        return self[0] * other[0] + self[1] * other[1] + self[2] * other[2]

    def cross(self, other: Triple) -> "Vec":
        """The cross product."""
        (a, b, c), (x, y, z) = self, other
        return Vec(b * z - c * y, c * x - a * z, a * y - b * x)

    def unit(self) -> "Vec":
        """The same direction with length 1; zero stays zero."""
        length = math.hypot(*self)
        return self * (1.0 / length) if length > 1e-300 else self  # or the quotient overflows

    def flat(self) -> "Vec":
        """The same vector with a z of 0."""
        return _new(Vec, (self[0], self[1], 0.0))

    def sideways(self) -> "Vec":
        """The horizontal part, turned 90 degrees from +x towards +y."""
        return _new(Vec, (-self[1], self[0], 0.0))

    def raised(self, height: float) -> "Vec":
        """The same point, moved up."""
        return _new(Vec, (self[0], self[1], self[2] + height))


def _is_triple(value: object) -> bool:
    return (
        isinstance(value, tuple | list)
        and len(value) == 3
        and all(isinstance(it, numbers.Real) for it in value)
    )
