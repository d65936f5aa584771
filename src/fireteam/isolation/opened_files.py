"""Notice which of the user's files a team opens, since its results depend on them."""

import contextlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from fireteam.isolation.process_state import is_installed


class FileWatch(NamedTuple):
    folders: Iterable[str]  # besides those that the team adds to `sys.path`
    tell: Callable[[str, bool], None]  # gets each path, and whether it is written, once


def watch_files(watch: FileWatch, is_on: Callable[[], bool] = lambda: True) -> None:
    """For the rest of the process's life."""
    usual_search, seen = sys.path.copy(), set[tuple[str, bool]]()

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            notice(arguments[0], written=bool(arguments[2] & (os.O_WRONLY | os.O_RDWR)))
        elif event == "os.rename":  # as when a file is saved atomically
            notice(arguments[1], written=True)

    def notice(file: Any, written: bool) -> None:
        if isinstance(file, int) or not is_on():
            return
        path = os.path.abspath(os.fsdecode(file))
        if "__pycache__" in path:
            if written or not path.endswith(".pyc"):
                return
            with contextlib.suppress(ValueError):
                path = importlib.util.source_from_cache(path)
        added = [each for each in sys.path if each not in usual_search]
        roots = tuple(os.path.join(os.path.abspath(each), "") for each in (*watch.folders, *added))
        is_users = path.startswith(roots) and not is_installed(path)
        if is_users and (path, written) not in seen and path.isprintable():
            seen.add((path, written))
            watch.tell(path, written)

    sys.addaudithook(audit)
