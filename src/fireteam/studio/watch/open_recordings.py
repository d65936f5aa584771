"""The recordings that pages have open."""

import threading
from pathlib import Path

from starlette.requests import HTTPConnection

from fireteam.common.errors import InputError
from fireteam.recording.archive import Archive
from fireteam.studio import web

_KEPT = 4  # recordings; a tab seldom has more than one
_lock = threading.Lock()


def archive_of(connection: HTTPConnection, name: str) -> Archive:
    """The recording that a page names, with all that has been written to it so far."""
    path = web.folder_of(connection).file(name)
    with _lock:
        archives: dict[Path, Archive] = connection.app.state.archives  # the last used is last
        archive = archives.pop(path, None)
        if archive is None or not _catch_up(archive):
            archive = Archive(path)
        archives[path] = archive
        if len(archives) > _KEPT:
            del archives[next(iter(archives))]
        return archive


def _catch_up(archive: Archive) -> bool:
    try:
        archive.refresh()
    except InputError:
        return False  # replaced or damaged; opening it afresh tells which
    return True
