"""The parts of a recording that the Watch view asks for. `static/watch/recording.js` reads them."""

import math
import time
import zlib
from collections import Counter
from operator import attrgetter

import msgspec
from msgspec import Struct

from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.head import Ending, Seat, Xyz
from fireteam.recording.records import Announcement, Damage, Frame, Mark, Message, Shot
from fireteam.studio.captions import caption
from fireteam.studio.watch.radio import messages_before

_QUIET_SECONDS = 10.0  # of real time without a write, after which an unfinished file counts as cut
_DRAWN_FOR = 1.0  # game seconds for which a shot or a blow may still be drawn
_EARLIER_MESSAGES = 40  # as many as `static/watch/logs.js` shows at first
_HEAT_CELL = 3  # body radii


class Progress(Struct):
    edition: int  # changes when another recording takes the file's name
    end: float
    growing: bool
    ending: Ending | None
    roster: list[Seat]
    highlights: list[Mark | Announcement]


class Intent(Struct, array_like=True, gc=False):
    time: float
    player: int
    role: str
    destination: Xyz | None
    route: tuple[Xyz, ...]
    target: int | None


class Span(Struct):
    """Enough to draw any time between its ends."""

    edition: int
    written: float  # how far the recording went
    frames: list[Frame]  # with the one before and the one after
    intents: list[Intent]
    blows: list[Shot | Damage]
    radio: list[Message]  # with some timers and some others from before


class Heat(Struct):
    cell: float  # the length of a side
    cells: list[tuple[int, int, int, int]]  # x, y and z in cells, and the ticks spent there


def opening(archive: Archive) -> dict[str, object]:
    """What a page needs before it can draw anything."""
    return {"head": archive.head, "caption": caption(archive.head), "level": archive.level}


def progress(archive: Archive, since: float) -> Progress:
    ending, end, file = archive.ending, archive.seconds, archive.path.stat()
    highlights: list[Mark | Announcement] = [
        *archive.marks(since),
        *archive.read(streams.ANNOUNCEMENTS, since),
    ]
    return Progress(
        edition=_edition(archive),
        end=end,
        growing=ending is None and abs(time.time() - file.st_mtime) < _QUIET_SECONDS,
        ending=ending,
        roster=archive.roster,
        highlights=sorted(highlights, key=attrgetter("time")),
    )


def span(archive: Archive, start: float, end: float) -> Span:
    written = archive.seconds
    before = next(archive.read_back(streams.FRAMES, start), None)
    after = next(archive.read(streams.FRAMES, end), None)
    first, last = before.time if before else start, after.time if after else written
    events = archive.read(streams.EVENTS, start - _DRAWN_FOR, last)
    talk, timers = (messages_before(archive, start, _EARLIER_MESSAGES, timers=it) for it in (False, True))
    return Span(
        _edition(archive),
        written,
        list(archive.read(streams.FRAMES, first, last)),
        [
            Intent(mind.time, mind.player, mind.role, mind.destination, mind.route, mind.target)
            for mind in archive.read(streams.MINDS, first, last)
        ],
        [event for event in events if isinstance(event, Shot | Damage)],
        [*sorted(talk + timers, key=attrgetter("time")), *archive.read(streams.RADIO, start, end)],
    )


def heat(archive: Archive, player: int | None, start: float = 0.0, end: float = math.inf) -> Heat:
    """Where one player, or everybody, spent the match."""
    cell = max(round(_HEAT_CELL * archive.head.rules.radius), 1)
    ticks = Counter(
        (body.position[0] // cell, body.position[1] // cell, body.position[2] // cell)
        for frame in archive.read(streams.FRAMES, start, end)
        for body in frame.players
        if player is None or body.id == player
    )
    return Heat(cell, [(*place, count) for place, count in ticks.items()])


def _edition(archive: Archive) -> int:
    return zlib.crc32(msgspec.json.encode([archive.path.stat().st_ino, archive.head]))
