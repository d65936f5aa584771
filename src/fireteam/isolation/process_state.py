"""Keep one team's `os.chdir` and `sys.path` from the other team, and from whoever runs the match."""

import atexit
import contextlib
import gc
import io
import os
import sys
import threading
from pathlib import Path
from types import ModuleType

_INSTALLED = (os.path.join(Path(__file__).resolve().parents[1], ""), os.path.dirname(os.__file__))


def is_installed(path: str) -> bool:
    return path.startswith(_INSTALLED) or "site-packages" in path or "dist-packages" in path


class ProcessState:
    """Enter it for each of a team's turns, and the team finds these things as it left them.

    They are the whole process's, so only the main thread's match moves them, unless `any_thread`.
    """

    def __init__(self, *, any_thread: bool = False, needed: bool = True) -> None:
        self._active = needed and (any_thread or threading.current_thread() is threading.main_thread())
        self._folder = ""  # if the team has changed it
        self._search: list[str] = []  # likewise
        self._modules: dict[str, ModuleType] = {}  # that came in by the team's own `sys.path`
        self._judged = set(sys.modules) if self._active else set()

    @property
    def changed(self) -> bool:
        """Whether the team has a folder or a search path of its own."""
        return bool(self._folder or self._search)

    def __enter__(self) -> None:
        if not self._active:
            return
        self._usual_folder, self._usual_search = _current_folder(), sys.path.copy()
        if self._folder:
            _move_to(self._folder)
        if self._search:
            sys.path[:] = self._search
            sys.modules.update(self._modules)

    def __exit__(self, *_: object) -> None:
        if not self._active:
            return
        if sys.path != self._usual_search:
            self._put_away_imports()
        folder = _current_folder()
        self._folder = "" if folder == self._usual_folder else folder
        if folder != self._usual_folder:
            _move_to(self._usual_folder)

    def _put_away_imports(self) -> None:
        added = [each for each in sys.path if each not in self._usual_search]
        own = [each for each in added if not is_installed(str(each))]
        if new := sys.modules.keys() - self._judged:
            self._judged |= new
            self._modules |= _found_in(own, new)
        for name in self._modules:
            sys.modules.pop(name, None)
        for each in own:
            sys.path_importer_cache.pop(each, None)  # "lib" is another folder to another team
        self._judged -= self._modules.keys()
        self._search = sys.path.copy()
        sys.path[:] = self._usual_search + [each for each in added if each not in own]


def _found_in(folders: list[str], names: set[str]) -> dict[str, ModuleType]:
    """But for packages with compiled parts, which cannot be loaded twice."""
    roots = tuple(os.path.join(os.path.realpath(each), "") for each in folders)
    places = {name: _place_of(sys.modules[name]) for name in names}
    found = {name: at for name, at in places.items() if at.startswith(roots) and not is_installed(at)}
    compiled = {name.partition(".")[0] for name, at in found.items() if at.endswith((".so", ".pyd"))}
    return {name: sys.modules[name] for name in found if name.partition(".")[0] not in compiled}


def _place_of(module: object) -> str:
    spec = getattr(module, "__dict__", {}).get("__spec__")
    place = spec and (
        spec.origin if spec.has_location else next(iter(spec.submodule_search_locations or ()), "")
    )
    return os.path.realpath(place) if place else ""


def _current_folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # it has been removed
        return ""


def _move_to(folder: str) -> None:
    with contextlib.suppress(OSError):
        os.chdir(folder)


def open_plain_output() -> None:
    """In a team's own process: whatever it prints arrives at once, and no letter is refused."""
    sys.stdout, sys.stderr = (
        open(number, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        for number in (1, 2)
    )


def wind_up() -> None:
    """Do for a team what Python would on leaving, in a process that is about to be ended."""
    atexit._run_exitfuncs()
    for each in gc.get_objects():
        if issubclass(type(each), io.IOBase):
            with contextlib.suppress(Exception):
                each.flush()
