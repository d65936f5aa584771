"""Vector arithmetic for kernels, on plain triples."""

import math

from fireteam.common.kernel import routine
from fireteam.geometry.vec import Triple

ZERO = (0.0, 0.0, 0.0)


@routine
def load(field: list[float]) -> Triple:
    return field[0], field[1], field[2]


@routine
def store(field: list[float], v: Triple) -> None:
    field[0], field[1], field[2] = v


@routine
def sub(a: Triple, b: Triple) -> Triple:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@routine
def scale(v: Triple, factor: float) -> Triple:
    return v[0] * factor, v[1] * factor, v[2] * factor


@routine
def along(start: Triple, direction: Triple, amount: float) -> Triple:
    return (
        start[0] + direction[0] * amount,
        start[1] + direction[1] * amount,
        start[2] + direction[2] * amount,
    )


@routine
def raised(v: Triple, height: float) -> Triple:
    return v[0], v[1], v[2] + height


@routine
def dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@routine
def length(v: Triple) -> float:
    return math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2])


@routine
def flat_length(v: Triple) -> float:
    return math.sqrt(v[0] * v[0] + v[1] * v[1])


@routine
def hypot(x: float, y: float) -> float:
    """Rounded correctly, as Python's is. The last bit of C's differs from one system to another."""
    guess = math.sqrt(x * x + y * y)
    if guess == 0.0:
        return 0.0
    (a, a_rest), (b, b_rest), (c, c_rest) = (
        _square(max(abs(x), abs(y))),
        _square(min(abs(x), abs(y))),
        _square(guess),
    )
    return guess + (((a - c) + b) + (a_rest + b_rest - c_rest)) / (2.0 * guess)


@routine
def _square(x: float) -> tuple[float, float]:
    """Also what rounding took from it, by Dekker's method."""
    scaled = x * 134217729.0
    high = scaled - (scaled - x)
    low = x - high
    return x * x, ((high * high - x * x) + 2.0 * high * low) + low * low


@routine
def unit(v: Triple) -> Triple:
    size = math.sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2])
    return (v[0] / size, v[1] / size, v[2] / size) if size > 1e-9 else ZERO


@routine
def flat_unit(v: Triple) -> Triple:
    size = math.sqrt(v[0] * v[0] + v[1] * v[1])
    return (v[0] / size, v[1] / size, 0.0) if size > 1e-9 else ZERO


@routine
def from_angles(yaw: float, pitch: float) -> Triple:
    return math.cos(yaw) * math.cos(pitch), math.sin(yaw) * math.cos(pitch), math.sin(pitch)


@routine
def to_angles(v: Triple) -> tuple[float, float]:
    return math.atan2(v[1], v[0]), math.atan2(v[2], math.sqrt(v[0] * v[0] + v[1] * v[1]))


@routine
def wrap(angle: float) -> float:
    """The same angle between -pi and pi."""
    return (angle + math.pi) % math.tau - math.pi


@routine
def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
