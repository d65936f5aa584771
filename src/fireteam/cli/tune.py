"""`fireteam tune`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from fireteam.cli.shared import options
from fireteam.cli.shared.options import TEAM_HELP, match_settings, pairs
from fireteam.cli.shared.output import interruptible, output_to_stderr, tell_seldom, warn
from fireteam.common.errors import InputError


def tune(
    team: Annotated[str, Argument(help=TEAM_HELP)],
    opponents: Annotated[list[str], Argument(help="One or more opponents.")],
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="NAME[=RANGE]",
            help="A variable to tune, with LOW..HIGH, LOW..HIGH:STEP or A,B,C. "
            "Alone, it is true or false, or from half to twice its default.",
        ),
    ] = None,
    trials: Annotated[int, Option(metavar="N", help="Sets of values to try.")] = 32,
    seeds: Annotated[int, Option(metavar="N", help="Seeds for each trial, each from both sides.")] = 3,
    test_seeds: Annotated[int, Option(metavar="N", help="Seeds for the final test.")] = 20,
    goal: Annotated[str, Option(help="lead (in score), or points (win 1, draw 0.5).")] = "lead",
    out: Annotated[
        Path | None, Option(metavar="DIR", help="A folder for the matches. Run again to resume.")
    ] = None,
    world: options.World = "arena",
    mode: options.Mode = "ctf",
    rules: options.Rules = None,
    maps: options.Maps = None,
    size: options.Size = None,
    skill: Annotated[str | None, Option(metavar="K", help="From 0 to 7, for all teams. [default: 5]")] = None,
    minutes: options.Minutes = None,
    score_limit: options.ScoreLimit = None,
    seed: Annotated[int, Option(metavar="S", help="The first test seed. It seeds the search too.")] = 0,
    changes: options.Changes = None,
    variables: Annotated[
        list[str] | None, Option("--var", metavar="NAME=VALUE", help="Replace one of TEAM's defaults.")
    ] = None,
    jobs: options.Jobs = None,
    force: Annotated[bool, Option("--force", help="Use a folder that holds something else.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Search for good values of a team's variables, and test them on other seeds."""
    from fireteam.lab.tuning import tune as tuning

    given: dict[str, object] = {"world": world, "mode": mode, "size": size, "skill": skill}
    given |= {"minutes": minutes, "score_limit": score_limit, "seed": seed, "rules": rules}
    settings = match_settings(given, changes)
    advice = "The same command goes on from here." if out else "With --out DIR, a search can go on later."
    tell = tell_seldom()
    with interruptible(advice), output_to_stderr():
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
            on_progress=lambda stage, done, total: tell(f"{done:,} of at most {total:,} matches ({stage})"),
            **settings,
        )
    print(json.dumps(found.as_dict()) if as_json else found)
    warn(found.warnings[:3])


def _ranges(texts: list[str]) -> dict[str, str | None]:
    ranges: dict[str, str | None] = {}
    for name, equals, given in (text.partition("=") for text in texts):
        if name.strip() in ranges:
            raise InputError(f"the variable {name} is varied twice", cure="Keep one range")
        ranges[name.strip()] = given if equals else None
    return ranges
