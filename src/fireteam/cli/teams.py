"""`fireteam teams`."""

import json

from fireteam.cli.shared.options import AsJson
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.teams.catalogue import SHIPPED


def teams(as_json: AsJson = False) -> None:
    """List the built-in teams."""
    if as_json:
        rows = [{"name": name, "modes": entry.modes, "about": entry.about} for name, entry in SHIPPED.items()]
        print(json.dumps({"teams": rows}))
        return
    for name, entry in SHIPPED.items():
        modes = "every mode" if len(entry.modes) == len(GAME_MODES) else ", ".join(entry.modes)
        print(f"{name:<14}{modes:<30}{entry.about}")
