"""The observer that records a match."""

import contextlib
import math
import os
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from fireteam.common.errors import InputError, UserCodeError
from fireteam.game.orders import Order
from fireteam.game.overview import Overview
from fireteam.match.match import Match
from fireteam.match.result import MatchResult
from fireteam.recording import streams
from fireteam.recording.capture.frames import events_of, frame_of
from fireteam.recording.capture.head import head_of, level_of, seats_of
from fireteam.recording.capture.mode import PublishedWatch, announcements_of
from fireteam.recording.capture.team import Notes, TeamWatch, Vetting, add_notes
from fireteam.recording.head import Ending
from fireteam.recording.records import Roster
from fireteam.recording.streams import Stream
from fireteam.recording.writer import Writer

_CHUNK_SECONDS = 5.0  # of game time: longer chunks pack better, and shorter ones make a seek quicker
_TRACED_CHUNK_SECONDS = 2.0
_CHUNK_MINDS = 400  # which end a chunk sooner in a large match, or one with short ticks
_MAX_TROUBLE = 100_000  # characters of a failure's message, and of its traceback


class Recorder:
    """Make it before the match's first tick, and play within its `with`. It replaces the file at once.

    With `flush_seconds`, a chunk also ends on the first tick after so much real time, for a live viewer.
    """

    def __init__(
        self,
        match: Match,
        path: str | os.PathLike[str],
        *,
        decisions: bool = False,
        flush_seconds: float = math.inf,
    ) -> None:
        self._match, self._decisions, self._flush_seconds = match, decisions, flush_seconds
        self._writer = Writer(Path(path), head_of(match, decisions), level_of(match.world.briefing))
        self._roster = match.world.briefing.roster
        self._published = PublishedWatch()
        self._teams = {
            side: each.attach(TeamWatch, self._roster, decisions) for side, each in match.sides.items()
        }
        self._vetting = {
            side: Vetting(each) for side, each in match.sides.items() if side not in match.squads
        }
        self._chunk: defaultdict[Stream[Any], list[Any]] = defaultdict(list)
        self._chunk_seconds = _TRACED_CHUNK_SECONDS if decisions else _CHUNK_SECONDS
        self._flushed_at = time.monotonic()
        self.result: MatchResult | None = None  # to keep; by default, what the match says on leaving
        match.observers.append(self)

    def observe(self, overview: Overview, orders: Mapping[int, Sequence[Order]]) -> None:
        chunk, now = self._chunk, float(overview.time)
        if (briefing := self._match.world.briefing).roster != self._roster:
            self._roster = briefing.roster
            chunk[streams.ROSTERS].append(Roster(now, seats_of(briefing)))
            for team in self._teams.values():
                team.tell(TeamWatch.seat, self._roster)
        chunk[streams.EVENTS] += events_of(overview)
        chunk[streams.ANNOUNCEMENTS] += announcements_of(overview)
        chunk[streams.PUBLISHED] += self._published.changes(overview)
        for side, team in self._teams.items():
            deciders = [player for player in self._match.sides[side].records.players if player in orders]
            self._add(side, team.ask(TeamWatch.notes, now, deciders), now)
        frames = chunk[streams.FRAMES]
        frames.append(frame_of(overview))
        if (
            now - frames[0].time >= self._chunk_seconds
            or len(chunk[streams.MINDS]) >= _CHUNK_MINDS
            or time.monotonic() - self._flushed_at >= self._flush_seconds
        ):
            self.flush()

    def add(self, stream: Stream[Any], record: object) -> None:
        """What comes from neither the world nor a team, such as a person's radio."""
        self._chunk[stream].append(record)

    def _add(self, side: str, notes: Notes, now: float) -> None:
        vet = self._vetting.get(side)
        add_notes(self._chunk, vet(notes, now, len(self._roster)) if vet else notes)

    def flush(self) -> None:
        """Let readers see every tick so far, as before a pause."""
        self._writer.write(self._chunk)
        self._flushed_at = time.monotonic()

    def __enter__(self) -> Self:
        for team in self._teams.values():
            team.tell(TeamWatch.start)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._match.observers.remove(self)
        now = float(self._match.world.time)
        for side, team in reversed(self._teams.items()):
            with contextlib.suppress(UserCodeError, InputError):  # its process has gone
                # What a bot printed just before it failed is what its author wants most.
                self._add(side, team.ask(TeamWatch.stop, now), now)
        if self._writer.closed:
            return
        with contextlib.suppress(InputError) if error else contextlib.nullcontext():
            self.flush()
            self._writer.close(self._ending(error))

    def _ending(self, error: BaseException | None) -> Ending:
        if error is None and self._match.world.over:
            return Ending((self.result or self._match.result()).as_dict())
        if not isinstance(error, Exception):
            return Ending(None, "the match was stopped")
        traceback = error.user_traceback if isinstance(error, UserCodeError) else ""
        return Ending(None, (str(error) or type(error).__name__)[:_MAX_TROUBLE], traceback[-_MAX_TROUBLE:])
