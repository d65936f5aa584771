"""The rules of which a learned strategy is a list, and what a list does at many moments at once.

A rule names no point, player or map. shop_domain.py puts the same rules into SHOP.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.training.strategy.moments import AT_POINT, NOWHERE, Ints, Moments
from fireteam.training.strategy.tracks import NOBODY, THEM, US

Mask = NDArray[np.bool_]


class Term(NamedTuple):
    holds: Callable[[Moments], Mask]
    words: str
    shop: str = ""


def _always(moments: Moments) -> Mask:
    return np.ones(1, bool)


def _all_ours(moments: Moments) -> Mask:
    return np.asarray(~(moments.owners < US).any(axis=1))


def _central(moments: Moments) -> Mask:
    gaps = np.where(np.isfinite(moments.gaps), moments.gaps, -1)
    return np.asarray(gaps <= np.sort(gaps, axis=1)[:, -2:][:, :1])  # the second widest


def _carries_on(moments: Moments) -> Mask:
    points = np.arange(moments.owners.shape[1])
    return np.asarray((moments.headings[..., None] == points) & (moments.distances > AT_POINT))


def _within(seconds: int) -> Term:
    words = f"the nearest free bot, if within {seconds} s,"
    return Term(lambda at: at.distances <= seconds, words, f"(call <= ?seconds {seconds})")


# Of a moment.
WHEN = {
    "": Term(_always, ""),
    "all-ours": Term(_all_ours, "while all points are ours", "(not (wanted ?any))"),
    "some-wanted": Term(lambda at: ~_all_ours(at), "while some point is not ours", "(:first (wanted ?any))"),
    "ahead": Term(lambda at: at.leads > 0, "while we lead", "(lead ?lead) (call > ?lead 0)"),
    "not-ahead": Term(lambda at: at.leads <= 0, "unless we lead", "(lead ?lead) (call <= ?lead 0)"),
}
# Of a point.
WHOSE = {
    "any": Term(_always, "", "(point ?point)"),
    "wanted": Term(lambda at: at.owners < US, "is not ours", "(wanted ?point)"),
    "ours": Term(lambda at: at.owners == US, "is ours", "(owner ?point us)"),
    "theirs": Term(lambda at: at.owners == THEM, "is theirs", "(owner ?point them)"),
    "neutral": Term(lambda at: at.owners == NOBODY, "is nobody's", "(owner ?point nobody)"),
}
WHERE = {
    "": Term(_always, ""),
    "central": Term(_central, "is not the remotest", "(not (remotest ?point))"),
}
# Of a bot and a point.
WHO = {
    "nearest": Term(_always, "the nearest free bot"),
    **{f"within-{seconds}": _within(seconds) for seconds in (1, 2, 4, 8)},
    "from-afar": Term(
        lambda at: at.distances > AT_POINT,
        "the nearest free bot that is not there yet",
        f"(call > ?seconds {AT_POINT:g})",
    ),
    "carry-on": Term(
        _carries_on, "a bot that is on its way", f"(heading ?bot ?point) (call > ?seconds {AT_POINT:g})"
    ),
    # These choose the point first, by how long it has had its owner, and then the nearest bot.
    "oldest": Term(_always, "the nearest free bot"),
    "newest": Term(_always, "the nearest free bot"),
}
BY_AGE = {"oldest": -1, "newest": 1}
ROOM = (0, 1, 2)  # the most bots that a point may have been given, with this one; 0 for any number

_AGE_FIRST = 1e7  # makes a tick of age outweigh any distance


class Rule(NamedTuple):
    """Send bots to points, the nearest pair first, for as long as any pair fits."""

    when: str = ""
    whose: str = "any"
    where: str = ""
    room: int = 0
    who: str = "nearest"


OPTIONS: dict[str, Sequence[object]] = {
    "when": list(WHEN),
    "whose": list(WHOSE),
    "where": list(WHERE),
    "room": ROOM,
    "who": list(WHO),
}


def apply_rule(rule: Rule, moments: Moments, sent: Ints) -> Ints:
    """`sent` has each bot's point so far, by moment. Gives the same after the rule."""
    points = WHOSE[rule.whose].holds(moments) & WHERE[rule.where].holds(moments)
    fits = WHEN[rule.when].holds(moments)[:, None, None] & points[..., None, :] & WHO[rule.who].holds(moments)
    keys = np.where(fits & (sent == NOWHERE)[..., None], moments.distances, np.inf)
    if rule.who in BY_AGE:
        keys += BY_AGE[rule.who] * _AGE_FIRST * np.nan_to_num(moments.held_for)[:, None, :]
    if not rule.room:
        return np.where(np.isfinite(keys).any(axis=2), keys.argmin(axis=2), sent)
    sent, width = sent.copy(), keys.shape[2]
    crowds = (sent[..., None] == np.arange(width)).sum(axis=1)
    keys[np.broadcast_to((crowds >= rule.room)[:, None, :], keys.shape)] = np.inf
    rows = np.arange(len(sent))
    while len(rows):
        flat = keys[rows].reshape(len(rows), -1)
        pairs = flat.argmin(axis=1)
        found = np.isfinite(flat[np.arange(len(rows)), pairs])
        rows, (bots, goals) = rows[found], divmod(pairs[found], width)
        sent[rows, bots], keys[rows, bots] = goals, np.inf
        crowds[rows, goals] += 1
        full = crowds[rows, goals] >= rule.room
        keys[rows[full], :, goals[full]] = np.inf
    return sent


def follow(rules: Sequence[Rule], moments: Moments) -> list[Ints]:
    """Where the bots have been sent: before any rule, and after each."""
    stages = [np.full(moments.goals.shape, NOWHERE)]
    for rule in rules:
        stages.append(apply_rule(rule, moments, stages[-1]))
    return stages
