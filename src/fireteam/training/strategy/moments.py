"""The moments at which a commander would have planned, and where each player was then seen to go."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.training.strategy.tracks import NOBODY, Floats, Tracks

NOWHERE, UNSEEN = -1, -2  # in place of a point: it made for none; it was dead, or died at once
AT_POINT = 1.0  # seconds of running within which a player counts as at a point

# In game seconds.
_INTERVAL = 8.0  # between moments at the most, as between a commander's plans
_SHORTEST_LOOK, _LONGEST_LOOK = 2.0, 4.0  # ahead, to see where a player goes
_LOOK_BACK = 1.0

_TOUCH = 0.25  # seconds of running within which a player has arrived
_PACE = 0.4  # share of the running speed at which a player must close on a point to be making for it

Ints = NDArray[np.int64]


class Moments(NamedTuple):
    """Each array has a row for each moment. Distances are in seconds of running."""

    times: Floats
    leads: Floats
    owners: Floats  # by point; NaN where a match has fewer points than another
    held_for: Floats  # by point
    gaps: Floats  # by point: to the nearest other
    distances: Floats  # by player and point; infinite for the dead
    headings: Ints  # by player: the point that it had been making for
    goals: Ints  # by player: the point that it then made for, or stayed at

    def part(self, rows: slice | Ints) -> "Moments":
        return Moments._make(each[rows] for each in self)

    @property
    def moves(self) -> NDArray[np.bool_]:
        """By player: whether it can be told where it went."""
        return np.asarray(self.goals != UNSEEN)


def find_moments(tracks: Tracks, points_known: bool) -> Moments:
    times, owners, distances = tracks.times, tracks.owners, tracks.distances
    changed = np.diff(owners, axis=0, prepend=owners[:1]) != 0
    since = np.maximum.accumulate(np.where(changed, times[:, None], 0), axis=0)
    changes = np.append(times[changed.any(axis=1)], np.inf)
    ticks = _ticks_of_planning(tracks, changed.any(axis=1))
    ticks = ticks[times[ticks] + _SHORTEST_LOOK <= times[-1]]
    if not points_known:  # a spectator cannot tell which ones a side has found so far
        ticks = ticks[(owners[ticks] != NOBODY).all(axis=1)]
    now = times[ticks]
    # Once another point changes hands, where the players go answers another question.
    next_change = changes[np.searchsorted(changes, now, "right")]
    until = np.clip(next_change, now + _SHORTEST_LOOK, now + _LONGEST_LOOK)
    starts, ends = np.searchsorted(times, now - _LOOK_BACK), np.searchsorted(times, until, "right")

    def made_for(first_ticks: Ints, end_ticks: Ints) -> Ints:
        spans = map(slice, first_ticks, end_ticks)
        goals = [[goal_of(times[span], run) for run in distances[span].swapaxes(0, 1)] for span in spans]
        return np.array(goals, np.int64).reshape(len(ticks), distances.shape[1])

    gaps = (tracks.between + np.diag(np.full(len(tracks.between), np.inf))).min(axis=1)
    return Moments(
        times=now,
        leads=tracks.leads[ticks],
        owners=owners[ticks].astype(float),
        held_for=now[:, None] - since[ticks],
        gaps=np.tile(gaps, (len(ticks), 1)),
        distances=distances[ticks],
        headings=made_for(starts, ticks + 1),
        goals=made_for(ticks, ends),
    )


def _ticks_of_planning(tracks: Tracks, changed: NDArray[np.bool_]) -> Ints:
    """When a point changes hands, a player dies or returns, or one comes to a point."""
    nearest = tracks.distances.min(axis=2)
    living, there = np.isfinite(nearest), nearest <= _TOUCH
    stirring = changed.copy()
    stirring[1:] |= ((living[1:] != living[:-1]) | (there[1:] & ~there[:-1])).any(axis=1)
    ticks, last = [], -np.inf
    for tick in np.flatnonzero(living.any(axis=1)):
        if stirring[tick] or tracks.times[tick] >= last + _INTERVAL:
            ticks.append(tick)
            last = tracks.times[tick]
    return np.array(ticks, np.int64)


def goal_of(times: Floats, run: Floats) -> int:
    """The point that a player stays at, reaches first or gains most on. `run` has its distances, by tick."""
    living = np.isfinite(run).any(axis=1)
    run = run[: None if living.all() else living.argmin()]
    if len(run) < 2:
        return UNSEEN
    if (stays := (run <= AT_POINT).all(axis=0)).any():
        return int(stays.argmax())
    if (touches := (run <= _TOUCH) & (run[0] > _TOUCH)).any():
        return int(touches.argmax() % run.shape[1])
    reachable = np.isfinite(run[0] + run[-1])
    gains = np.subtract(run[0], run[-1], out=np.zeros(run.shape[1]), where=reachable)
    return int(gains.argmax()) if gains.max() > _PACE * (times[len(run) - 1] - times[0]) else NOWHERE


def join(parts: Sequence[Moments]) -> Moments:
    """Matches with fewer players or points get dead players, and points that nobody can reach."""
    blanks = {"distances": np.inf, "headings": UNSEEN, "goals": UNSEEN}

    def joined(name: str) -> Floats:
        arrays = [getattr(part, name) for part in parts]
        shape = np.max([each.shape for each in arrays], axis=0)
        widths = [[(0, 0), *((0, more) for more in (shape - each.shape)[1:])] for each in arrays]
        blank = blanks.get(name, np.nan)
        padded = [np.pad(*each, constant_values=blank) for each in zip(arrays, widths, strict=True)]
        return np.concatenate(padded)

    return Moments._make(map(joined, Moments._fields))
