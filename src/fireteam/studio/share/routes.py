"""Routes for the Share control, and for opening a report's match."""

from typing import Literal

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from fireteam.studio import web
from fireteam.studio.share.export import KINDS, ExportOptions, render
from fireteam.studio.share.replays import Result, open_result
from fireteam.studio.watch.open_recordings import archive_of


class _Export(ExportOptions, kw_only=True):
    file: str
    kind: Literal[".html", ".mp4", ".gif", ".png"]


def routes() -> list[BaseRoute]:
    return [
        web.get("/api/share/export", _Export, _export),
        web.post("/api/share/result", Result, lambda request, asked: open_result(request.app, asked)),
    ]


def _export(request: Request, asked: _Export) -> Response:
    content = render(archive_of(request, asked.file), asked.kind, asked)
    return Response(content, media_type=KINDS[asked.kind], headers={"content-disposition": "attachment"})
