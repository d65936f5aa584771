"""`fireteam train`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from fireteam.cli.shared import options
from fireteam.cli.shared.options import match_settings, pairs
from fireteam.cli.shared.output import interruptible, output_to_stderr, progress_bar, tell

if TYPE_CHECKING:
    from fireteam.rl.training.checkpoint import TrainingPoint


def train(
    out: Annotated[Path, Argument(help="A folder for the team and its curves. Run again to resume.")],
    steps: Annotated[float, Option(metavar="N", help="Decisions of single players, as in 2e7.")] = 5_000_000,
    mode: options.Mode = "ctf",
    rules: options.Rules = None,
    maps: options.Maps = None,
    size: options.Size = None,
    minutes: Annotated[float, Option(metavar="M", help="The length of each match.")] = 5,
    seed: Annotated[int, Option(metavar="S", help="Of the first weights, and of the matches' seeds.")] = 0,
    changes: options.Changes = None,
    opponents: Annotated[
        list[str] | None,
        Option("--opponent", metavar="TEAM", help="A team for trial matches. [default: stock and rush]"),
    ] = None,
    trial_steps: Annotated[float, Option(metavar="N", help="Steps between trials.")] = 2_000_000,
    rewards: Annotated[
        list[str] | None, Option("--reward", metavar="COUNT=WEIGHT", help="Change a weight, as in frag=0.3.")
    ] = None,
    hold: Annotated[int, Option(metavar="N", help="Ticks for which each action is repeated.")] = 4,
    rays: Annotated[int, Option(metavar="N", help="Rays that see walls.")] = 0,
    steering: Annotated[
        bool, Option("--steering", help="Add the actions that steer, turn and fire.")
    ] = False,
    width: Annotated[int, Option(metavar="N", help="Units in each of the two hidden layers.")] = 128,
    matches: Annotated[int, Option(metavar="N", help="Matches played at once.")] = 36,
    jobs: options.Jobs = None,
    force: Annotated[bool, Option("--force", help="Start again, replacing what the folder holds.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Train a team by self-play, with reinforcement learning."""
    import msgspec

    from fireteam import rl

    settings = match_settings(
        {"mode": mode, "rules": rules, "size": size, "minutes": minutes, "seed": seed}, changes
    )
    settings |= {"steps": steps, "trial_steps": trial_steps, "rewards": pairs("--reward", rewards)}
    with (
        interruptible("The same command goes on from the last checkpoint."),
        output_to_stderr(),
        progress_bar() as show,
    ):
        points = rl.train(
            out,
            maps=maps or (),
            opponents=opponents or None,
            hold=hold,
            rays=rays,
            steering=steering,
            width=width,
            matches=matches,
            jobs=jobs,
            force=force,
            on_progress=show,
            on_point=_tell_of_trial,
            **settings,
        )
    team, picture = out / "team.py", out / "curves.png"
    if as_json:
        print(json.dumps({"team": str(team), "picture": str(picture), "points": msgspec.to_builtins(points)}))
    else:
        print(f"Trained for {points[-1].steps:,} steps, in {points[-1].seconds / 60:.1f} minutes.")
        print(f"The team is {team}, and its learning curves are in {picture}.")


def _tell_of_trial(point: "TrainingPoint") -> None:
    if leads := ", ".join(f"{lead:+.1f} against {name}" for name, lead in point.leads.items()):
        tell(f"Mean lead after {point.steps:,} steps: {leads}")
