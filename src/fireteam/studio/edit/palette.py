"""Choose and gather the senses and actions that a plan is written for."""

import contextlib
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from msgspec import Struct

from fireteam.common.errors import InputError
from fireteam.common.findings import Problems
from fireteam.posh.registry import Registry
from fireteam.posh.syntax.parser import parse_leniently
from fireteam.posh.values import fold
from fireteam.studio.edit.primitive_entries import Entry, describe
from fireteam.studio.edit.primitives_process import describe_files
from fireteam.studio.edit.review import names_used
from fireteam.studio.folder import Folder

LIBRARY, UNKNOWN = "library", "unknown"  # any other game is the name of a .py file
MAX_TEAM_FILES = 50  # looked at beside a plan


class Palette(Struct):
    game: str
    entries: list[Entry]
    complete: bool  # whether a name that it lacks is an error
    problem: str = ""


def palette_for(folder: Folder, file: str, text: str, game: str, cleanup: ExitStack) -> Palette:
    """`file` is "" for a plan that has none. With no `game`, it is guessed from the names in the plan."""
    own: list[Entry] = []
    files: list[str] = []
    problem = ""
    try:
        files = [game] if game not in ("", LIBRARY, UNKNOWN) else []
        if file and game in ("", LIBRARY):
            files = [folder.name(path) for path in _files_for(folder, folder.path(file))]
        own = describe_files([folder.file(name) for name in files], cleanup) if files else []
    except InputError as error:
        problem = folder.for_page(str(error))
    game = game or (LIBRARY if problem else _guess(text, own, files))
    entries = [*(_library() if game == LIBRARY else []), *describe(Registry(), "built in"), *own]
    latest = {(each.kind, fold(each.name)): each for each in entries}
    return Palette(game, list(latest.values()), game != UNKNOWN and not problem, problem)


@cache
def _library() -> list[Entry]:
    from fireteam.bots.plans.library import shooter_registry

    return describe(shooter_registry(), LIBRARY)


def _files_for(folder: Folder, plan: Path) -> list[Path]:
    """Those that a match would load: beside the plan, and for a team file there that names it."""
    from fireteam.loading.primitives import files_beside
    from fireteam.loading.team_file import beside, read_variants

    files = files_beside(plan)
    for path in sorted(plan.parent.glob("*.toml"))[:MAX_TEAM_FILES]:
        with contextlib.suppress(InputError):  # most likely a map or a tournament
            for _, team in read_variants(folder.file(folder.name(path))):
                plans = [beside(path, name) for name in team.plans]
                if plan in plans:
                    found = [file for each in plans if each.suffix for file in files_beside(each)]
                    named = [beside(path, name) for name in team.primitives]
                    return list(dict.fromkeys(found + named))
    return files


def _guess(text: str, own: list[Entry], files: list[str]) -> str:
    plan = parse_leniently(text, "", Problems())

    def names(entries: list[Entry]) -> set[tuple[str, str]]:
        return {(each.kind, fold(each.name)) for each in entries}

    used = names(names_used(plan) if plan else []) - names(describe(Registry(), ""))
    others = used - names(own)
    shooter = others & names(_library())
    if len(files) == 1 and used and 2 * len(others) < len(used) and not shooter:
        return files[0]
    return UNKNOWN if len(others) > 1 and 2 * len(others - shooter) > len(used) else LIBRARY
