"""Routes for starting and steering matches, and for browsing their results."""

import asyncio
import contextlib
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from fireteam.common.errors import InputError, Place
from fireteam.game.modes.lookup import is_mode_file
from fireteam.game.settings import Settings
from fireteam.running.live.messages import Command, MatchRequest, Pause, Speed
from fireteam.studio.folder import Folder
from fireteam.studio.run import results
from fireteam.studio.run.choices import choices
from fireteam.studio.run.map_preview import sketch
from fireteam.studio.run.matches import StartedMatch, matches_of
from fireteam.studio.web import File, Nothing, folder_of, get, post
from fireteam.worlds.catalogue import capabilities_of
from fireteam.worlds.gamebots.client.connection.address import parse_address

_TELL = 0.2  # real seconds between a page's updates
_REPORT_HEADERS = {
    "content-security-policy": (
        "sandbox allow-same-origin allow-downloads; "
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    ),
    "cross-origin-opener-policy": "unsafe-none",  # browsers open no sandboxed page in a tab under any other
}


class _Search(Struct):
    start: Annotated[int, Meta(ge=0)] = 0
    search: str = ""


class _Resume(Struct, tag="resume"):
    """End the pauses of other pages too."""


class _Start(Struct, forbid_unknown_fields=True):
    red: str | None = None
    blue: str | None = None
    also: tuple[str, ...] = ()
    settings: dict[str, str | int | float | bool] = {}
    speed: Speed = 1.0
    person: Literal["red", "blue"] | None = None


def routes() -> list[BaseRoute]:
    return [
        get("/api/run/choices", Nothing, lambda request, _: choices(folder_of(request))),
        get("/api/run/sketch", File, lambda _, asked: sketch(asked.file)),
        get("/api/run/recordings", _Search, _recordings),
        get("/api/run/reports", Nothing, lambda request, _: results.reports(folder_of(request))),
        Route("/api/run/report/{name:path}", _report),
        get("/api/run/matches", Nothing, _matches),
        post("/api/run/start", _Start, _start),
        post("/api/run/end", File, lambda request, asked: matches_of(request.app).end(asked.file)),
        WebSocketRoute("/api/run/attend", _attend),
    ]


def _recordings(request: Request, asked: _Search) -> object:
    running = {each.file for each in matches_of(request.app).all() if not each.match.status.over}
    return results.recordings(folder_of(request), asked.start, asked.search, running)


def _report(request: Request) -> Response:
    """By its path, so that the links between a study's pages work. It can run no script."""
    path = folder_of(request).file(name := request.path_params["name"])
    if path.name == "report.html":
        return FileResponse(path, headers=_REPORT_HEADERS)
    if path.suffix in (".csv", ".ftrec"):
        return FileResponse(path, filename=path.name)
    raise InputError("this is no part of a report", Place(name))


def _matches(request: Request, _: Nothing) -> object:
    return [_describe(request, started) for started in reversed(matches_of(request.app).all())]


def _describe(connection: HTTPConnection, started: StartedMatch) -> dict[str, object]:
    described, folder, match = started.describe(), folder_of(connection), started.match
    plain = folder.for_page

    plans = {
        side: {plain(folder.name(Path(match.request.folder, file))): plain(why) for file, why in own.items()}
        for side, own in match.status.plans.items()
    }
    texts = {key: plain(getattr(match.status, key)) for key in ("trouble", "traceback", "waiting_for")}
    return described | texts | {"plans": plans}


def _start(request: Request, asked: _Start) -> object:
    folder = folder_of(request)
    # A mode's file is run by the match's own process, and not by the server.
    files = {key: str(each) for key, each in asked.settings.items() if key.strip().casefold() == "mode"}
    files = {key: name for key, name in files.items() if is_mode_file(name)}
    settings = Settings().changed({key: each for key, each in asked.settings.items() if key not in files})
    if settings.demo or settings.log_wire:
        raise InputError("the studio writes no demo or wire log", cure="Use `fireteam match --watch`")
    links = parse_address(settings.world).links if capabilities_of(settings.world).remote else ""
    named = (settings.map, links, *files.values(), *settings.files.values())
    for name in filter(None, (asked.red, asked.blue, *asked.also, *named)):
        _check_inside(folder, name)
    wanted = MatchRequest(
        folder=str(folder.root),
        record="",
        red=asked.red,
        blue=asked.blue,
        also=asked.also,
        settings=asked.settings,
        speed=asked.speed,
        person=asked.person,
    )
    return _describe(request, matches_of(request.app).start(wanted))


def _check_inside(folder: Folder, name: str) -> None:
    """A team may end in @SKILL, and a map may lie within a .pk3."""
    for each in (name, name.rpartition("@")[0], str(Path(name).parent)):
        folder.path(each)


async def _attend(socket: WebSocket) -> None:
    """A page hears how a match stands and steers it. The match itself never waits for the page."""
    await socket.accept()
    started = matches_of(socket.app).find(socket.query_params.get("file", ""))
    if started is None:
        await socket.close()
        return
    started.pages[socket] = False
    telling = asyncio.create_task(_tell(socket, started))
    try:
        async for text in socket.iter_text():
            command: Command | _Resume = msgspec.json.decode(text, type=Command | _Resume)
            if isinstance(command, Pause):
                started.hold(socket, command.paused)
            elif isinstance(command, _Resume):
                started.resume()
            else:
                started.match.tell(command)
    except (msgspec.DecodeError, KeyError, RecursionError):
        await socket.close(1003, "that is not a command")
    finally:
        telling.cancel()
        started.leave(socket)


async def _tell(socket: WebSocket, started: StartedMatch) -> None:
    told = b""
    with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):
        while True:
            status = _describe(socket, started) | {"held_elsewhere": started.is_held_by_another(socket)}
            if (news := msgspec.json.encode(status)) != told:
                await socket.send_text((told := news).decode())
            await asyncio.sleep(_TELL)
