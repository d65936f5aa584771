"""`fireteam play`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from fireteam.cli.match import check_outputs, watch_match
from fireteam.cli.shared import options
from fireteam.common.errors import choose
from fireteam.game.sides import SIDES


def play(
    side: Annotated[str, Option(metavar="red|blue", help="Where you take the place of one bot.")] = "red",
    mode: options.Mode = "ctf",
    rules: options.Rules = None,
    map: options.Map = None,
    red: options.Red = None,
    blue: options.Blue = None,
    also: options.Also = None,
    size: Annotated[
        str | None, Option(metavar="N|RED:BLUE", help="Players on a side, counting you. [default: 5]")
    ] = None,
    skill: options.Skill = None,
    minutes: options.Minutes = None,
    score_limit: options.ScoreLimit = None,
    seed: Annotated[int, Option(metavar="S", help="The seed of the bots and the arena.")] = 0,
    world: Annotated[str, Option(help="Only the arena can be played in the browser.")] = "arena",
    changes: options.Changes = None,
    variables: options.SideVariables = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Where to record it. [default: in recordings/]")
    ] = None,
    decisions: Annotated[
        bool, Option("--decisions", help="As for `match`, but they are recorded in any case.")
    ] = False,
    trace: options.Trace = None,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Play a match yourself, in the browser."""
    given: dict[str, object] = {"world": world, "mode": mode, "map": map, "size": size, "skill": skill}
    given |= {"minutes": minutes, "score_limit": score_limit, "seed": seed, "rules": rules}
    settings, side = options.match_settings(given, changes), choose("side", side, SIDES)
    check_outputs([trace, record], force)
    watch_match(red, blue, also, settings, variables, record, trace, as_json, person=side)
