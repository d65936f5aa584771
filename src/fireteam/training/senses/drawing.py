"""The picture of a learned sense, on matches that it did not learn from."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from fireteam.bots.plans.learned.model_file import SenseModel
from fireteam.training.plotting import PREDICTED, REAL, as_png

_BINS, _LEAST_IN_BIN, _ACROSS = 10, 20, 3


def draw(model: SenseModel, raw: NDArray[Any], odds: NDArray[Any], came: NDArray[np.bool_]) -> bytes:
    """A PNG file. Along each input, the other inputs vary as they did in play."""
    count = len(model.inputs) + 1
    rows, columns = -(-count // _ACROSS), min(count, _ACROSS)
    figure = Figure(figsize=(3.4 * columns, 2.7 * rows + 0.5), layout="constrained")
    title = f"{model.name}: {model.outcome} within {model.seconds:g} s, in matches held out"
    figure.suptitle(title, parse_math=False)
    first, *panels = (figure.add_subplot(rows, columns, at + 1, ylim=(-0.02, 1.02)) for at in range(count))
    first.plot([0, 1], [0, 1], color=PREDICTED, label="the odds given")
    first.plot(*zip(*model.fit.calibration, strict=True), "o", color=REAL, label="what came")
    first.set(xlabel="the odds given", ylabel="share")
    first.legend(frameon=False)
    for axes, each, column in zip(panels, model.inputs, raw.T, strict=True):
        values = np.clip(column, each.low, each.high)
        bins = np.round((values - each.low) / (each.high - each.low) * (_BINS - 1))
        groups = [chosen for at in range(_BINS) if (chosen := bins == at).sum() >= _LEAST_IN_BIN]
        middles, given, real = ([part[chosen].mean() for chosen in groups] for part in (values, odds, came))
        axes.plot(middles, given, ".-", color=PREDICTED)
        axes.plot(middles, real, "o", color=REAL)
        axes.set_xlabel(each.sense, parse_math=False)
    return as_png(figure)
