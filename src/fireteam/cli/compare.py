"""`fireteam compare`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from fireteam.cli.shared import options
from fireteam.cli.shared.guard import prepare_for
from fireteam.cli.shared.options import TEAM_HELP, match_settings, pairs
from fireteam.cli.shared.output import output_to_stderr, warn
from fireteam.common.errors import InputError

if TYPE_CHECKING:
    from fireteam.lab.comparison import Comparison

_OWNERS = {"a": 0, "red": 0, "b": 1, "blue": 1}


def compare(
    a: Annotated[str, Argument(help=TEAM_HELP)],
    b: Annotated[str, Argument(help="Its opponent.")],
    world: options.World = "arena",
    mode: options.Mode = "ctf",
    rules: options.Rules = None,
    maps: options.Maps = None,
    size: Annotated[str | None, Option(metavar="N|A:B", help="Bots on a side. [default: 5]")] = None,
    skill: Annotated[
        str | None, Option(metavar="K", help="From 0 to 7, for both teams. [default: 5]")
    ] = None,
    minutes: options.Minutes = None,
    score_limit: options.ScoreLimit = None,
    seed: Annotated[int, Option(metavar="S", help="The first seed.")] = 0,
    changes: options.Changes = None,
    variables: Annotated[
        list[str] | None,
        Option("--var", metavar="a|b.NAME=VALUE", help="A variable of A's or B's plans or commander."),
    ] = None,
    max_matches: Annotated[int, Option(metavar="N", help="Give up after this many matches.")] = 200,
    error_rate: Annotated[
        float, Option(metavar="P", help="The greatest chance of calling equal teams unequal.")
    ] = 0.05,
    account: options.Account = False,
    jobs: options.Jobs = None,
    as_json: options.AsJson = False,
) -> None:
    """Play two teams until it is clear which is better."""
    from fireteam.lab import comparison

    given: dict[str, object] = {"world": world, "mode": mode, "size": size, "skill": skill}
    given |= {"minutes": minutes, "score_limit": score_limit, "seed": seed, "rules": rules}
    settings = match_settings(given, changes)
    own, other = _split(pairs("--var", variables))
    prepare_for([a, b], settings)
    with output_to_stderr():
        found = comparison.compare(
            a,
            b,
            maps=maps or None,
            max_matches=max_matches,
            error_rate=error_rate,
            jobs=jobs,
            account=account,
            variables=own,
            opponent_variables=other,
            on_result=_show if sys.stderr.isatty() else None,
            **settings,
        )
    table = found.series.account if account else None
    if as_json:
        print(json.dumps(found.as_dict() | ({"account": table.as_dict()} if table else {})))
    else:
        print(f"{found}\n\n{table}" if table else found)
    warn(found.series.warnings[:1])


def _split(variables: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    split: tuple[dict[str, str], dict[str, str]] = ({}, {})
    for key, value in variables.items():
        owner, _, name = key.partition(".")
        if not name or owner.lower() not in _OWNERS:
            bare = name or key
            raise InputError(f"the variable {key!r} names neither team", cure=f"Write a.{bare} or b.{bare}")
        split[_OWNERS[owner.lower()]][name] = value
    return split


def _show(state: "Comparison") -> None:
    series = state.series
    tally = f"{series.wins} won, {series.draws} drawn, {series.losses} lost"
    print(f"{tally}: {state.share:.0%} of the points", file=sys.stderr)
