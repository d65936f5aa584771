"""`fireteam senses`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from fireteam.cli.shared import options
from fireteam.cli.shared.options import TEAM_HELP, match_settings
from fireteam.cli.shared.output import output_to_stderr, progress_bar

app = Typer(help="Learn a new sense from other senses.", no_args_is_help=True)

_Senses = list[str] | None


@app.command()
def learn(
    out: Annotated[Path, Argument(help="The model to write, as NAME.json. Its picture goes to NAME.png.")],
    inputs: Annotated[
        list[str], Option("--input", metavar="SENSE", help="As in health or 'players_near(enemy, 4)'.")
    ],
    outcome: Annotated[
        str, Option(metavar="EVENT|SENSE", help="An event such as frag or death, or a sense that comes true.")
    ],
    seconds: Annotated[float, Option("--within", metavar="SECONDS", help="How soon the outcome must come.")],
    when: Annotated[_Senses, Option(metavar="SENSE", help="Take samples only while this holds.")] = None,
    primitives: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A file with senses of your own.")
    ] = None,
    team: Annotated[
        str | None, Option("--team", metavar="TEAM", help=f"{TEAM_HELP} Its bots are sampled.")
    ] = None,
    opponents: Annotated[
        list[str] | None, Option("--opponent", metavar="TEAM", help="One of its opponents.")
    ] = None,
    world: options.World = "arena",
    mode: options.Mode = "ctf",
    maps: options.Maps = None,
    matches: Annotated[int, Option(metavar="N", help="How many to play.")] = 40,
    minutes: Annotated[float, Option(metavar="M", help="The length of each.")] = 5,
    seed: Annotated[int, Option(metavar="S", help="The first match's seed.")] = 1000,
    changes: options.Changes = None,
    jobs: options.Jobs = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Play matches, and train a network to give the odds of an outcome."""
    import msgspec

    from fireteam.training.senses.learn import learn_sense

    settings = match_settings({"world": world, "mode": mode, "minutes": minutes, "seed": seed}, changes)
    with output_to_stderr(), progress_bar() as show:
        fit = learn_sense(
            out,
            inputs=inputs,
            outcome=outcome,
            seconds=seconds,
            when=when or (),
            primitives=primitives or (),
            team=team,
            opponents=opponents or (),
            maps=maps or (),
            matches=matches,
            jobs=jobs,
            force=force,
            on_progress=show,
            **settings,
        )
    picture = out.with_suffix(".png")
    if as_json:
        print(json.dumps({"file": str(out), "picture": str(picture), **msgspec.to_builtins(fit)}))
        return
    print(
        f"{fit.matches:,} matches gave {fit.samples:,} samples. On the {fit.held_out:,} that were held out:"
    )
    print(f"the outcome happened in {fit.rate:.0%}, and the mean squared error is {fit.error:.3f}", end=", ")
    print(f"against {fit.constant_error:.3f} for a constant guess.\n")
    for label, shares in zip(("Odds given", "Happened"), zip(*fit.calibration, strict=True), strict=True):
        print(f"{label:<10}", *(f"{share:>4.0%}" for share in shares))
    print(f"\nWrote {out} and {picture}.")
