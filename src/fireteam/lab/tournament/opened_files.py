"""Notice which of the user's files a team opens, since its results depend on them."""

import contextlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from fireteam.isolation.process_state import is_installed
from fireteam.lab.tournament.job import Touched
from fireteam.lab.tournament.shared_status import SharedStatus
from fireteam.lab.tournament.team_files import digest, relative


class OpenedFiles:
    """It watches for the rest of the process's life, during the turns that the board shows."""

    def __init__(self, folder: Path, board: SharedStatus, tell: Callable[[Touched], None]) -> None:
        self._folder, self._board, self._tell = folder, board, tell
        self._usual_search = sys.path.copy()
        self.begin(())
        sys.addaudithook(self._audit)

    def begin(self, files: Iterable[str]) -> None:
        """Watch the tournament's folder, and those of these files."""
        folders = {self._folder, *((self._folder / name).resolve().parent for name in files)}
        self._roots = [os.path.join(each, "") for each in folders]
        self._seen: set[tuple[str, bool]] = set()

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._notice(arguments[0], written=bool(arguments[2] & (os.O_WRONLY | os.O_RDWR)))
        elif event == "os.rename":  # as when a file is saved atomically
            self._notice(arguments[1], written=True)

    def _notice(self, file: Any, written: bool) -> None:
        if not self._board.side or isinstance(file, int):
            return
        path = os.path.abspath(os.fsdecode(file))
        if "__pycache__" in path:
            if written or not path.endswith(".pyc"):
                return
            with contextlib.suppress(ValueError):
                path = importlib.util.source_from_cache(path)
        added = [each for each in sys.path if each not in self._usual_search]
        roots = (*self._roots, *(os.path.join(os.path.abspath(each), "") for each in added))
        is_users = path.startswith(roots) and not is_installed(path)
        if is_users and (path, written) not in self._seen and path.isprintable():
            self._seen.add((path, written))
            self._tell(Touched(relative(Path(path), self._folder), None if written else digest(Path(path))))
