"""`rl.train`: self-play, with checkpoints and trial matches as it goes."""

import contextlib
import os
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from msgspec import Meta, structs

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place, install_extra
from fireteam.common.progress import Progress
from fireteam.game.settings import Settings
from fireteam.isolation.workers import count_workers
from fireteam.lab.series import arrange, name_of, play_series
from fireteam.lab.validation import check_settings
from fireteam.loading.lineup import TeamSource, identify
from fireteam.rl.interface import Interface
from fireteam.rl.policy_file import MAX_HOLD, Design
from fireteam.rl.training.checkpoint import MAX_MATCHES, MAX_WIDTH, TrainingPoint
from fireteam.teams.catalogue import SHIPPED

if TYPE_CHECKING:
    from fireteam.rl.training.ppo import Ppo

REWARDS = {
    "lead": 1.0,
    "flag_taken": 0.1,
    "flag_captured": 0.6,
    "flag_returned": 0.2,
    "point_taken": 0.2,
    "frag": 0.1,
    "death": -0.1,
    "damage_dealt": 0.001,
    "damage_taken": -0.0005,
}

# Left out, so that a policy learns neither one map nor one length of match.
_UNREAD = ("x", "y", "z", "heading_x", "heading_y", "blue", "time_left")
_UPDATES = 16  # between checkpoints
_FIRST_TRIAL_SEED = 1000  # lower ones are left for judging the result


@checked
def train(
    out: str | os.PathLike[str],
    *,
    steps: Annotated[int, Meta(ge=1, le=10**11)] = 5_000_000,
    maps: Sequence[str] = (),
    opponents: Sequence[TeamSource] | None = None,
    trial_steps: Annotated[int, Meta(ge=1)] = 2_000_000,
    rewards: Mapping[str, float] | None = None,
    hold: Annotated[int, Meta(ge=1, le=MAX_HOLD)] = 4,
    rays: int = 0,
    steering: bool = False,
    width: Annotated[int, Meta(ge=1, le=MAX_WIDTH)] = 128,
    matches: Annotated[int, Meta(ge=4, le=MAX_MATCHES)] = 36,
    jobs: int | None = None,
    force: bool = False,
    on_progress: Progress | None = None,
    on_point: Callable[[TrainingPoint], object] | None = None,
    **settings: Any,
) -> list[TrainingPoint]:
    """Train a team by self-play until its players have made `steps` decisions. Gives the learning curves.

    The folder `out` gets the team, as `team.py`, and a checkpoint from which the same call goes on.
    Every `trial_steps`, and at the end, it plays `opponents`, from whom it learns nothing.
    `rewards` changes some of the usual weights, and each action lasts `hold` ticks. `width` is that of the
    two hidden layers, and `matches` are played at once. `on_point` gets each new point of the curves.
    Other keywords are match settings.
    """
    try:
        import torch

        from fireteam.rl.batch import batch_env
        from fireteam.rl.training.folder import Folder
        from fireteam.rl.training.ppo import Ppo
    except ModuleNotFoundError:
        cure = install_extra("train", "sb3-contrib")
        raise InputError("training needs Stable-Baselines3 and PyTorch", cure=cure) from None
    settings = {"minutes": 5} | settings
    base, folder, workers = check_settings(settings), Folder(Path(out)), count_workers(jobs)
    if not (base.red_size and base.blue_size):
        raise InputError("self-play needs players on both sides")
    weights, interface = REWARDS | dict(rewards or {}), Interface(rays=rays, steering=steering)
    design = Design(interface, [each for each in interface.observation if each not in _UNREAD], hold)
    rivals = _check_opponents(opponents, maps, base, settings)
    recipe = structs.asdict(base) | {"rays": rays, "steering": steering}
    recipe |= {"width": width, "matches": matches, "hold": hold}
    with contextlib.ExitStack() as cleanup:
        batch = batch_env(
            matches, rewards=weights, maps=maps or None, interface=interface, jobs=workers, **settings
        )
        cleanup.callback(batch.close)
        cleanup.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(workers)
        checkpoint = folder.open(recipe, force)
        ppo = Ppo(batch, design, width, base.seed, checkpoint, Place(str(folder.checkpoint)))
        began = time.monotonic() - (checkpoint.points[-1].seconds if checkpoint.points else 0)
        while ppo.steps < steps:
            entropy, explained = _learn(ppo, steps, on_progress)
            reward = round(ppo.env.take_mean_reward() * 60 / base.tick, 3)
            ppo.add_to_pool()
            folder.save_team(ppo.averaged(), is_first=not checkpoint.points)
            is_trial = ppo.steps >= steps or ppo.steps // trial_steps > checkpoint.steps // trial_steps
            seed = _FIRST_TRIAL_SEED + len(checkpoint.points)
            trial = settings | {"seed": seed, "maps": maps or None, "seeds": 1, "jobs": workers}
            leads = {name_of(each): _lead(folder.team, each, trial) for each in (rivals if is_trial else ())}
            seconds = round(time.monotonic() - began, 1)
            checkpoint.points.append(TrainingPoint(ppo.steps, seconds, reward, entropy, explained, leads))
            ppo.save(checkpoint)
            folder.save(checkpoint, with_picture=is_trial)
            if on_point:
                on_point(checkpoint.points[-1])
    return checkpoint.points


def _check_opponents(
    opponents: Sequence[TeamSource] | None, maps: Sequence[str], base: Settings, settings: Mapping[str, Any]
) -> Sequence[TeamSource]:
    """Now, and not at the first trial."""
    if opponents is None:
        return [name for name in ("stock", "rush") if SHIPPED[name].plays(base.mode)]
    for each in opponents:
        identify(each, base.mode)
        arrange(each, each, settings, maps or None)
    return opponents


def _learn(ppo: "Ppo", steps: int, on_progress: Progress | None) -> list[float]:
    """Up to the next checkpoint. Gives the means of what the updates report."""
    reports: list[tuple[float, float]] = []
    while len(reports) < _UPDATES and ppo.steps < steps:
        reports.append(ppo.update())
        if on_progress:
            on_progress("steps", min(ppo.steps, steps), steps)
    return [round(float(each), 3) for each in np.nan_to_num(reports).mean(axis=0)]


def _lead(team: Path, opponent: TeamSource, trial: Mapping[str, Any]) -> float:
    return round(play_series(team, opponent, **trial).mean_lead.value, 3)
