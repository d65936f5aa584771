"""What the routes share: JSON in and out, and errors as messages."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route

from fireteam.common.errors import InputError, UserCodeError
from fireteam.studio.folder import Conflict, Folder, Forbidden, Missing

MAX_BODY = 4_000_000  # bytes of one request

Asked = TypeVar("Asked")

_STATUS: dict[type, int] = {Forbidden: 403, Missing: 404, Conflict: 409}


class Nothing(Struct):
    """The query of a route that takes none."""


class File(Struct):
    file: str


def folder_of(connection: HTTPConnection) -> Folder:
    folder: Folder = connection.app.state.folder
    return folder


def answer(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def get(path: str, shape: type[Asked], work: Callable[[Request, Asked], object]) -> Route:
    """A route that reads its query as a `shape`. `work` runs in a thread, and gives JSON or a Response."""

    def endpoint(request: Request) -> Response:
        try:
            asked = msgspec.convert(dict(request.query_params), shape, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"the request is malformed: {error}") from None
        return _respond(work(request, asked))

    return Route(path, endpoint)


def post(path: str, shape: type[Asked], work: Callable[[Request, Asked], object]) -> Route:
    """As `get`, with a body of JSON. Whatever changes something or runs a user's code is a POST."""

    async def endpoint(request: Request) -> Response:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise InputError(f"the request is over the limit of {MAX_BODY:,} bytes")
        try:
            asked = msgspec.json.decode(body, type=shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise InputError(f"the request is malformed: {error}") from None
        return _respond(await run_in_threadpool(work, request, asked))

    return Route(path, endpoint, methods=["POST"])


def _respond(result: object) -> Response:
    return result if isinstance(result, Response) else answer(result)


def explain(request: Request, error: Exception) -> Response:
    """Any failure as {"error": message}."""
    if isinstance(error, HTTPException):
        return answer({"error": f"{request.url.path}: {error.detail}"}, error.status_code)
    if isinstance(error, InputError | UserCodeError):
        status, message = _STATUS.get(type(error), 400), str(error)
    else:
        status, message = 500, f"the studio failed: {type(error).__name__}: {error}"
    message = folder_of(request).for_page(message)
    # Browsers log every 4xx as a fault of the page, so ours asks for a refusal to come as an answer.
    if status != 500 and request.headers.get("x-refusals") == "in-band":
        response = answer({"error": message})
        response.headers["x-refused"] = str(status)
        return response
    return answer({"error": message}, status)
