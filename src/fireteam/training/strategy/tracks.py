"""What a spectator sees of one side of a recorded match: who owns each point, and how far its players are.

It reads frames and the level alone, and nothing that the bots thought or were told.
"""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from fireteam.common.errors import InputError
from fireteam.levels.limits import MAX_POINTS
from fireteam.recording import streams
from fireteam.recording.archive import Archive
from fireteam.recording.head import Level

MAX_PLAYERS = 32
MAX_FRAMES = 30_000  # read of one match: two hours at the usual tick
US, NOBODY, THEM = 1, 0, -1

_NEIGHBOURS = 6  # nodes by way of which a player may be running

Floats = NDArray[np.float64]


class Tracks(NamedTuple):
    """Each array but `between` has a row for each tick. Distances are in seconds of running."""

    times: Floats
    owners: NDArray[np.int8]  # by point
    leads: Floats
    distances: Floats  # by player and point; infinite for the dead, and where there is no route
    between: Floats  # from point to point


def read_tracks(archive: Archive, side: str) -> Tracks:
    frames = list(itertools.islice(archive.read(streams.FRAMES), MAX_FRAMES))
    ids = [seat.id for seat in archive.roster if seat.side == side]
    places = {each.name: each.position for frame in frames for each in frame.points if each.position}
    if not (places and ids):
        raise InputError(f"it shows no points, or no players of {side}")
    if len(places) > MAX_POINTS or len(ids) > MAX_PLAYERS:
        raise InputError(f"it has over {MAX_POINTS} points, or over {MAX_PLAYERS} players on a side")
    columns, points = {id: n for n, id in enumerate(ids)}, {name: n for n, name in enumerate(sorted(places))}
    positions = np.full((len(frames), len(ids), 3), np.nan)
    owners = np.full((len(frames), len(places)), NOBODY, np.int8)
    for tick, frame in enumerate(frames):
        for body in frame.players:
            if body.id in columns:
                positions[tick, columns[body.id]] = body.position
        for point in frame.points:
            if point.owner and point.name in points:
                owners[tick, points[point.name]] = US if point.owner == side else THEM
    goals = np.array([places[name] for name in points], float)
    ways = _Ways(archive.level, goals, archive.head.rules.run_speed)
    living = ~np.isnan(positions[..., 0])
    distances = np.full((*living.shape, len(places)), np.inf)
    distances[living] = ways.seconds_from(positions[living])
    leads = [2 * frame.scores.get(side, 0) - sum(frame.scores.values()) for frame in frames]
    times = np.array([frame.time for frame in frames])
    if not (np.diff(times) >= 0).all():
        raise InputError("its frames are out of order", cure="Record the match again")
    return Tracks(times, owners, np.array(leads, float), distances, ways.seconds_from(ways.points))


class _Ways:
    """Routes to the points, over the graph that the recording holds."""

    def __init__(self, level: Level, points: Floats, speed: float) -> None:
        self.points, self._speed, self._nodes = points, speed, np.array(level.nodes, float)
        count = len(self._nodes)
        kinds = {(start, end): kind for start, end, kind in level.links}
        if not (kinds and speed > 0 and all(0 <= node < count for link in kinds for node in link)):
            raise InputError("it holds no usable navigation graph", cure="Record the match again")
        starts, ends = np.array(list(kinds)).T
        lengths = np.linalg.norm(self._nodes[starts] - self._nodes[ends], axis=1)
        lengths[[kind == "teleport" for kind in kinds.values()]] = 0
        self._tree, self._links = KDTree(self._nodes), starts * count + ends
        gaps, self._goals = self._tree.query(points)
        backwards = csr_array((lengths + 1e-3, (ends, starts)), (count, count))  # scipy takes 0 for no link
        self._lengths = dijkstra(backwards, indices=self._goals).T + gaps  # by node and point

    def seconds_from(self, positions: Floats) -> Floats:
        """By the nearest node or one that it links to: another that is as near may lie behind a wall."""
        count = len(self._nodes)
        gaps, near = self._tree.query(positions, range(1, min(_NEIGHBOURS, count) + 1))
        usable = np.isin(near[:, :1] * count + near, self._links)
        usable[:, 0] = True
        lengths = np.where(usable, gaps, np.inf)[..., None] + self._lengths[near]
        beside = (usable[..., None] & (near[..., None] == self._goals)).any(axis=1)
        straight = np.linalg.norm(positions[:, None] - self.points, axis=2)
        seconds: Floats = np.where(beside, straight, lengths.min(axis=1)) / self._speed
        return seconds
