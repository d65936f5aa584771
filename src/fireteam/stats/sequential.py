"""A test that may be looked at after every sample, and stopped at any time, without more false alarms.

For each mean that the samples might have, a gambler bets that they will lie above it, and another that they
will lie below. If that mean is the true one the game is fair, so by Ville's inequality a gambler's money ever
grows k times with a chance of at most 1/k. A mean is ruled out when it does. This assumes only that samples
are independent and lie between 0 and 1.
"""

import numpy as np

from fireteam.stats.intervals import Estimate

_STEPS = 400  # between the means 0 and 1
_MEANS = np.arange(1, _STEPS)[:, None] / _STEPS
_STAKES = np.linspace(0.05, 0.95, 10)  # shares of a purse; each gambler splits their money over all of them


class SequentialTest:
    def __init__(self, error_rate: float) -> None:
        self._enough = np.log(2 / error_rate * len(_STAKES))  # half of the errors fall on each side
        self._purses = np.zeros((2, len(_MEANS), len(_STAKES)))  # logarithms
        self._total, self._count = 0.0, 0

    def add(self, sample: float) -> Estimate:
        """The mean so far, between the nearest means that are ruled out."""
        self._total, self._count = self._total + sample, self._count + 1
        self._purses[0] += np.log1p(_STAKES * (sample - _MEANS) / _MEANS)
        self._purses[1] += np.log1p(_STAKES * (_MEANS - sample) / (1 - _MEANS))
        too_low, too_high = (np.exp(np.minimum(self._purses - self._enough, 0)).sum(axis=2) >= 1).sum(axis=1)
        return Estimate(self._total / self._count, int(too_low) / _STEPS, (_STEPS - int(too_high)) / _STEPS)
