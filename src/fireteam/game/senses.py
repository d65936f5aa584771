"""Sight and hearing as every world has them. Kernels can call these."""

from typing import Literal

from fireteam.common.kernel import routine
from fireteam.geometry.triples import flat_length
from fireteam.geometry.vec import Triple

QUIET, STEPS, PICKUP, SHOT = range(4)  # noises, the loudest last
SOUND_OF_NOISE: tuple[Literal["step", "pickup", "shot"], ...] = ("step", "step", "pickup", "shot")


@routine
def in_cone(offset: Triple, facing: tuple[float, float], cosine: float) -> bool:
    """Whether what lies at `offset` from an eye is within an angle of its heading, as seen from above."""
    return offset[0] * facing[0] + offset[1] * facing[1] >= cosine * flat_length(offset)


@routine
def loudness(noise: int, step_carry: float, pickup_carry: float) -> float:
    """The share of the hearing range within which a noise is heard."""
    return (0.0, step_carry, pickup_carry, 1.0)[noise]
