"""Tests of whether a mean is zero."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from fireteam.stats import intervals
from fireteam.stats.intervals import Estimate

LEVEL = 0.05


class Tested(NamedTuple):
    estimate: Estimate
    p: float  # two-sided
    samples: int

    @property
    def sign(self) -> int:
        """1 or -1 where the mean is shown to be above or below zero, and else 0."""
        return 0 if self.p >= LEVEL else 1 if self.estimate.value > 0 else -1


def paired(differences: Sequence[float]) -> Tested:
    """Student's paired test. Where all differences are alike it has no answer, so the sign test stands in."""
    from scipy import special

    count = len(differences)
    if not count or min(differences) == max(differences):
        value = differences[0] if count else math.nan
        p = 0.5 ** (count - 1) if count and value else 1.0
        return Tested(Estimate(value, -math.inf, math.inf), p, count)
    estimate = intervals.mean(differences)
    t = estimate.value / statistics.stdev(differences) * math.sqrt(count)
    return Tested(estimate, 2 * float(special.stdtr(count - 1, -abs(t))), count)


def holm(ps: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them all stays at the level."""
    adjusted, floor = [1.0] * len(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        floor = adjusted[index] = max(floor, min(1.0, (len(ps) - rank) * ps[index]))
    return adjusted
