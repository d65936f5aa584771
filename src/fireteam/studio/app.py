"""Put the studio's routes together."""

import mimetypes
from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from fireteam.common.errors import InputError, UserCodeError
from fireteam.studio import kept
from fireteam.studio.edit import routes as edit_routes
from fireteam.studio.folder import Folder
from fireteam.studio.play import routes as play_routes
from fireteam.studio.run import routes as run_routes
from fireteam.studio.run.matches import Matches
from fireteam.studio.same_origin import Guard
from fireteam.studio.share import routes as share_routes
from fireteam.studio.watch import routes as watch_routes
from fireteam.studio.web import explain, folder_of, get
from fireteam.studio.why import routes as why_routes

_STATIC = Path(__file__).parent / "static"


class _Listing(Struct):
    suffixes: str = ""  # such as ".lap,.toml"


def make_app(folder: Folder, cleanup: ExitStack) -> Starlette:
    """Routes find both arguments in `app.state`. What they put on `cleanup` ends with the studio."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    app = Starlette(
        routes=[
            Route("/", lambda request: FileResponse(_STATIC / "index.html")),
            Mount("/static", StaticFiles(directory=_STATIC)),
            get("/api/folder", _Listing, _listing),
            WebSocketRoute("/api/tab", _count_tab),
            *kept.routes(),
            *run_routes.routes(),
            *play_routes.routes(),
            *watch_routes.routes(),
            *why_routes.routes(),
            *edit_routes.routes(),
            *share_routes.routes(),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers=dict.fromkeys((InputError, UserCodeError, HTTPException, Exception), explain),
    )
    app.state.folder = folder
    app.state.cleanup = cleanup
    app.state.tabs = set()
    app.state.archives = {}
    app.state.matches = Matches(folder)
    cleanup.callback(app.state.matches.close)
    return app


async def _count_tab(socket: WebSocket) -> None:
    """Each tab holds one open, whatever its view, so that `match --watch` knows when nobody looks."""
    socket.app.state.tabs.add(socket)
    try:
        await socket.accept()
        await socket.receive()  # a tab sends nothing, so this is its leaving
    finally:
        socket.app.state.tabs.discard(socket)


def _listing(request: Request, asked: _Listing) -> object:
    folder = folder_of(request)
    files = folder.names(asked.suffixes.lower().split(",")) if asked.suffixes else []
    return {
        "root": str(folder.root),
        "name": folder.root.name,
        "files": files,
        "fingerprint": folder.fingerprint(files),
    }
