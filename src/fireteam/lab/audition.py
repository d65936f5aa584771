"""Load a team with no match, under a match's limits."""

import contextlib
from collections.abc import Mapping

from fireteam.bots.team import Team
from fireteam.game.settings import Settings
from fireteam.lab.lineup import Entrant, load_team
from fireteam.lab.namespace import Namespace
from fireteam.lab.quarters import Quarters
from fireteam.lab.stopwatch import Board, Stopwatch
from fireteam.lab.watchdog import watching


def audition(
    entrant: Entrant, variables: Mapping[str, object], settings: Settings, board: Board | None = None
) -> Team | None:
    """Any blame is red's."""
    stopwatch = Stopwatch(settings.timeout_seconds, board)
    with contextlib.closing(Namespace()) as namespace, watching(stopwatch), Quarters():
        return stopwatch.run("red", load_team, entrant, variables, namespace, settings.mode, loading=True)
