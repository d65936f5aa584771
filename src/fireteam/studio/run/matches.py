"""The matches that this studio has started, and the pages that attend them."""

import itertools
import re
import threading
import time
from pathlib import Path

import msgspec
from starlette.applications import Starlette

from fireteam.common.errors import InputError, Place
from fireteam.running.live.messages import MatchRequest, Pause, Stop
from fireteam.running.live.process import LiveMatch
from fireteam.studio.folder import Folder, Missing

MAX_RUNNING = 4
RECORDINGS = "recordings"  # under the opened folder


class StartedMatch:
    """A match is paused only while a page holds it, so that a closed tab cannot leave it stalled."""

    def __init__(self, file: str, match: LiveMatch) -> None:
        self.file, self.match = file, match
        self.pages: dict[object, bool] = {}  # whether each holds it

    def hold(self, page: object, paused: bool) -> None:
        """A page that lets go ends only its own pause."""
        self.pages[page] = paused
        self.match.tell(Pause(any(self.pages.values())))

    def resume(self) -> None:
        """Whichever pages hold it."""
        self.pages = dict.fromkeys(self.pages, False)
        self.match.tell(Pause(False))

    def is_held_by_another(self, page: object) -> bool:
        return any(holds for other, holds in self.pages.items() if other is not page)

    def leave(self, page: object) -> None:
        if self.pages.pop(page, False):
            self.match.tell(Pause(any(self.pages.values())))

    def describe(self) -> dict[str, object]:
        status = self.match.status
        waited = round(time.monotonic() - self.match.began) if status.phase == "starting" else 0
        return {"file": self.file, "waited": waited, **msgspec.structs.asdict(status)}


class Matches:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._started: dict[str, StartedMatch] = {}  # by the name of the recording
        self._lock = threading.Lock()
        self._closed = False

    def start(self, request: MatchRequest) -> StartedMatch:
        """With no `record`, the recording is named after the time and the teams."""
        with self._lock:
            if self._closed or sum(not each.match.status.over for each in self.all()) >= MAX_RUNNING:
                raise InputError(f"{MAX_RUNNING} matches are running already", cure="Stop one")
            path = Path(request.folder, request.record) if request.record else self._new_path(request)
            file = self._folder.name(path)
            match = LiveMatch(msgspec.structs.replace(request, record=str(path)))
            started = self._started[file] = StartedMatch(file, match)
            return started

    def all(self) -> list[StartedMatch]:
        return list(self._started.values())

    def find(self, file: str) -> StartedMatch | None:
        return self._started.get(file)

    def end(self, file: str) -> None:
        """Stop a match, or forget one that is over."""
        if (started := self.find(file)) is None:
            raise Missing("no match is being recorded to this file", Place(file))
        if started.match.status.over:
            self._started.pop(file, None)
        started.match.stop()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for started in self.all():
            started.match.tell(Stop())  # all at once, since each may take a moment
        for started in self.all():
            started.match.stop()

    def _new_path(self, request: MatchRequest) -> Path:
        teams = (Path(team).stem[:30] for team in (request.red, request.blue) if team)
        stem = re.sub(r"[^\w-]+", "-", "-".join([time.strftime("%Y-%m-%d-%H%M"), *teams]))
        names = (f"{RECORDINGS}/{stem}{f'-{n}' * (n > 1)}.ftrec" for n in itertools.count(1))
        free = (name for name in names if name not in self._started and not self._folder.path(name).exists())
        return self._folder.path(next(free))


def matches_of(app: Starlette) -> Matches:
    matches: Matches = app.state.matches
    return matches
