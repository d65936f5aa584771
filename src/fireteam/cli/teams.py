"""`fireteam teams`."""

import json

from fireteam.cli.options import AsJson
from fireteam.teams.catalogue import SHIPPED


def teams(as_json: AsJson = False) -> None:
    """List the built-in teams."""
    if as_json:
        rows = [{"name": name, "modes": entry.modes, "about": entry.about} for name, entry in SHIPPED.items()]
        print(json.dumps({"teams": rows}))
        return
    for name, entry in SHIPPED.items():
        print(f"{name:<14}{', '.join(entry.modes):<25}{entry.about}")
