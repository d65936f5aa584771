"""Ways to train a network. Each is a generator of its errors, so that a caller can watch it or stop it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.neural.kernels import Floats
from fireteam.neural.network import Network

Curve = list[tuple[int, float]]  # epochs done, and the error then
Fitting = Iterator[tuple[int, float | None]]  # the same after every epoch; None where it was not measured

_MEASURED_EPOCHS = 40  # of a fixed number, spaced evenly on a logarithmic axis
_PROGRESS = 1e-5  # share of the error that counts as an improvement
_SLOWER = 0.7  # factor on the rate after an epoch that did not help
_SPREAD = 6.0  # while learning, inputs run over this width around 0, where it goes quickest


def centred(xs: Floats) -> Floats:
    """From inputs in [0, 1]."""
    return _SPREAD * (xs - 0.5)


def uncentred(network: Network) -> Network:
    """One that gives for plain inputs what `network` gives for `centred` ones."""
    hidden = network.hidden
    hidden[:, :-1] *= _SPREAD
    hidden[:, -1] -= 0.5 * hidden[:, :-1].sum(axis=1)
    return Network(hidden, network.output, squashed=network.squashed)


def held_out(groups: NDArray[Any], folds: int, dice: np.random.Generator) -> tuple[NDArray[np.bool_], ...]:
    """Which samples train, which say when to stop, and which measure the error. The last two get a fold each.

    Samples of one group resemble each other, so whole groups are held out; failing that, runs of rows.
    """
    _, groups = np.unique(groups, return_inverse=True)
    if groups.max() + 1 < folds:
        groups = np.arange(len(groups)) * 3 * folds // len(groups)
    fold = dice.permutation(groups.max() + 1)[groups] % folds
    return fold > 1, fold == 1, fold == 0


def for_epochs(
    network: Network, xs: Floats, ys: Floats, epochs: int, rate: float, dice: np.random.Generator
) -> Fitting:
    """The errors are on the samples that it learns from."""
    measured = set(np.geomspace(1, epochs, _MEASURED_EPOCHS).round().tolist())
    yield 0, network.error(xs, ys)
    for epoch in range(1, epochs + 1):
        network.learn(xs, ys, rate, dice)
        yield epoch, network.error(xs, ys) if epoch in measured else None


def until_no_better(
    network: Network,
    training: tuple[Floats, Floats],
    validation: tuple[Floats, Floats],
    epochs: int,
    patience: int,
    rate: float,
    dice: np.random.Generator,
) -> Fitting:
    """Stop when `patience` epochs have not lowered the validation error, and go back to the best weights."""
    least = last = network.error(*validation)
    best, best_epoch = network.weights.copy(), 0
    yield 0, least
    for epoch in range(1, epochs + 1):
        network.learn(*training, rate, dice)
        error = network.error(*validation)
        if error < least * (1 - _PROGRESS):
            least, best, best_epoch = error, network.weights.copy(), epoch
        if error > last:
            rate *= _SLOWER
        last = error
        yield epoch, error
        if epoch - best_epoch >= patience:
            break
    network.weights[:] = best


def fit_together(
    fittings: Sequence[Fitting], threads: int, on_wait: Callable[[int, int], object]
) -> list[Curve]:
    """Run them on threads. `on_wait` gets the epochs and the networks done so far."""
    epochs, stop = [0] * len(fittings), threading.Event()

    def run(index: int) -> Curve:
        curve = []
        for epoch, error in fittings[index]:
            epochs[index] = epoch
            if stop.is_set():
                break
            if error is not None:
                curve.append((epoch, error))
        return curve

    with ThreadPoolExecutor(threads) as pool:
        try:
            futures = [pool.submit(run, index) for index in range(len(fittings))]
            while unfinished := wait(futures, timeout=0.2).not_done:
                on_wait(sum(epochs), len(futures) - len(unfinished))
        finally:
            stop.set()  # after Ctrl-C, each ends with its epoch
    return [future.result() for future in futures]
