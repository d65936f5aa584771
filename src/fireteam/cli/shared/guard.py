"""Before a command plays users' teams: get ready for the isolation that they are to have."""

import os
import signal
import sys
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path

_MAY_FORK = False


def allow_forking() -> None:
    """This process is `fireteam` and nothing else, so it may be split in two."""
    global _MAY_FORK
    _MAY_FORK = True


def prepare_for(teams: Iterable[str | None], settings: Mapping[str, object]) -> None:
    """With no isolation, the command goes on in a fork, so that a team that crashes it can be named."""
    if not any(team and Path(team).suffix for team in teams):
        return
    isolation = str(settings.get("isolation", "none")).strip().lower()
    if isolation == "process":
        from fireteam.match.sides.launch import warm_up

        warm_up()
    is_alone = _MAY_FORK and threading.active_count() == 1 and sys.stdout is sys.__stdout__
    if isolation == "none" and is_alone and sys.platform != "win32":
        from fireteam.isolation.guard import fork_and_watch

        if watched := fork_and_watch():
            if watched.blame:
                raise watched.blame
            if (status := watched.ending.status) < 0:
                signal.raise_signal(-status)
            os._exit(status if status >= 0 else 128 - status)
