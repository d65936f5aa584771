"""Read a recording's records by time. `ft.Recording` and the studio are built on this."""

import bisect
import contextlib
import functools
import math
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from operator import attrgetter
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

import msgspec

from fireteam.common.errors import InputError, Place
from fireteam.common.files import unreadable
from fireteam.common.release import other_version
from fireteam.recording import blocks, streams
from fireteam.recording.blocks import Block, Damaged
from fireteam.recording.head import Ending, Head, Level, Seat
from fireteam.recording.records import (
    DRAWING_SECONDS,
    Beliefs,
    Drawing,
    Frame,
    Mark,
    Mind,
    PlanText,
    Replan,
    Trace,
)
from fireteam.recording.streams import Stream, T

_KEPT_BLOCKS = 24  # unpacked, for a viewer that steps to and fro

C = TypeVar("C")


class Moment(NamedTuple):
    """One tick. All but the frame is by player, and only for the living bots of teams."""

    frame: Frame
    minds: dict[int, Mind]
    beliefs: dict[int, Beliefs]
    traces: dict[int, list[Trace]]


class Archive:
    """Any method raises InputError if the file is damaged. It holds no file open, and threads may share it.

    Records are cached, so do not change them.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        self.ending: Ending | None = None  # None while the match goes on, and if the file was cut short
        self._place = Place(os.fspath(path))
        self._blocks: dict[bytes, list[Block]] = defaultdict(list)  # by kind
        self._last: Block | None = None
        self._count = 0
        self._lock = threading.Lock()
        self._records = functools.lru_cache(_KEPT_BLOCKS)(self._decode)
        self._check_opening()
        self.refresh()
        if not self._blocks[streams.HEAD] or not self._blocks[streams.LEVEL]:
            cure = "Record it again"
            raise InputError("the recording was cut off before the match began", self._place, cure)
        self.head = self._single(streams.HEAD, Head)

    @functools.cached_property
    def level(self) -> Level:
        return self._single(streams.LEVEL, Level)

    @property
    def roster(self) -> list[Seat]:
        """The latest, which has the names of those who joined during the match."""
        return next((each.seats for each in self.read_back(streams.ROSTERS)), self.head.roster)

    @property
    def seconds(self) -> float:
        """The time of the last frame. All is whole up to it, but for events at that very time."""
        frames = self._blocks[streams.FRAMES.kind]
        return frames[-1].end if frames else 0.0

    def refresh(self) -> bool:
        """Take in what has been written since. Says whether there was anything."""
        with self._lock, self._open() as file:
            before = self._last
            if before and not _is_still_there(file, before):
                raise InputError("the file has been replaced", self._place, "Open it again")
            if os.fstat(file.fileno()).st_size > blocks.MAX_BYTES:
                raise InputError(f"the file is over the limit of {blocks.MAX_BYTES:,} bytes", self._place)
            for block in blocks.scan(file, before.next_offset if before else blocks.OPENING.size):
                if self._count >= blocks.MAX_BLOCKS:
                    cause = f"the file is over the limit of {blocks.MAX_BLOCKS:,} blocks"
                    raise InputError(cause, self._place)
                self._blocks[block.kind].append(block)
                self._last, self._count = block, self._count + 1
            if self.ending is None and self._blocks[streams.ENDING]:
                self.ending = self._single(streams.ENDING, Ending)
            return self._last is not before

    def read(self, stream: Stream[T], start: float = -math.inf, end: float = math.inf) -> Iterator[T]:
        """The records from `start` to `end`, both included, in the order written. It unpacks as it goes."""
        for block in self._blocks[stream.kind]:
            if block.end >= start and block.start <= end:
                yield from (each for each in self._records(block, stream.decode) if start <= each.time <= end)

    def read_back(self, stream: Stream[T], time: float = math.inf) -> Iterator[T]:
        """The records up to and including `time`, the latest first. Not for events, whose order is loose."""
        found = self._blocks[stream.kind]
        for index in reversed(range(bisect.bisect_right(found, time, key=attrgetter("start")))):
            records = self._records(found[index], stream.decode)
            yield from (each for each in reversed(records) if each.time <= time)

    def marks(self, start: float = -math.inf, end: float = math.inf) -> list[Mark]:
        return [event for event in self.read(streams.EVENTS, start, end) if isinstance(event, Mark)]

    def moment(self, time: float) -> Moment | None:
        """The last tick at or before `time`, or else the first. None if there is none yet."""
        frame = next(self.read_back(streams.FRAMES, time), None) or next(self.read(streams.FRAMES), None)
        if frame is None:
            return None
        now = frame.time
        traces: dict[int, list[Trace]] = {}
        for trace in self.read(streams.TRACES, now, now):
            traces.setdefault(trace.player, []).append(trace)
        return Moment(
            frame,
            {mind.player: mind for mind in self.read(streams.MINDS, now, now)},
            {beliefs.player: beliefs for beliefs in self.read(streams.BELIEFS, now, now)},
            traces,
        )

    def plans(self, player: int, time: float) -> list[PlanText]:
        """What a bot ran at that time. `Mind.paths` and `Trace.plan` follow this order."""
        changes = self.read_back(streams.PLANS, time)
        return next((each.plans for each in changes if player in each.players), [])

    def replan(self, side: str, time: float) -> Replan | None:
        """The latest plan of a side's commander at that time."""
        if side not in self.head.commanded:
            return None
        return next((each for each in self.read_back(streams.REPLANS, time) if each.side == side), None)

    def drawings(self, player: int, tick: float) -> list[Drawing]:
        """What a bot shows on the tick at that very time. Its latest heat comes first, to lie underneath."""
        recent = self.read(streams.DRAWINGS, tick - DRAWING_SECONDS, tick)
        shown = [it for it in recent if it.player == player and (it.time == tick or tick < it.until)]
        return [it for it in shown if it.kind == "heat"][-1:] + [it for it in shown if it.kind != "heat"]

    def _check_opening(self) -> None:
        with self._open() as file:
            opening = file.read(blocks.OPENING.size)
        if not opening or not blocks.SIGNATURE.startswith(opening[: len(blocks.SIGNATURE)]):
            cure = "Make one with `fireteam match --record FILE`"
            raise InputError("this is not a Fireteam recording", self._place, cure)
        is_whole = len(opening) == blocks.OPENING.size
        if is_whole and (version := blocks.OPENING.unpack(opening)[1]) != blocks.VERSION:
            raise other_version("recording", version, blocks.VERSION, self._place)

    def _single(self, kind: bytes, shape: type[C]) -> C:
        content: C = self._decode(self._blocks[kind][0], msgspec.msgpack.Decoder(shape).decode)
        return content

    def _decode(self, block: Block, decode: Callable[[bytes], Any]) -> Any:
        with self._open() as file:
            data = blocks.unpack(file, block)
            try:
                return decode(data)
            except (msgspec.DecodeError, ValueError, TypeError, IndexError, OverflowError, RecursionError):
                cause = f"the block at byte {block.offset:,} does not hold what its kind says"
                raise Damaged(cause) from None

    @contextlib.contextmanager
    def _open(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb") as file:
                yield file
        except OSError as error:
            raise unreadable(error, self._place) from None
        except Damaged as error:
            cure = "Copy it afresh, or record the match again"
            raise InputError(f"the recording is damaged: {error}", self._place, cure) from None


def read_head(path: Path) -> Head | None:
    """Far quicker than an `Archive`, which reads the whole file. None if the head cannot be read."""
    with (
        contextlib.suppress(OSError, Damaged, msgspec.DecodeError, ValueError, RecursionError),
        path.open("rb") as file,
    ):
        first = next(blocks.scan(file, blocks.OPENING.size), None)
        if first and first.kind == streams.HEAD:
            return msgspec.msgpack.decode(blocks.unpack(file, first), type=Head)
    return None


def _is_still_there(file: BinaryIO, block: Block) -> bool:
    try:
        blocks.read_packed(file, block)
    except Damaged:
        return False
    return True
