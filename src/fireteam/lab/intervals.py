"""Estimates with 95% intervals."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

_Z = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        spec = spec or ".2f"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def share(successes: int, trials: int) -> Estimate:
    """Wilson's interval."""
    if not trials:
        return Estimate(math.nan, 0.0, 1.0)
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return Estimate(successes / trials, max(0.0, centre - half), min(1.0, centre + half))


def mean(samples: Sequence[float]) -> Estimate:
    """Student's interval."""
    from scipy import special

    centre = statistics.fmean(samples)
    if len(samples) < 2:
        return Estimate(centre, -math.inf, math.inf)
    half = (
        float(special.stdtrit(len(samples) - 1, 0.975)) * statistics.stdev(samples) / math.sqrt(len(samples))
    )
    return Estimate(centre, centre - half, centre + half)
