"""Networks with one hidden layer of tanh(v / 2) units and one output."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fireteam.neural import kernels
from fireteam.neural.kernels import Floats

_LANES = 32  # units that the compiled loops take at a time. Spare ones have no weights, and never gain any


class Scale(NamedTuple):
    """Brings one column of a raw sample into [0, 1]. Values beyond `low` and `high` count as those."""

    column: int
    low: float
    high: float
    log: bool = False


def scaled(raw: NDArray[Any], scales: Sequence[Scale]) -> Floats:
    xs = np.empty((len(raw), len(scales)), np.float32)
    for index, (column, low, high, log) in enumerate(scales):
        values = np.clip(raw[:, column], low, high)
        xs[:, index] = np.log(values / low) / np.log(high / low) if log else (values - low) / (high - low)
    return xs


class Network:
    def __init__(self, hidden: ArrayLike, output: ArrayLike, *, squashed: bool) -> None:
        """`hidden` has each unit's weights and then its bias, and `output` likewise for the one output.

        The output is `squashed` like the hidden units, or else it is an exponential, which suits a rate.
        """
        units, last = np.asarray(hidden), np.asarray(output)
        self.size, self.squashed = len(units), squashed
        self.weights = np.zeros((units.shape[1] + 2, -(-self.size // _LANES) * _LANES), np.float32)
        self.weights[:-2, : self.size] = units.T
        self.weights[-2, : self.size], self.weights[-1, 0] = last[:-1], last[-1]
        self._work = np.zeros(self.weights.shape[1], np.float32)

    @classmethod
    def random(cls, inputs: int, size: int, dice: np.random.Generator, *, squashed: bool) -> Self:
        """Each weight is uniform within one over the root of its unit's number of inputs."""
        hidden = dice.uniform(-1, 1, (size, inputs + 1)) / inputs**0.5
        return cls(hidden, dice.uniform(-1, 1, size + 1) / size**0.5, squashed=squashed)

    @property
    def hidden(self) -> Floats:
        return self.weights[:-2, : self.size].T.copy()

    @property
    def output(self) -> Floats:
        return np.append(self.weights[-2, : self.size], self.weights[-1, 0])

    def predict(self, xs: ArrayLike) -> Floats:
        table = self._checked(xs)
        ys = np.empty(len(table), np.float32)
        kernels.predict(self.weights, self.squashed, table, self._work, ys)
        return ys

    def error(self, xs: ArrayLike, ys: ArrayLike) -> float:
        """The root of the mean squared error."""
        return float(np.sqrt(np.mean(np.square(self.predict(xs) - np.asarray(ys)), dtype=np.float64)))

    def learn(
        self, xs: ArrayLike, ys: ArrayLike, rate: float, dice: np.random.Generator | None = None
    ) -> None:
        """One epoch, sample by sample: shuffled by `dice`, or else in the order given."""
        table, targets = self._checked(xs), np.require(ys, np.float32, ["C", "W"])
        if targets.shape != (len(table),):
            raise ValueError(f"{len(table)} samples have targets of the shape {targets.shape}")
        order = np.arange(len(table), dtype=np.int64)
        if dice:
            dice.shuffle(order)
        kernels.learn(self.weights, self.squashed, table, targets, order, float(rate), self._work)

    def _checked(self, xs: ArrayLike) -> Floats:
        """The kernels check no bounds."""
        table: Floats = np.require(xs, np.float32, ["C", "W"])
        if table.ndim != 2 or table.shape[1] != len(self.weights) - 3:
            raise ValueError(
                f"a network of {len(self.weights) - 3} inputs got a table of the shape {table.shape}"
            )
        return table


class Panel:
    """Networks of one shape, which answer the same raw sample in one call."""

    def __init__(self, networks: Sequence[Network], scales: Sequence[Scale], columns: int) -> None:
        stack = np.stack([network.weights for network in networks])
        if stack.shape[1] - 3 != len(scales) or not all(0 <= scale.column < columns for scale in scales):
            raise ValueError("the scales do not fit the networks or the sample")
        self._raw, self._ys = np.zeros(columns, np.float32), np.zeros(len(stack), np.float32)
        work = np.zeros(len(scales) + stack.shape[2], np.float32)
        self._arguments = stack, networks[0].squashed, np.array(scales, np.float64), self._raw, work, self._ys

    def __call__(self, raw: Sequence[float]) -> list[float]:
        self._raw[:] = raw
        kernels.consult(*self._arguments)
        answers: list[float] = self._ys.tolist()
        return answers
