"""Load a team with no match, under a match's limits."""

import contextlib

from fireteam.bots.squad import Lineup
from fireteam.game.settings import Settings
from fireteam.isolation.namespace import Namespace
from fireteam.isolation.process_state import ProcessState
from fireteam.isolation.stopwatch import Board, Stopwatch
from fireteam.isolation.watchdog import watching
from fireteam.loading.lineup import Entrant, load_team
from fireteam.loading.team_file import Variables


def trial_load(
    entrant: Entrant, variables: Variables, settings: Settings, board: Board | None = None
) -> Lineup | None:
    """Any blame is red's."""
    stopwatch = Stopwatch(settings.timeout_seconds, board)
    with contextlib.closing(Namespace()) as namespace, watching(stopwatch), ProcessState():
        return stopwatch.run("red", load_team, entrant, variables, namespace, settings.mode, loading=True)
