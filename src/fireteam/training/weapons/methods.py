"""What each method trains a network to give: the paper's damage by hit, or our expected damage by second."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from fireteam.bots.combat.model_file import Input
from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.bots.combat.weapons import Choice, choice_name
from fireteam.common.errors import InputError, Place
from fireteam.neural.fitting import Fitting, centred, for_epochs, held_out, uncentred, until_no_better
from fireteam.neural.kernels import Floats
from fireteam.neural.network import Network, Scale, scaled
from fireteam.training.weapons.samples import Samples, Shots

PAPER_SCALES = (Scale(0, 0.0, 1500.0), Scale(1, 0.0, 2.0), Scale(2, 0.0, 500.0))  # distance, angle, speed
PAPER_UNITS, PAPER_RATE, PAPER_FIRST_PASS, PAPER_EPOCHS, PAPER_DAMAGE = 50, 0.5, 5_000, 1_000, 100.0
LEAST_HITS = 20

EXPECTED_INPUTS = ("distance", "angle", "speed", "sideways", "skill")  # height and own speed add nothing
EXPECTED_EPOCHS = 300  # at the most
_UNITS, _RATE, _PATIENCE = 16, 0.003, 20
_FOLDS = 7  # of the matches: one says when to stop, one measures the error, and the rest train
_LEAST_RATE = 0.1  # damage a second; an exponential cannot start from none
_LEAST_SHOTS = 100
_TAIL = 0.2  # per cent of an input's values at each end that lie beyond its scale


class Lesson(NamedTuple):
    samples: int
    fitting: Fitting  # its errors are in the unit of the network's output
    finish: Callable[[], tuple[Network, float, float]]  # the network, its error, and a constant guess's


def paper_inputs(samples: Samples) -> list[Input]:
    samples.require("distance", "angle", "speed")
    return _described(samples, PAPER_SCALES)


def paper_data(hits: Shots) -> tuple[Floats, Floats]:
    return scaled(hits.situations, PAPER_SCALES), np.minimum(hits.damage / np.float32(PAPER_DAMAGE), 1)


def paper_lessons(samples: Samples, epochs: int, seed: int) -> dict[Choice, Lesson]:
    """A network a weapon, from the hits of its first mode."""
    hits = {
        choice: each.where(each.damage > 0) for choice, each in samples.shots.items() if not choice.secondary
    }
    _refuse_too_few(samples, hits, LEAST_HITS, "hits")
    return {
        choice: paper_lesson(*paper_data(each), epochs, _dice(seed, choice)) for choice, each in hits.items()
    }


def paper_lesson(xs: Floats, ys: Floats, epochs: int, dice: np.random.Generator) -> Lesson:
    network = Network.random(len(PAPER_SCALES), PAPER_UNITS, dice, squashed=True)
    network.learn(xs[:PAPER_FIRST_PASS], ys[:PAPER_FIRST_PASS], PAPER_RATE)
    fitting = for_epochs(network, xs, ys, epochs, PAPER_RATE, dice)
    return Lesson(len(ys), fitting, lambda: (network, network.error(xs, ys), float(ys.std())))


def expected_inputs(samples: Samples, names: Sequence[str] = EXPECTED_INPUTS) -> list[Input]:
    """Those that vary in the file, each over the span that its samples cover."""
    scales = []
    for name in names:
        low, high = np.percentile(_column(samples, INPUTS.index(name)), [_TAIL, 100 - _TAIL]).tolist()
        low, high = round(max(low, 1.0) if name == "distance" else low, 2), round(high, 2)
        if low < high:
            scales.append(Scale(INPUTS.index(name), low, high, name == "distance"))
    if not scales:
        cure = "Vary the distance"
        raise InputError("all the shots were fired in one situation", Place(samples.file), cure)
    return _described(samples, scales)


def damage_rates(shots: Shots) -> Floats:
    """Each shot's damage to the enemy less that to the shooter, over the time that its mode takes for one."""
    rates: Floats = (shots.damage - shots.self_damage) / shots.seconds.mean()
    return rates


def expected_lessons(
    samples: Samples, scales: Sequence[Scale], epochs: int, seed: int
) -> dict[Choice, Lesson]:
    """A network a fire mode, from all its shots."""
    _refuse_too_few(samples, samples.shots, _LEAST_SHOTS, "shots")
    if all(shots.damage.all() for shots in samples.shots.values()):
        raise InputError("the samples have no misses", Place(samples.file), "Add them, or use --method paper")
    return {
        choice: _expected_lesson(shots, scales, epochs, _dice(seed, choice))
        for choice, shots in samples.shots.items()
    }


def _expected_lesson(shots: Shots, scales: Sequence[Scale], epochs: int, dice: np.random.Generator) -> Lesson:
    trained, validated, tested = held_out(shots.matches, _FOLDS, dice)
    xs, rates = scaled(shots.situations, scales), damage_rates(shots)
    mean = max(float(rates[trained].mean()), _LEAST_RATE)
    inputs, ys = centred(xs), rates / mean
    network = Network.random(len(scales), _UNITS, dice, squashed=False)
    network.weights[-2:] = 0  # so that it starts as the constant guess
    training, validation = (inputs[trained], ys[trained]), (inputs[validated], ys[validated])
    fitting = until_no_better(network, training, validation, epochs, _PATIENCE, _RATE, dice)

    def finish() -> tuple[Network, float, float]:
        """So that inputs in [0, 1] give damage a second."""
        plain = uncentred(network)
        plain.weights[-1, 0] += math.log(mean)
        constant_error = float(np.mean((rates[tested] - mean) ** 2) ** 0.5)
        return plain, plain.error(xs[tested], rates[tested]), constant_error

    return Lesson(len(ys), ((epoch, error and error * mean) for epoch, error in fitting), finish)


def _column(samples: Samples, column: int) -> Floats:
    return np.concatenate([shots.situations[:, column] for shots in samples.shots.values()])


def _described(samples: Samples, scales: Sequence[Scale]) -> list[Input]:
    return [
        Input(INPUTS[column], low, high, log, round(float(np.median(_column(samples, column))), 2))
        for column, low, high, log in scales
    ]


def _dice(seed: int, choice: Choice) -> np.random.Generator:
    return np.random.default_rng([seed, *choice_name(choice).encode()])


def _refuse_too_few(samples: Samples, shots: dict[Choice, Shots], least: int, what: str) -> None:
    if not shots:
        raise InputError("there are no samples of a first mode", Place(samples.file), "Use --method expected")
    counts = {choice_name(choice): len(each.damage) for choice, each in shots.items()}
    if few := [f"{name} has {count}" for name, count in counts.items() if count < least]:
        cause = f"a weapon needs at least {least} {what}, and {', '.join(few)}"
        raise InputError(cause, Place(samples.file), "Collect more, or delete those rows")
