"""Prove links in bulk, by running the arena's own movement code along them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.common.records import share
from fireteam.geometry.solid import Table
from fireteam.physics import trials
from fireteam.physics.stage import Stage
from fireteam.physics.state import DOUBLE_JUMP, DROP, JUMP, WALK, Scene

_SLOWER = (0.8, 0.6)  # shares of the run speed at which a link is tried too, for bots of low skill
_BACK_OFF = (1.4, 4.0, 7.0)  # body radii before a ledge or an obstacle at which a take-off is tried


class Proof(NamedTuple):
    """A row for each link tried. `seconds` is infinite where it failed."""

    kinds: Table
    vias: Table
    seconds: Table
    speeds: Table


class Prover:
    def __init__(self, stage: Stage) -> None:
        self.movement = stage.movement
        self.arrays = (*stage.solid, share(stage.set_up(Scene())))

    def seconds(
        self,
        kind: int,
        starts: Table,
        ends: Table,
        vias: Table | None = None,
        speed: float = 1.0,
        entry: int = 0,
    ) -> Table:
        table = self._table(starts, ends)
        table[:, trials.KIND], table[:, trials.SHARE], table[:, trials.ENTRY] = kind, speed, entry
        table[:, trials.VIA : trials.VIA + 3] = starts if vias is None else vias
        trials.run_trials(*self.arrays, table)
        return table[:, trials.SECONDS]

    def can_walk(self, starts: Table, ends: Table) -> NDArray[np.bool_]:
        """At every speed: long strides can carry a body over a dip into which short ones fall."""
        good = np.ones(len(starts), dtype=bool)
        for speed in (1.0, *_SLOWER):
            good[good] = np.isfinite(self.seconds(WALK, starts[good], ends[good], speed=speed))
        return good

    def prove(self, kind: int, starts: Table, ends: Table, vias: Table) -> Proof:
        """A link must work from a standstill and from a sharp turn either way, since routes bend."""
        seconds, speeds = np.full(len(starts), np.inf), np.ones(len(starts))
        good = np.arange(len(starts))
        for speed in (1.0, *_SLOWER):
            for entry in (1, -1, 0):
                taken = self.seconds(kind, starts[good], ends[good], vias[good], speed, entry)
                good, taken = good[np.isfinite(taken)], taken[np.isfinite(taken)]
            speeds[good] = speed
            if speed == 1.0:
                seconds[good] = taken
        return Proof(np.full(len(starts), float(kind)), vias.copy(), seconds, speeds)

    def prove_leaps(self, starts: Table, ends: Table) -> Proof:
        """The gentlest of a drop, a jump and a double jump that gets there."""
        best = self.prove(DROP, starts, ends, starts)
        table = self._table(starts, ends)
        trials.find_take_offs(*self.arrays, table)
        edges = table[:, trials.VIA : trials.VIA + 3]
        run_up = np.linalg.norm((edges - starts)[:, :2], axis=1)
        for kind in (JUMP, DOUBLE_JUMP) if self.movement.double_jump_speed else (JUMP,):
            for back_off in _BACK_OFF:
                rest = np.flatnonzero(np.isinf(best.seconds))
                back = np.minimum(back_off * self.movement.radius / np.maximum(run_up[rest], 1.0), 1.0)
                vias = edges[rest] + (starts - edges)[rest] * back[:, None]
                proof = self.prove(kind, starts[rest], ends[rest], vias)
                for column, proved in zip(best, proof, strict=True):
                    column[rest] = proved
        return best

    def floors(self, xs: Table, ys: Table, top: float, bottom: float, most: int) -> Table:
        """Up to `most` places to stand, in the columns of a grid."""
        columns, found = np.empty((len(xs), len(ys), 4)), np.empty((most, 3))
        columns[..., 0], columns[..., 1], columns[..., 2], columns[..., 3] = xs[:, None], ys, top, bottom
        return found[: trials.find_floors(*self.arrays, columns.reshape(-1, 4), found)].copy()

    def walks_both_ways(self, a: Table, b: Table) -> NDArray[np.bool_]:
        return np.isfinite(self.seconds(WALK, a, b) + self.seconds(WALK, b, a))

    def landings(self, points: Table) -> Table:
        """Where bodies let go at `points` come down, leaving out those that die."""
        points = points.astype(np.float64)
        trials.find_landings(*self.arrays, points)
        return points[~np.isnan(points[:, 0])]

    @staticmethod
    def _table(starts: Table, ends: Table) -> Table:
        table = np.zeros((len(starts), trials.COLUMNS))
        table[:, trials.START : trials.START + 3], table[:, trials.END : trials.END + 3] = starts, ends
        return table
