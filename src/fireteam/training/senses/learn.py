"""`ft.learn_sense`: play matches, fit a network to what came of them, and save it."""

import contextlib
import itertools
import math
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.bots.plans.learned.model_file import MAX_INPUTS, Input, SenseFit, SenseModel, write_sense
from fireteam.bots.plans.learned.readings import Reading
from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place
from fireteam.common.files import refuse_to_replace, write_file
from fireteam.common.progress import Progress
from fireteam.game.settings import SIDES
from fireteam.isolation.workers import run_all
from fireteam.lab.series import arrange
from fireteam.lab.validation import check_settings, refuse_repeats, workers_for
from fireteam.loading.lineup import TeamSource, identify
from fireteam.loading.primitives import registry_apart
from fireteam.neural.fitting import centred, held_out, uncentred, until_no_better
from fireteam.neural.model_files import MAX_NAME, NARROWEST, shortened
from fireteam.neural.network import Network, Scale, scaled
from fireteam.training.senses.sampling import EVENTS, MatchToSample, Question, Samples, sample_match

MAX_MATCHES = 100_000

_FOLDS = 5  # of the matches: one says when to stop, one measures the error, and the rest train
_UNITS, _RATE, _EPOCHS, _PATIENCE = 16, 0.02, 300, 20
_LEAST_CASES = 10  # of the outcome, and of its absence
_TAIL = 0.5  # per cent of an input's values at each end that lie beyond its scale
_BINS = 10

File = str | os.PathLike[str]


@checked
def learn_sense(
    out: File,
    *,
    inputs: Sequence[str],
    outcome: str,
    seconds: float,
    when: Sequence[str] = (),
    primitives: Sequence[File] = (),
    team: TeamSource | None = None,
    opponents: Sequence[TeamSource] = (),
    maps: Sequence[str] = (),
    matches: int = 40,
    jobs: int | None = None,
    force: bool = False,
    on_progress: Progress | None = None,
    **settings: Any,
) -> SenseFit:
    """Learn the odds that `outcome` comes to a bot of `team` within `seconds`, and within its present life.

    The model goes to the JSON file `out`, whose stem names the sense, and a picture of it goes next to that.
    Samples are taken while all of `when` hold. `primitives` are files with senses of your own.
    Other keywords are match settings; `seed` is the first, and is 1000 unless you give it. What they give red
    is `team`'s, whichever side it plays.
    """
    path, picture = Path(out), Path(out).with_suffix(".png")
    _check_name(path)
    question = Question(inputs, outcome, seconds, when, [*map(Path, primitives)])
    wanted = _arrange(question, team, opponents, maps, matches, settings)
    refuse_to_replace(path, picture, force=force)
    _require_writable(path)
    played = _collect(wanted, jobs, on_progress)
    raw = np.concatenate([each.inputs for each in played])
    came = np.concatenate([each.outcomes for each in played])
    _require_both(question, came)
    described = [_describe(text, raw[:, column]) for column, text in enumerate(question.inputs)]
    xs = scaled(raw, [Scale(column, each.low, each.high) for column, each in enumerate(described)])
    numbers = np.repeat(np.arange(len(played)), [len(each.outcomes) for each in played])
    if len(set(numbers)) < _FOLDS:
        raise InputError(
            f"only {len(set(numbers))} matches gave samples, and {_FOLDS} must", cure="Play more"
        )
    dice = np.random.default_rng(wanted[0].settings["seed"])
    trained, validated, tested = held_out(numbers, _FOLDS, dice)
    network = _fit(xs, came, trained, validated, dice)
    odds = (network.predict(xs[tested]) + 1) / 2
    model = SenseModel(
        name=path.stem,
        game=played[0].game,
        outcome=outcome,
        seconds=seconds,
        when=list(question.when),
        inputs=described,
        fit=_measure(odds, came[tested], float(came[trained].mean()), matches, len(came)),
        hidden=[shortened(unit) for unit in network.hidden],
        output=shortened(network.output),
    )
    write_sense(path, model)
    from fireteam.training.senses.drawing import draw  # only now, since it loads matplotlib

    write_file(picture, draw(model, raw[tested], odds, came[tested]))
    return model.fit


def _check_name(path: Path) -> None:
    is_word = re.fullmatch(r"[A-Za-z]\w*", path.stem, re.ASCII) and len(path.stem) <= MAX_NAME
    if path.suffix.lower() != ".json" or not is_word:
        cure = "Use letters, digits and underscores, as in win_odds.json"
        raise InputError("the file's name must be the sense's, with .json", Place(str(path)), cure)


def _require_writable(path: Path) -> None:
    """Now, and not after all the matches."""
    folder = next(each for each in path.absolute().parents if os.path.lexists(each))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise InputError(f"cannot write in {folder}", Place(str(path)), "Choose another folder")


def _arrange(
    question: Question,
    team: TeamSource | None,
    opponents: Sequence[TeamSource],
    maps: Sequence[str],
    matches: int,
    settings: dict[str, Any],
) -> list[MatchToSample]:
    """Each map meets each opponent, from both sides. Whatever is wrong shows before any match."""
    if not 1 <= len(question.inputs) <= MAX_INPUTS:
        raise InputError(
            f"there are {len(question.inputs)} inputs", cure=f"Give from 1 to {MAX_INPUTS} senses"
        )
    refuse_repeats(input=question.inputs)
    if not _FOLDS <= matches <= MAX_MATCHES:
        cure = f"Play from {_FOLDS} to {MAX_MATCHES:,}, since some are held out"
        raise InputError(f"matches cannot be {matches!r}", cure=cure)
    settings = {"minutes": 5, "seed": 1000} | settings
    base = check_settings(settings)
    if not 0 < question.seconds < base.seconds:
        cure = f"Give more than 0 and less than a match, which lasts {base.seconds:g} s"
        raise InputError(f"the outcome cannot be awaited for {question.seconds!r} seconds", cure=cure)
    registry = registry_apart(question.primitives)
    for text in (*question.inputs, *question.when):
        Reading(text, registry)
    try:
        if question.outcome not in EVENTS:
            Reading(question.outcome, registry)
    except InputError as error:
        cure = f"An outcome is one of {', '.join(EVENTS)}, or else a sense. {error.cure}"
        raise InputError(error.cause, error.place, cure) from None
    needed = {"flag": "flags", "point": "points"}.get(question.outcome.partition("_")[0])
    if question.outcome in EVENTS and needed and base.traits.objectives != needed:
        raise InputError(
            f"{question.outcome} never comes in {base.mode}, which has no {needed}", cure="Change the mode"
        )
    usual = base.traits.usual_teams
    team, opponents = usual[0] if team is None else team, opponents or [usual[1]]
    for each in (team, *opponents):
        identify(each, base.mode)
    grid = list(itertools.product(opponents, maps or [base.map], range(len(SIDES))))
    if matches < len(grid):
        cause = f"{matches} matches leave no room for each opponent on each map from both sides"
        raise InputError(cause, cure=f"Play at least {len(grid)}")
    wanted = []
    for seed, (opponent, name, side) in zip(range(base.seed, base.seed + matches), itertools.cycle(grid)):
        pair = arrange(team, opponent, settings | {"map": name, "seed": seed})
        wanted.append(MatchToSample(question, pair[side].side, pair[side].teams, pair[side].settings))
    return wanted


def _collect(wanted: list[MatchToSample], jobs: int | None, on_progress: Progress | None) -> list[Samples]:
    workers = workers_for(check_settings(wanted[0].settings).world, jobs)
    played: list[Samples] = []
    with contextlib.closing(run_all(sample_match, wanted, workers)) as results:
        for samples in results:
            played.append(samples)
            if on_progress:
                on_progress("matches", len(played), len(wanted))
    return played


def _require_both(question: Question, came: NDArray[np.bool_]) -> None:
    if not len(came):
        unmet = [f"{each} never held" for each in question.when]
        unmet += [f"{question.outcome} always held"] * (question.outcome not in EVENTS)
        raise InputError(f"there are no samples: {' or '.join(unmet)}", cure="Change that, or the matches")
    if min(cases := int(came.sum()), len(came) - cases) < _LEAST_CASES:
        often = (
            "never came" if not cases else "always came" if cases == len(came) else f"came {cases:,} times"
        )
        cause = (
            f"the outcome {question.outcome} {often} within {question.seconds:g} s, in {len(came):,} samples"
        )
        cure = f"It must come, and fail to come, {_LEAST_CASES} times each. Change the seconds or the matches"
        raise InputError(cause, cure=cure)


def _describe(text: str, values: NDArray[np.float64]) -> Input:
    """Its scale covers nearly all its values, and leaves room beyond them for infinite ones."""
    finite = np.clip(values[np.isfinite(values)], -1e11, 1e11)
    low, high = np.percentile(finite, [_TAIL, 100 - _TAIL]).tolist() if len(finite) else (0.0, 0.0)
    if high - low < 2 * NARROWEST and len(finite):  # as for something that is seldom true
        low, high = float(finite.min()), float(finite.max())
    room = (high - low) / 4 or 1.0
    low, high = low - room * (values.min() == -math.inf), high + room * (values.max() == math.inf)
    if values.min() == values.max() or high - low < 2 * NARROWEST:
        cure = "Leave it out, or choose matches in which it varies"
        raise InputError(f"the input {text} is {values[0]:g} in every sample", cure=cure)
    return Input(text, round(float(low), 3), round(float(high), 3))


def _fit(
    xs: NDArray[np.float32],
    came: NDArray[np.bool_],
    trained: NDArray[np.bool_],
    validated: NDArray[np.bool_],
    dice: np.random.Generator,
) -> Network:
    inputs, ys = centred(xs), np.where(came, 1, -1).astype(np.float32)
    network = Network.random(xs.shape[1], _UNITS, dice, squashed=True)
    cases = int(came[trained].sum())
    network.weights[-2:] = 0  # so that it starts as the constant guess
    network.weights[-1, 0] = math.log((cases + 1) / (trained.sum() - cases + 1))
    training, validation = (inputs[trained], ys[trained]), (inputs[validated], ys[validated])
    for _ in until_no_better(network, training, validation, _EPOCHS, _PATIENCE, _RATE, dice):
        pass
    return uncentred(network)


def _measure(
    odds: NDArray[Any], came: NDArray[np.bool_], guess: float, matches: int, samples: int
) -> SenseFit:
    def rounded(values: NDArray[Any]) -> float:
        return round(float(values.mean()), 4)

    tenths = np.array_split(np.argsort(odds, kind="stable"), min(_BINS, len(odds)))
    return SenseFit(
        matches=matches,
        samples=samples,
        held_out=len(came),
        rate=rounded(came),
        error=rounded((odds - came) ** 2),
        constant_error=rounded((guess - came) ** 2),
        calibration=[(rounded(odds[rows]), rounded(came[rows])) for rows in tenths],
    )
