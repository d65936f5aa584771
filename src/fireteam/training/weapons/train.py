"""Train a weapon model on a file of samples."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fireteam.bots.combat.model_file import Model, WeaponNetwork, scales_of, write_model
from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.bots.combat.weapons import Choice, choice_name
from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place, choose
from fireteam.common.files import refuse_to_replace
from fireteam.common.progress import Progress
from fireteam.isolation.workers import count_workers
from fireteam.neural.fitting import fit_together
from fireteam.neural.model_files import shortened
from fireteam.training.weapons import methods
from fireteam.training.weapons.games import rules_of, world_with
from fireteam.training.weapons.samples import Samples, read_samples

_INSTANT = 1e-4  # seconds
_MOST_EPOCHS = 1_000_000
_THREADS_A_CORE = 3  # so that nine networks keep two cores busy to the end


class Fit(NamedTuple):
    """Errors are root mean squares: of a hit's damage by the paper's method, else of damage a second."""

    samples: int
    epochs: int
    error: float
    constant_error: float  # of always guessing the mean


@checked
def train_weapons(
    samples: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    method: str = "expected",
    epochs: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    force: bool = False,
    on_progress: Progress | None = None,
) -> dict[str, Fit]:
    """Write a model for `ft.WeaponModel`, and tell how well each weapon's network fits.

    `method` is "expected" or "paper".
    """
    is_paper = choose("method", method, ("expected", "paper")) == "paper"
    if epochs is None:
        epochs = methods.PAPER_EPOCHS if is_paper else methods.EXPECTED_EPOCHS
    if not 1 <= epochs <= _MOST_EPOCHS:
        raise InputError(f"cannot train for {epochs} epochs", cure=f"Ask for 1 to {_MOST_EPOCHS:,}")
    threads = count_workers(jobs) * (1 if jobs else _THREADS_A_CORE)
    if seed < 0:
        raise InputError(f"the seed cannot be {seed}", cure="Give a whole number from 0")
    if Path(out).resolve() == Path(samples).resolve():
        raise InputError("the model would replace its samples", Place(str(out)), "Choose another name")
    refuse_to_replace(Path(out), force=force)
    data = read_samples(Path(samples))
    if is_paper:
        inputs, lessons = methods.paper_inputs(data), methods.paper_lessons(data, epochs, seed)
    else:
        inputs = methods.expected_inputs(data)
        lessons = methods.expected_lessons(with_game_knowledge(data), scales_of(inputs), epochs, seed)

    def report(epochs_done: int, networks_done: int) -> None:
        if on_progress:
            on_progress("epochs", max(epochs_done, networks_done * epochs), len(lessons) * epochs)

    networks = _train_all(lessons, threads, report)
    model = Model(
        game=data.game, method="paper" if is_paper else "expected", inputs=inputs, networks=networks
    )
    write_model(Path(out), model)
    return {
        choice_name(each.choice): Fit(
            each.samples, each.curve[-1][0], each.error * model.unit, each.constant_error * model.unit
        )
        for each in networks
    }


def with_game_knowledge(samples: Samples) -> Samples:
    """Leave out shots from beyond a weapon's range, which a chooser knows, and fill in rates of fire."""
    world, shots = world_with(samples.shots), dict(samples.shots)
    weapons = rules_of(world).weapons if world else {}
    for choice, each in samples.shots.items():
        is_timed = each.seconds.mean() > _INSTANT
        if weapons:
            mode = weapons[choice.weapon].modes[choice.secondary]
            each = each if is_timed else each._replace(seconds=np.full_like(each.seconds, mode.refire))
            shots[choice] = each.where(each.situations[:, INPUTS.index("distance")] <= (mode.range or np.inf))
        elif not is_timed:
            cause = f"no game has all of {', '.join(map(choice_name, shots))}, so rates of fire are unknown"
            raise InputError(cause, Place(samples.file), "Check their names, or add the column seconds")
    return samples._replace(shots=shots)


def _train_all(
    lessons: Mapping[Choice, methods.Lesson], threads: int, report: Callable[[int, int], None]
) -> list[WeaponNetwork]:
    curves = fit_together([lesson.fitting for lesson in lessons.values()], threads, report)
    networks = []
    for (choice, lesson), curve in zip(lessons.items(), curves, strict=True):
        network, error, constant_error = lesson.finish()
        trained = WeaponNetwork(
            weapon=choice.weapon,
            secondary=choice.secondary,
            samples=lesson.samples,
            error=shortened(error)[0],
            constant_error=shortened(constant_error)[0],
            curve=[(epoch, shortened(value)[0]) for epoch, value in curve],
            hidden=[shortened(unit) for unit in network.hidden],
            output=shortened(network.output),
        )
        networks.append(trained)
    return networks
