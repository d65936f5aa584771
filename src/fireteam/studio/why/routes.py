"""Routes for asking why a bot acts: in a recording, or in a trace saved by somebody's own game."""

import math
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.routing import BaseRoute

from fireteam.studio.folder import Missing
from fireteam.studio.watch.open_recordings import archive_of
from fireteam.studio.web import folder_of, get, post
from fireteam.studio.why.firings import Found, Node, find_firings
from fireteam.studio.why.moments import log_of, moment_of, navigation_of
from fireteam.studio.why.plans import describe_plan
from fireteam.studio.why.saved_trace import open_trace


class _Bot(Struct):
    file: str
    player: int
    time: float


class _Log(Struct):
    file: str
    player: int | None = None
    time: float = math.inf
    skip: Annotated[int, Meta(ge=0, le=10**9)] = 0
    search: str = ""


class _Nodes(Struct):
    file: str
    nodes: list[Node]
    until: float = math.inf
    player: int = 0


class _Tick(Struct):
    file: str
    tick: int = 0


def routes() -> list[BaseRoute]:
    return [
        get("/api/why/moment", _Bot, _moment),
        get("/api/why/plans", _Bot, _plans),
        get("/api/why/log", _Log, _log),
        get("/api/why/navigation", _Bot, _navigation),
        post("/api/why/firings", _Nodes, _firings),
        get("/api/why/trace", _Tick, _trace),
        get("/api/why/trace/tick", _Tick, _trace_tick),
        post("/api/why/trace/firings", _Nodes, _trace_firings),
    ]


def _moment(request: Request, asked: _Bot) -> object:
    return moment_of(archive_of(request, asked.file), asked.player, asked.time)


def _plans(request: Request, asked: _Bot) -> object:
    archive = archive_of(request, asked.file)
    plans = archive.plans(asked.player, asked.time)
    return [describe_plan(plan, folder_of(request), archive.path) for plan in plans]


def _log(request: Request, asked: _Log) -> object:
    return log_of(archive_of(request, asked.file), asked.player, asked.time, asked.skip, asked.search)


def _navigation(request: Request, asked: _Bot) -> object:
    return navigation_of(archive_of(request, asked.file), asked.player, asked.time)


def _firings(request: Request, asked: _Nodes) -> Found:
    return find_firings(archive_of(request, asked.file), asked.player, asked.nodes, asked.until)


def _trace(request: Request, asked: _Tick) -> object:
    folder = folder_of(request)
    trace = open_trace(path := folder.file(asked.file))
    plans = [describe_plan(plan, folder, path) for plan in trace.plans]
    return {"plans": plans, "ticks": len(trace.ticks), "actions": trace.actions}


def _trace_tick(request: Request, asked: _Tick) -> object:
    trace = open_trace(folder_of(request).file(asked.file))
    if not 0 <= asked.tick < len(trace.ticks):
        raise Missing(f"the trace has no tick {asked.tick}", cure="Open it again")
    return trace.decisions(asked.tick)


def _trace_firings(request: Request, asked: _Nodes) -> Found:
    trace = open_trace(folder_of(request).file(asked.file))
    return Found(trace.firings.of(asked.nodes), len(trace.ticks) - 1)
