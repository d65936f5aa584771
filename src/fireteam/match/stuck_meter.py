"""Measure the time that bots are stuck, from their percepts and apart from their own stuck handling."""

from typing import Annotated

from fireteam.common.kernel import bind, kernel
from fireteam.common.records import Record, Xyz, allocate, record, share
from fireteam.game.flat.records import MAX_PLAYERS, PerceptRecord, TeamRecords
from fireteam.geometry.triples import length, load, store, sub
from fireteam.physics.state import FAILED, MOVING

# A bot under a move order is stuck if it stays within so many body widths for so many seconds.
_SCALES = ((1.0, 1.0), (4.0, 5.0))  # the second holds however it hops about
_PAUSE = 0.5  # seconds without a move order that do not end a spell


@record
class _Spell(Record):
    place: Xyz
    since: float


@record
class _Watch(Record):
    is_trying: bool
    tried_at: float
    counted_until: float
    seconds: float
    longest: float
    spells: Annotated[list[_Spell], len(_SCALES)]


class StuckMeter:
    def __init__(self, body_width: float) -> None:
        self._width, self._watches = body_width, allocate(_Watch, MAX_PLAYERS)
        self._observe = bind(_observe, share(self._watches))

    def observe(self, team: TeamRecords) -> None:
        self._observe(team.shared_percepts, self._width)

    @property
    def seconds(self) -> list[float]:
        """By player."""
        return [watch.seconds for watch in self._watches]

    @property
    def longest(self) -> float:
        """The seconds of one spell."""
        return max(watch.longest for watch in self._watches)


@kernel
def _observe(watches: list[_Watch], percepts: list[PerceptRecord], width: float) -> None:
    for percept in percepts:
        if not (percept.alive and 0 <= percept.player < len(watches)):
            continue
        watch, now, here = watches[percept.player], percept.time, load(percept.me.look.position)
        if percept.me.motion != MOVING and percept.me.motion != FAILED:
            watch.is_trying &= now - watch.tried_at < _PAUSE
            continue
        for index, (widths, seconds) in enumerate(_SCALES):
            spell = watch.spells[index]
            if not watch.is_trying or length(sub(here, load(spell.place))) > widths * width:
                store(spell.place, here)
                spell.since = now
            elif now - spell.since >= seconds:
                watch.seconds += now - max(spell.since, watch.counted_until)
                watch.counted_until, watch.longest = now, max(watch.longest, now - spell.since)
        watch.is_trying, watch.tried_at = True, now
