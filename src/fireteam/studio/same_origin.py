"""Keep other web sites out of the studio, and the studio's pages off the network."""

import re
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that a tunnel works. A name that somebody has pointed at the loopback address does not.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "cache-control": "no-cache",
}
_FOREIGN = "the studio answers only its own pages. To open it, paste its address into a new tab"
_FOREIGN_PAGE = Path(__file__).parent / "static" / "refused.html"


class Guard:
    """Middleware. A route that sets one of the headers itself keeps its own."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else _refusal(scope)
        if refusal is None:
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await _explain(refusal, Headers(scope=scope))(scope, receive, send_with_headers)


def _refusal(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "").lower()
    if not _LOOPBACK.fullmatch(host):
        return "the studio answers only as 127.0.0.1 or localhost"
    own = f"http://{host}"
    # A browser sends no Origin for another site's images and scripts, but it says where they came from.
    # Even a link is refused: one to a plan would have the editor run the primitives beside it.
    foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if headers.get("origin", own) != own or foreign:
        return _FOREIGN
    return None


def _explain(refusal: str, headers: Headers) -> Response:
    """Somebody who has clicked a link gets a page, which has no script."""
    if refusal == _FOREIGN and headers.get("sec-fetch-dest") == "document":
        return HTMLResponse(_FOREIGN_PAGE.read_bytes(), 403)
    return JSONResponse({"error": refusal}, 403)
