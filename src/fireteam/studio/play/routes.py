"""Routes for a person who plays. Only what a player could know goes out by these."""

import asyncio
import contextlib
from collections import deque

import msgspec
from msgspec import Struct
from starlette.requests import HTTPConnection, Request
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from fireteam.common.errors import Place
from fireteam.running.live.messages import PersonInput, Presence
from fireteam.running.live.process import LiveMatch
from fireteam.studio import web
from fireteam.studio.folder import Missing
from fireteam.studio.run.matches import matches_of
from fireteam.studio.watch.excerpts import opening
from fireteam.studio.watch.open_recordings import archive_of

MAX_INPUT = 1000  # characters of one message
TAKEN = 4000  # the code with which a page's socket closes when another page takes the seat

_BACKLOG = 100  # sights that wait for a slow page; older ones are dropped
_LOOK = 0.1  # real seconds between looks at how a quiet match stands


class _Standing(Struct, tag="standing"):
    phase: str
    speed: float
    trouble: str
    winner: str | None


class _Ready(Struct, tag="ready"):
    """The page has received its news."""


_decode = msgspec.json.Decoder(PersonInput | _Ready).decode


def routes() -> list[BaseRoute]:
    return [web.get("/api/play/opening", web.File, _opening), WebSocketRoute("/api/play/seat", _sit)]


def _match_of(connection: HTTPConnection, file: str) -> LiveMatch | None:
    started = matches_of(connection.app).find(file)
    return started.match if started and started.match.request.person else None


def _opening(request: Request, asked: web.File) -> object:
    if _match_of(request, asked.file) is None:
        cure = "Start one with Play, in the Run view"
        raise Missing("no match with a seat for you is being recorded here", Place(asked.file), cure)
    return opening(archive_of(request, asked.file))


async def _sit(socket: WebSocket) -> None:
    """The newest page has the seat. When it leaves, the match pauses."""
    await socket.accept()
    if (match := _match_of(socket, socket.query_params.get("file", ""))) is None:
        await socket.close()
        return
    page = _Page(socket, match)
    telling = asyncio.create_task(page.tell())
    try:
        async for text in socket.iter_text():
            if len(text) > MAX_INPUT:
                raise msgspec.DecodeError
            if isinstance(given := _decode(text), _Ready):
                page.is_ready.set()
            elif page.has_seat:
                match.tell(given)
    except (msgspec.DecodeError, KeyError, RecursionError):
        await socket.close(1003, "that is not a player's input")
    finally:
        telling.cancel()
        if page.has_seat:
            match.on_sight = None
            match.tell(Presence(False))


class _Page:
    """It gets all its news as one list, and no more until it is ready. So a slow one cannot fall behind."""

    def __init__(self, socket: WebSocket, match: LiveMatch) -> None:
        self._socket, self._match, self._loop = socket, match, asyncio.get_running_loop()
        self._sights = deque[bytes](maxlen=_BACKLOG)
        self._has_sights, self.is_ready = asyncio.Event(), asyncio.Event()
        match.on_sight = self._on_sight
        self._sights.extend(filter(None, [match.sight]))
        match.tell(Presence(False))

    @property
    def has_seat(self) -> bool:
        return self._match.on_sight == self._on_sight

    def _on_sight(self, sight: bytes) -> None:
        self._sights.append(sight)
        with contextlib.suppress(RuntimeError):  # the studio has closed
            self._loop.call_soon_threadsafe(self._has_sights.set)

    async def tell(self) -> None:
        told = None
        with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):
            while self.has_seat:
                self._has_sights.clear()
                standing = self._standing()  # first, so that an ending comes after the last sight
                news = [self._sights.popleft() for _ in range(len(self._sights))]
                if standing != told:
                    news.append(msgspec.json.encode(told := standing))
                if news:
                    self.is_ready.clear()
                    await self._socket.send_text(f"[{b','.join(news).decode()}]")
                    await self.is_ready.wait()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._has_sights.wait(), _LOOK)
            await self._socket.close(TAKEN)

    def _standing(self) -> _Standing:
        status, winner = self._match.status, getattr(self._match.outcome, "winner", None)
        return _Standing(status.phase, status.speed, status.trouble.encode(errors="replace").decode(), winner)
