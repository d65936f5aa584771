"""`fireteam match --watch` and `fireteam play`."""

import contextlib
import sys
import time
from collections.abc import Callable, Sized
from pathlib import Path

from fireteam.match.result import MatchResult
from fireteam.running.live.messages import MatchRequest
from fireteam.studio.run.matches import matches_of
from fireteam.studio.server import open_browser, serving

_POLL = 0.1  # real seconds; on Windows an endless wait is deaf to Ctrl-C
_RELOAD = 5.0  # real seconds in which a page that has left may come back


def watch(request: MatchRequest, show: Callable[[MatchResult], None]) -> None:
    """Play a match with the studio open on it, `show` its result, and serve while somebody still looks."""
    here, record = Path(request.folder).resolve(), Path(request.folder, request.record).resolve()
    with serving(here if record.is_relative_to(here) else record.parent) as studio:
        started = matches_of(studio.app).start(request)
        match = started.match
        while match.status.phase == "starting":  # bad input gets its message, and no browser
            time.sleep(_POLL)
        if match.status.phase != "failed":
            if request.person:
                invitation = f"Play at {(url := studio.link('play', file=started.file))}"
            else:
                invitation = f"Watch it at {(url := studio.link('watch', file=started.file, live='1'))}"
            print(f"{invitation}\nIt is recorded to {match.request.record}", file=sys.stderr, flush=True)
            open_browser(url)
        told = 0
        while not match.ended.wait(_POLL):
            for notice in match.status.notices:
                if notice.number > told:
                    told = notice.number
                    print(notice.text, file=sys.stderr, flush=True)
        if isinstance(match.outcome, MatchResult):
            show(match.outcome)
        elif match.outcome is None or studio.app.state.tabs:
            print(f"The match has {match.status.phase}.", file=sys.stderr)
        _linger(studio.app.state.tabs)
    if isinstance(match.outcome, Exception):
        raise match.outcome
    if match.outcome is None:
        raise KeyboardInterrupt  # it has no result, just as after Ctrl-C


def _linger(tabs: Sized) -> None:
    if not tabs:
        return
    print("The studio stays open until its tab is closed. Ctrl-C stops it.", file=sys.stderr, flush=True)
    seen = time.monotonic()
    with contextlib.suppress(KeyboardInterrupt):
        while time.monotonic() - seen < _RELOAD:
            time.sleep(_POLL)
            seen = time.monotonic() if tabs else seen
