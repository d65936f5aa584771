"""The compiled arithmetic of a network with one hidden layer and one output.

Its weights are one float32 table with a column for each hidden unit. There is a row for each input,
then the hidden biases, then the output's weights, and last a row that begins with the output's bias.
"""

import math

import numpy as np
from numpy.typing import NDArray

from fireteam.common.kernel import kernel, routine

Floats = NDArray[np.float32]

_F = np.float32  # a plain literal would turn the arithmetic to float64, and halve its speed
_LARGEST_EXPONENT = _F(20)
_LONGEST_STEP = _F(0.5)  # so that no outlier wrecks an exponential output; a squashed one never gets there
_SATURATED = _F(4.97)  # where the approximation reaches 1


@routine
def squash(v: np.float32) -> np.float32:
    """tanh(v / 2) to within 0.0001, as a Pade approximant, which unlike the library's tanh vectorises."""
    x = min(max(_F(0.5) * v, -_SATURATED), _SATURATED)
    xx = x * x
    above = x * (_F(135135) + xx * (_F(17325) + xx * (_F(378) + xx)))
    return above / (_F(135135) + xx * (_F(62370) + xx * (_F(3150) + xx * _F(28))))


@routine
def _forward(weights: Floats, squashed: bool, x: Floats, hidden: Floats) -> np.float32:
    inputs, width = len(x), len(hidden)
    for unit in range(width):
        hidden[unit] = weights[inputs, unit]
    for row in range(inputs):
        value = x[row]
        for unit in range(width):
            hidden[unit] += weights[row, unit] * value
    for unit in range(width):
        hidden[unit] = squash(hidden[unit])
    a = b = c = d = _F(0)  # four sums, since each addition would wait for the one before
    out = weights[inputs + 1]
    for quarter in range(width // 4):
        unit = 4 * quarter
        a += out[unit] * hidden[unit]
        b += out[unit + 1] * hidden[unit + 1]
        c += out[unit + 2] * hidden[unit + 2]
        d += out[unit + 3] * hidden[unit + 3]
    total: np.float32 = a + b + c + d + weights[inputs + 2, 0]
    return squash(total) if squashed else _F(math.exp(min(total, _LARGEST_EXPONENT)))


@kernel
def learn(
    weights: Floats,
    squashed: bool,
    xs: Floats,
    ys: Floats,
    order: NDArray[np.int64],
    rate: float,
    hidden: Floats,
) -> None:
    """Back-propagation: after each sample, a step down the gradient of its loss.

    That is half the squared error for a squashed output, and Poisson's loss for an exponential one.
    """
    inputs, width = xs.shape[1], len(hidden)
    for index in order:
        x = xs[index]
        y = _forward(weights, squashed, x, hidden)
        step = _F(rate) * (ys[index] - y)
        if squashed:
            step *= _F(0.5) * (_F(1) - y * y)
        step = min(max(step, -_LONGEST_STEP), _LONGEST_STEP)
        weights[inputs + 2, 0] += step
        for unit in range(width):
            active, out = hidden[unit], weights[inputs + 1, unit]
            weights[inputs + 1, unit] = out + step * active
            hidden[unit] = step * out * _F(0.5) * (_F(1) - active * active)  # now the unit's own step
        for unit in range(width):
            weights[inputs, unit] += hidden[unit]
        for row in range(inputs):
            value = x[row]
            for unit in range(width):
                weights[row, unit] += hidden[unit] * value


@kernel
def predict(weights: Floats, squashed: bool, xs: Floats, hidden: Floats, ys: Floats) -> None:
    """One network's answers to many samples."""
    for index in range(len(xs)):
        ys[index] = _forward(weights, squashed, xs[index], hidden)


@kernel
def consult(
    stack: Floats, squashed: bool, scales: NDArray[np.float64], raw: Floats, work: Floats, ys: Floats
) -> None:
    """Many networks' answers to one sample. Each row of `scales` is a `Scale`, as numbers."""
    x, hidden = work[: len(scales)], work[len(scales) :]
    for row in range(len(scales)):
        low, high = scales[row, 1], scales[row, 2]
        value = min(max(raw[int(scales[row, 0])], low), high)
        x[row] = (
            math.log(value / low) / math.log(high / low) if scales[row, 3] else (value - low) / (high - low)
        )
    for index in range(len(stack)):
        ys[index] = _forward(stack[index], squashed, x, hidden)


# Without the interpreter's lock, threads can train several networks at once.
for _each in (learn, predict):
    getattr(_each, "targetoptions", {})["nogil"] = True
