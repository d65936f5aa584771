"""`fireteam htn learn`."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from fireteam.cli.options import AsJson


def learn(
    recordings: Annotated[
        list[Path], typer.Argument(help="Recordings of Domination, or folders of .ftrec files.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE.shop", help="The domain to write.")] = Path(
        "learned.shop"
    ),
    team: Annotated[
        str | None, typer.Option(metavar="NAME|red|blue", help="The team to watch. [default: each winner]")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Learn a domain from where a team's players went in recorded matches."""
    from fireteam.training.strategy.learn import learn_strategy

    found = learn_strategy(recordings, out, team=team, force=force)
    if as_json:
        print(json.dumps(found.as_dict() | {"out": str(out)}))
    else:
        print(f"{found}\n\nfireteam match --mode dom --red {shlex.quote(str(out))}")
