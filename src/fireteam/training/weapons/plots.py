"""Write the pictures of a weapon model to a folder."""

import functools
import os
from collections.abc import Callable
from pathlib import Path

from matplotlib.figure import Figure

from fireteam.bots.combat.choosers import WeaponModel, model_for, model_paths
from fireteam.bots.combat.model_file import Model, read_model
from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place
from fireteam.common.files import refuse_to_replace, write_file
from fireteam.training.plotting import as_png
from fireteam.training.weapons import drawings
from fireteam.training.weapons.games import rules_of, world_with
from fireteam.training.weapons.samples import Samples, read_samples
from fireteam.training.weapons.train import with_game_knowledge
from fireteam.training.weapons.usage import play_for_usage

_USAGE_MINUTES = 10
_USAGE_ENEMY = "stock"


@checked
def plot_weapons(
    model: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    samples: str | os.PathLike[str] | None = None,
    world: str | None = None,
    force: bool = False,
) -> list[Path]:
    """Write PNG files and give their paths. Real damage beside the predicted needs the `samples`.

    `model` is a file or a shipped model's name. Its usage is from a duel in `world`, by default its game's.
    """
    models = {path: read_model(path) for path in model_paths(model, Path())}
    data = None if samples is None else read_samples(Path(samples))
    if world is None:
        modelled = [each.choice for each in next(iter(models.values())).networks]
        world = world_with(data.shots if data and len(models) > 1 else modelled) or "arena"
    chosen = model_for(rules_of(world), models)
    settings = {"world": world, "minutes": _USAGE_MINUTES}

    def usage() -> Figure:
        seconds = play_for_usage(WeaponModel(*(path.absolute() for path in models)), _USAGE_ENEMY, settings)
        title = f"A duel of {_USAGE_MINUTES} minutes against {_USAGE_ENEMY}"
        return drawings.usage_shares(chosen, seconds, title)

    makers: dict[str, Callable[[], Figure]] = {
        **(_fits(chosen, data) if data else {}),
        "best-weapon": lambda: drawings.best_weapons(chosen, rules_of(world)),
        "learning-curves": lambda: drawings.learning_curves(chosen),
        "usage": usage,  # last, since its game may not be installed
    }
    paths = [Path(out, f"{name}.png") for name in makers]
    refuse_to_replace(*paths, force=force)
    for path, draw in zip(paths, makers.values(), strict=True):
        write_file(path, as_png(draw()))
    return paths


def _fits(model: Model, samples: Samples) -> dict[str, Callable[[], Figure]]:
    names = [each.name for each in model.inputs]
    samples.require(*names)
    if not any(entry.choice in samples.shots for entry in model.networks):
        cure = f"The model is for {model.game or 'other weapons'}"
        raise InputError("none of these samples is of the model's weapons", Place(samples.file), cure)
    if model.method == "expected":
        samples = with_game_knowledge(samples)
    return {
        f"fit-{name.replace('_', '-')}": functools.partial(drawings.fit_over, model, samples, name)
        for name in names
    }
