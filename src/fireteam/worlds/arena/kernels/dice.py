"""Random numbers whose state is part of the match."""

import math

from fireteam.common.kernel import routine
from fireteam.geometry.triples import from_angles
from fireteam.geometry.vec import Triple
from fireteam.worlds.arena.kernels.state import Arena


@routine
def uniform(arena: Arena) -> float:
    """From 0 up to 1, by the recurrence of POSIX's drand48."""
    arena.random = (arena.random * 0x5DEECE66D + 0xB) & 0xFFFFFFFFFFFF
    return arena.random / 281474976710656.0


@routine
def either_way(arena: Arena, most: float) -> float:
    return (2.0 * uniform(arena) - 1.0) * most


@routine
def any_direction(arena: Arena) -> Triple:
    return from_angles(either_way(arena, math.pi), math.asin(either_way(arena, 1.0)))
