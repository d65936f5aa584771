"""The checks that everything which plays many matches shares."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from fireteam.common.errors import InputError
from fireteam.game.modes.lookup import is_mode_file
from fireteam.game.settings import Settings
from fireteam.isolation.workers import count_workers
from fireteam.worlds.catalogue import capabilities_of

_FOR_ONE_MATCH = ("demo", "log_wire", "port", "further_skills")


def check_settings(settings: Mapping[str, Any], folder: Path = Path()) -> Settings:
    """A mode's file is relative to `folder`."""
    if isinstance(mode := settings.get("mode"), str) and is_mode_file(mode):
        settings = {**settings, "mode": folder / mode.replace("\\", "/")}
    base = Settings().changed(settings)
    for name in _FOR_ONE_MATCH:
        if getattr(base, name):
            raise InputError(f"`{name}` is for a single match", cure="Leave it out")
    return base


def refuse_repeats(**lists: Collection[object]) -> None:
    """A match played twice would pass for two samples."""
    for kind, values in lists.items():
        if len(set(values)) < len(values):
            raise InputError(f"a {kind} is given twice")


def workers_for(world: str, jobs: int | None) -> int:
    """A remote server plays one match at a time."""
    return 1 if capabilities_of(world).remote else count_workers(jobs)
