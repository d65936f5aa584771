"""Bradley-Terry ratings, on Elo's scale."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special
from scipy.sparse.csgraph import connected_components

from fireteam.stats.intervals import Estimate

ELO = 400 / math.log(10)  # rating points for one unit of log odds
_DOUBT = 4.0  # imagined seeds whose matches go together wholly; they keep a small sample's intervals wide

Matrix = NDArray[np.float64]


class Meeting(NamedTuple):
    """The matches of two teams on one seed."""

    team: str
    opponent: str
    points: float  # the team's: 1 for a win and a half for a draw
    matches: int


class Rating(NamedTuple):
    estimate: Estimate  # the mean of a group is 0
    group: int  # teams that are joined by a chain of matches; ratings compare only within one


def rate(meetings: Sequence[Meeting]) -> dict[str, Rating]:
    """Each team is given one imagined draw, shared among its opponents, so that every rating is finite.

    The interval of a team that dropped no point has no upper end, and of one that took none no lower end.
    """
    names = sorted({name for meeting in meetings for name in meeting[:2]})
    if not names:
        return {}
    number = {name: index for index, name in enumerate(names)}
    teams, opponents = np.array([(number[each.team], number[each.opponent]) for each in meetings]).T
    points, matches = np.array([meeting[2:] for meeting in meetings], float).T
    taken = np.zeros((len(names), len(names)))
    np.add.at(taken, (teams, opponents), points)
    np.add.at(taken, (opponents, teams), matches - points)
    met = taken + taken.T > 0
    imagined = met * np.add.outer(1 / met.sum(axis=1), 1 / met.sum(axis=1)) / 4
    count, groups = connected_components(met)
    together = groups[:, None] == groups
    centring = together / together.sum(axis=1)

    strengths, _ = _fit(taken + imagined, centring)
    chances = special.expit(strengths[teams] - strengths[opponents])
    dispersion = _dispersion(points, matches, chances, fitted=len(names) - count)
    strengths, covariance = _fit(taken / dispersion + imagined, centring)

    halves = special.ndtri(0.975) * np.sqrt(np.diag(covariance))
    lows = np.where(taken.sum(axis=1) > 0, strengths - halves, -np.inf)
    highs = np.where(taken.sum(axis=0) > 0, strengths + halves, np.inf)
    rows = (ELO * np.stack([strengths, lows, highs], axis=1)).tolist()
    return {name: Rating(Estimate(*rows[index]), int(groups[index])) for name, index in number.items()}


def _fit(taken: Matrix, centring: Matrix) -> tuple[Matrix, Matrix]:
    """The likeliest log strengths and their covariance, by Newton's method."""
    played, strengths = taken + taken.T, np.zeros(len(taken))
    for _ in range(200):
        chances = special.expit(strengths[:, None] - strengths)
        weights = played * chances * chances.T
        # Information says nothing of a group's mean, which `centring` pins at zero.
        covariance = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + centring) - centring
        step = covariance @ (taken - played * chances).sum(axis=1)
        strengths += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    return strengths, covariance


def _dispersion(points: Matrix, matches: Matrix, chances: Matrix, fitted: int) -> float:
    """How many times more a seed's points vary than if its matches were independent; at least 1."""
    variances, size = matches * chances * (1 - chances), float(matches.mean())
    expected = variances.sum() * max(0, len(points) - fitted) / len(points)
    imagined = _DOUBT * size / 4
    squares = ((points - matches * chances) ** 2).sum()
    return max(1.0, float((squares + imagined * size) / (expected + imagined)))
