"""`fireteam teams`."""

import json
from typing import Annotated

import typer

from fireteam.teams.catalogue import SHIPPED


def teams(as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False) -> None:
    """List the shipped teams."""
    if as_json:
        rows = [{"name": name, "modes": entry.modes, "about": entry.about} for name, entry in SHIPPED.items()]
        print(json.dumps({"teams": rows}))
        return
    for name, entry in SHIPPED.items():
        print(f"{name:<14}{', '.join(entry.modes):<25}{entry.about}")
