"""Estimates with 95% intervals."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

_Z = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A value with its confidence interval."""

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        spec = spec or ".2f"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def share(successes: float, trials: float) -> Estimate:
    """Wilson's interval."""
    if not trials:
        return Estimate(math.nan, 0.0, 1.0)
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4) / (trials + _Z**2)
    return Estimate(successes / trials, max(0.0, centre - half), min(1.0, centre + half))


def grouped_share(groups: Sequence[Sequence[float]]) -> Estimate:
    """The mean of values from 0 to 1 that may go together within a group, as a seed's two matches do.

    It is Wilson's interval on the effective number of trials (Rao and Scott). A group that is all won and one
    that is all lost are added in judging how far values go together, so with few groups each counts as one.
    """
    trials = sum(map(len, groups))
    if not trials:
        return share(0, 0)
    value, size = sum(map(sum, groups)) / trials, trials / len(groups)
    padded = [(sum(group), len(group)) for group in groups] + [(0.0, size), (size, size)]
    count = trials + 2 * size
    centre = sum(total for total, _ in padded) / count
    spread = sum((total - centre * length) ** 2 for total, length in padded)
    effective = trials / max(1.0, spread / (count * centre * (1 - centre)))
    _, low, high = share(value * effective, effective)
    return Estimate(value, min(low, value), max(high, value))


def mean(samples: Sequence[float]) -> Estimate:
    """Student's interval."""
    from scipy import special

    centre = statistics.fmean(samples)
    if len(samples) < 2:
        return Estimate(centre, -math.inf, math.inf)
    quantile = float(special.stdtrit(len(samples) - 1, 0.975))
    half = quantile * statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(centre, centre - half, centre + half)


def spell(estimate: Estimate | None, spec: str) -> str:
    value, interval = spell_apart(estimate, spec)
    return f"{value} ({interval})" if interval else value


def spell_apart(estimate: Estimate | None, spec: str) -> tuple[str, str]:
    """The value and its interval, which may lack an end or both."""
    if estimate is None or math.isnan(estimate.value):
        return "-", ""
    value = format(estimate.value, spec.replace(".", "z."))  # no "-0.0", though an end keeps its sign
    low, high = (format(end, spec) for end in estimate[1:])
    if math.isinf(estimate.low):
        return value, "" if math.isinf(estimate.high) else f"at most {high}"
    return value, f"at least {low}" if math.isinf(estimate.high) else f"{low} to {high}"
