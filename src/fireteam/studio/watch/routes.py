"""Routes for watching a match. A page pulls what it shows from the file, so it cannot hold a match up."""

from typing import Annotated

from msgspec import Meta
from starlette.requests import Request
from starlette.routing import BaseRoute

from fireteam.studio import web
from fireteam.studio.watch import excerpts
from fireteam.studio.watch.open_recordings import archive_of
from fireteam.studio.watch.radio import messages_before

_Seconds = Annotated[float, Meta(ge=0, le=1e9)]


class _Since(web.File):
    since: _Seconds = 0.0


class _Span(web.File):
    start: _Seconds
    seconds: Annotated[float, Meta(gt=0, le=60)]


class _Radio(web.File):
    time: _Seconds
    count: Annotated[int, Meta(ge=1, le=1000)] = 200
    timers: bool = False


class _Whose(web.File):
    player: int | None = None


def routes() -> list[BaseRoute]:
    return [
        web.get("/api/watch/opening", web.File, _opening),
        web.get("/api/watch/progress", _Since, _progress),
        web.get("/api/watch/span", _Span, _span),
        web.get("/api/watch/radio", _Radio, _radio),
        web.get("/api/watch/heat", _Whose, _heat),
    ]


def _opening(request: Request, asked: web.File) -> object:
    archive = archive_of(request, asked.file)
    return excerpts.opening(archive) | {"progress": excerpts.progress(archive, 0.0)}


def _progress(request: Request, asked: _Since) -> object:
    return excerpts.progress(archive_of(request, asked.file), asked.since)


def _span(request: Request, asked: _Span) -> object:
    return excerpts.span(archive_of(request, asked.file), asked.start, asked.start + asked.seconds)


def _radio(request: Request, asked: _Radio) -> object:
    return messages_before(archive_of(request, asked.file), asked.time, asked.count, timers=asked.timers)


def _heat(request: Request, asked: _Whose) -> object:
    return excerpts.heat(archive_of(request, asked.file), asked.player)
