"""`fireteam compare`."""

import json
import os
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fireteam.cli.shared import TEAM_HELP, output_to_stderr, pairs
from fireteam.common.errors import InputError

if TYPE_CHECKING:
    from fireteam.lab.comparison import Comparison

_OWNERS = {"a": 0, "red": 0, "b": 1, "blue": 1}


def compare(
    a: Annotated[str, typer.Argument(help=TEAM_HELP)],
    b: Annotated[str, typer.Argument(help="Its opponent.")],
    world: Annotated[str, typer.Option(help="arena, openarena or gamebots://HOST[:PORT].")] = "arena",
    mode: Annotated[str, typer.Option(help="ctf, dom, ddom, tdm or dm.")] = "ctf",
    map: Annotated[str | None, typer.Option(metavar="NAME|FILE", help="See `fireteam maps`.")] = None,
    size: Annotated[str | None, typer.Option(metavar="N|A:B", help="Bots on a side. [default: 5]")] = None,
    skill: Annotated[str, typer.Option(metavar="K", help="From 0 to 7, for both teams.")] = "5",
    minutes: Annotated[float, typer.Option(metavar="M", help="Of game time, for each match.")] = 20,
    score_limit: Annotated[int, typer.Option(metavar="N", help="0 for none.")] = 0,
    seed: Annotated[int, typer.Option(metavar="S", help="The first seed.")] = 0,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Any match setting.")
    ] = None,
    variables: Annotated[
        list[str] | None,
        typer.Option("--var", metavar="a|b.NAME=VALUE", help="A variable of A's or B's plans or commander."),
    ] = None,
    max_matches: Annotated[int, typer.Option(metavar="N", help="Give up after so many.")] = 200,
    error_rate: Annotated[
        float, typer.Option(metavar="P", help="The greatest chance of calling equal teams unequal.")
    ] = 0.05,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Processes. [default: one a core]")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play two teams until it is clear which is better."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from fireteam.game.settings import Settings
    from fireteam.lab import comparison

    settings: dict[str, Any] = {"world": world, "mode": mode, "map": map, "size": size, "skill": skill}
    settings |= {"minutes": minutes, "score_limit": score_limit, "seed": seed}
    settings = {key: value for key, value in settings.items() if value is not None}
    settings |= {key.lower().replace("-", "_"): value for key, value in pairs("--set", changes).items()}
    Settings().changed(settings)  # so that `--set jobs=2` is an unknown setting, not a second keyword
    own, other = _split(pairs("--var", variables))
    with output_to_stderr():
        found = comparison.compare(
            a,
            b,
            max_matches=max_matches,
            error_rate=error_rate,
            jobs=jobs,
            variables=own,
            opponent_variables=other,
            on_progress=_show if sys.stderr.isatty() else None,
            **settings,
        )
    print(json.dumps(found.as_dict()) if as_json else found)
    for warning in found.series.warnings[:1]:
        print(f"Warning: {warning}", file=sys.stderr)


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
