"""What there is to draw at one time, which may lie between two ticks."""

import math
from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.head import Xyz
from fireteam.recording.records import Body, Event, Frame

EVENT_SECONDS = 4.0  # for which a kill or a capture is shown
_TELEPORT_SPEED = 2  # times a body's own, or a runner's: anything faster has skipped the places between


class Scene(NamedTuple):
    frame: Frame
    tick: float  # the time of the last one
    trails: list[tuple[int, list[Xyz]]]  # a player, and an unbroken stretch of its path
    events: list[Event]  # the recent ones


def scene_at(archive: Archive, time: float, since: float) -> Scene:
    """Trails begin at `since`."""
    before = next(archive.read_back(streams.FRAMES, time), None) or next(archive.read(streams.FRAMES))
    after = next(archive.read(streams.FRAMES, time), before)
    run_speed = archive.head.rules.run_speed
    frame = _between(before, after, time, run_speed)
    recent = archive.read(streams.EVENTS, time - EVENT_SECONDS, min(time, frame.time))  # frames may end first
    events = sorted(recent, key=lambda event: event.time)
    paths: dict[int, list[list[Xyz]]] = defaultdict(list)
    last: dict[int, Body] = {}
    last_time = since
    for each in (*archive.read(streams.FRAMES, since, time), frame):
        for body in each.players:
            if not _is_continuous(last.get(body.id), body, each.time - last_time, run_speed):
                paths[body.id].append([])
            paths[body.id][-1].append(body.position)
        last, last_time = {body.id: body for body in each.players}, each.time
    return Scene(frame, before.time, [(id, path) for id in paths for path in paths[id]], events)


def _is_continuous(body: Body | None, later: Body, seconds: float, run_speed: float) -> bool:
    if body is None:
        return False
    speed = max(run_speed, math.hypot(*body.velocity), math.hypot(*later.velocity))
    return math.dist(body.position, later.position) <= _TELEPORT_SPEED * speed * seconds + 2


def _between(before: Frame, after: Frame, time: float, run_speed: float) -> Frame:
    gap, passed = after.time - before.time, time - before.time
    if gap <= 0 or passed <= 0:
        return before
    share, later = passed / gap, {body.id: body for body in after.players}

    def moved(body: Body) -> Body:
        if not (to := later.get(body.id)) or not _is_continuous(body, to, gap, run_speed):
            return body
        turn = math.remainder(to.yaw - body.yaw, math.tau)
        return replace(body, position=_mix(body.position, to.position, share), yaw=body.yaw + turn * share)

    flying = {missile.id: missile.position for missile in after.missiles}
    missiles = [
        replace(it, position=_mix(it.position, flying[it.id], share))
        for it in before.missiles
        if it.id in flying
    ]
    return replace(before, time=time, players=list(map(moved, before.players)), missiles=missiles)


def _mix(start: Xyz, end: Xyz, share: float) -> Xyz:
    x, y, z = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return x, y, z
