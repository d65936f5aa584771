"""Give each team the isolation that the settings ask for."""

import contextlib
import inspect
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from fireteam.common.errors import InputError
from fireteam.game.settings import Settings
from fireteam.isolation.opened_files import FileWatch
from fireteam.isolation.stopwatch import Stopwatch
from fireteam.isolation.watchdog import watching
from fireteam.loading.lineup import Entrant, refuse_variables
from fireteam.loading.team_file import Variables
from fireteam.match.sides.local import LocalSide
from fireteam.match.sides.side import Side


class Access(NamedTuple):
    """What a tournament adds for teams in their own processes."""

    readable: Mapping[str, Sequence[Path]] = {}  # in a sandbox, by side; it knows of more rivals than a match
    file_watch: FileWatch | None = None


def open_sides(
    entrants: Mapping[str, Entrant],
    variables: Mapping[str, Variables],
    settings: Settings,
    stopwatch: Stopwatch,
    cleanup: contextlib.ExitStack,
    access: Access | None = None,
    *,
    any_thread: bool = False,
) -> dict[str, Side]:
    """The loaded teams, without a real game's own bots. `cleanup` closes them."""
    _check(settings)
    sides: dict[str, Side] = {}
    for side, entrant in entrants.items():  # all are started first, so that their processes start together
        if entrant.is_users and settings.isolation != "none":
            sides[side] = _remote(side, entrants, settings, stopwatch, access or Access())
        elif entrant.source:
            sides[side] = LocalSide(side, entrant, settings.mode, stopwatch, any_thread=any_thread)
        else:
            refuse_variables(entrant, variables[side])
        if side in sides:
            cleanup.callback(sides[side].close)
    for side, each in sides.items():
        each.load(variables[side])
    return sides


@contextlib.contextmanager
def loaded_alone(
    entrant: Entrant, variables: Variables, settings: Settings, access: Access | None = None
) -> Iterator[Side | None]:
    """A team with no match, under a match's limits. Any blame is red's."""
    stopwatch = Stopwatch(settings.timeout_seconds)
    with contextlib.ExitStack() as cleanup, watching(stopwatch):
        sides = open_sides({"red": entrant}, {"red": variables}, settings, stopwatch, cleanup, access)
        yield sides.get("red")


def _check(settings: Settings) -> None:
    if settings.memory_mb and settings.isolation == "none":
        cure = 'Set isolation to "process" or "sandbox"'
        raise InputError("memory_mb is for a team in a process of its own", cure=cure)
    if settings.memory_mb and sys.platform == "win32":
        raise InputError("memory_mb does not work on Windows", cure="Leave it out")
    if settings.isolation == "sandbox":
        from fireteam.isolation.children import sandbox

        sandbox.require()


def _remote(
    side: str, entrants: Mapping[str, Entrant], settings: Settings, stopwatch: Stopwatch, access: Access
) -> Side:
    from fireteam.loading.contents import own_files  # only now, since most matches have no use for them
    from fireteam.match.sides.remote import RemoteSide

    readable = access.readable.get(side)
    if settings.isolation == "sandbox" and readable is None:
        rivals = {_file_of(each).resolve() for each in entrants.values() if each.is_users}
        readable = own_files(_file_of(entrants[side]), rivals, Path.cwd())
    return RemoteSide(side, entrants[side], settings, stopwatch, readable, access.file_watch)


def _file_of(entrant: Entrant) -> Path:
    if isinstance(entrant.source, type):
        with contextlib.suppress(TypeError, OSError):
            return Path(inspect.getfile(entrant.source))
    if not isinstance(entrant.source, Path):
        raise InputError(
            f"{entrant.name} is in no file, so it cannot play in a sandbox", cure="Save it in one"
        )
    return entrant.source
