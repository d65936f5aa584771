"""`fireteam tune`."""

import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from fireteam.cli.shared import TEAM_HELP, output_to_stderr, pairs
from fireteam.common.errors import InputError

_LOG_EVERY = 10.0  # real seconds between lines of progress


def tune(
    team: Annotated[str, typer.Argument(help=TEAM_HELP)],
    opponents: Annotated[list[str], typer.Argument(help="One or more.")],
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME[=RANGE]",
            help="A variable to tune, with LOW..HIGH, LOW..HIGH:STEP or A,B,C. "
            "Alone, it is true or false, or from half to twice its default.",
        ),
    ] = None,
    trials: Annotated[int, typer.Option(metavar="N", help="Sets of values to try.")] = 32,
    seeds: Annotated[int, typer.Option(metavar="N", help="For each trial, played from both sides.")] = 3,
    test_seeds: Annotated[int, typer.Option(metavar="N", help="For the best against the defaults.")] = 20,
    goal: Annotated[
        str, typer.Option(help="lead, in the score; or points, 1 a win and half a draw.")
    ] = "lead",
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keeps the matches. The same command goes on from them."),
    ] = None,
    world: Annotated[str, typer.Option(help="arena, openarena or gamebots://HOST[:PORT].")] = "arena",
    mode: Annotated[str, typer.Option(help="ctf, dom, ddom, tdm or dm.")] = "ctf",
    maps: Annotated[
        list[str] | None, typer.Option("--map", metavar="NAME|FILE", help="One or more; see `fireteam maps`.")
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="N", help="Bots on a side. [default: 5]")] = None,
    skill: Annotated[str, typer.Option(metavar="K", help="From 0 to 7, for all teams.")] = "5",
    minutes: Annotated[float, typer.Option(metavar="M", help="Of game time, for each match.")] = 20,
    score_limit: Annotated[int, typer.Option(metavar="N", help="0 for none.")] = 0,
    seed: Annotated[int, typer.Option(metavar="S", help="The first test seed. It seeds the search too.")] = 0,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Any match setting.")
    ] = None,
    variables: Annotated[
        list[str] | None, typer.Option("--var", metavar="NAME=VALUE", help="Replace one of TEAM's defaults.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Processes. [default: one a core]")] = None,
    force: Annotated[bool, typer.Option("--force", help="Take over a folder of something else.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Search for good values of a team's variables, and test them on other seeds."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from fireteam.game.settings import Settings
    from fireteam.lab.tuning import tune as tuning

    settings: dict[str, Any] = {"world": world, "mode": mode, "size": size, "skill": skill}
    settings |= {"minutes": minutes, "score_limit": score_limit, "seed": seed}
    settings = {key: value for key, value in settings.items() if value is not None}
    settings |= {key.lower().replace("-", "_"): value for key, value in pairs("--set", changes).items()}
    Settings().changed(settings)  # so that `--set jobs=2` is an unknown setting, not a second keyword
    try:
        with output_to_stderr():
            found = tuning.tune(
                team,
                opponents,
                _ranges(vary or []),
                maps=maps,
                trials=trials,
                seeds=seeds,
                test_seeds=test_seeds,
                goal=goal,
                variables={**pairs("--var", variables)},
                out=out,
                force=force,
                jobs=jobs,
                on_progress=_logger(),
                **settings,
            )
    except KeyboardInterrupt:
        kept = "The same command goes on from here." if out else "With --out DIR, a search can go on later."
        print(f"Stopped. {kept}", file=sys.stderr)
        sys.exit(130)
    print(json.dumps(found.as_dict()) if as_json else found)
    for warning in found.warnings[:3]:
        print(f"Warning: {warning}", file=sys.stderr)


def _ranges(texts: list[str]) -> dict[str, str | None]:
    ranges: dict[str, str | None] = {}
    for name, equals, given in (text.partition("=") for text in texts):
        if name.strip() in ranges:
            raise InputError(f"the variable {name} is varied twice", cure="Keep one range")
        ranges[name.strip()] = given if equals else None
    return ranges


def _logger() -> Callable[[str, int, int], None]:
    logged = time.monotonic()

    def log(stage: str, done: int, total: int) -> None:
        nonlocal logged
        if time.monotonic() - logged > _LOG_EVERY:
            logged = time.monotonic()
            print(f"{done:,} of at most {total:,} matches ({stage})", file=sys.stderr)

    return log
