"""Turn the results of a student's games into points, with the reasons."""

import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from fireteam.lab.grading.measures import MEASURES
from fireteam.lab.grading.rubric import Item
from fireteam.lab.results.rows import Row

Status = Literal["graded", "missing", "unusable", "broken", "incomplete"]


class Played(NamedTuple):
    side: str  # the student's
    row: Row


@dataclass(frozen=True)
class ItemMark:
    """What one student got for one item of a rubric."""

    item: str  # its name
    passed: bool | None  # None if the item could not be graded, through no fault of the student's
    points: float
    value: float | None  # the mean of what was measured
    why: str


@dataclass(frozen=True)
class Grade:
    """One row of a gradebook."""

    student: str
    status: Status
    total: float | None  # None while it is incomplete
    marks: list[ItemMark]
    note: str
    page: Path


def mark(item: Item, games: list[Played]) -> ItemMark:
    """A student's own failure settles an item, even if another of its games could not be played."""
    for _, row in games:
        if row.status == "forfeit":
            return failed(item, row.message)
    for _, row in games:
        if row.measure is False:
            return failed(item, row.message or "the scenario's condition was not met")
    if any(fault_in(item, row) for _, row in games):
        return ItemMark(item.name, None, 0.0, None, "this could not be graded, through no fault of yours")
    if not item.has_threshold:
        return ItemMark(item.name, True, item.points, None, "")
    value = round(statistics.fmean(value_of(item, each) for each in games), 6)
    passed = (item.at_least is None or value >= item.at_least) and (
        item.at_most is None or value <= item.at_most
    )
    found = f"{measured(item)}: {spell(value)}" + (f" (the mean of {len(games)})" if len(games) > 1 else "")
    return ItemMark(item.name, passed, item.points * passed, value, f"{found}. Needed: {_wanted(item)}")


def failed(item: Item, why: str) -> ItemMark:
    return ItemMark(item.name, False, 0.0, None, why)


def fault_in(item: Item, row: Row) -> str:
    """What went wrong that the teacher has to mend, if anything."""
    if row.status == "error":
        return row.traceback + row.message
    if row.status == "ok" and item.scenario and row.measure is not False:
        if item.has_threshold and row.measure is True:
            return f"{item.scenario} returned no number to compare with the item's threshold"
        if not item.has_threshold and row.measure is not True:
            return f"{item.scenario} returned a number, but the item has neither `at_least` nor `at_most`"
    return ""


def value_of(item: Item, game: Played) -> float:
    if item.scenario:
        assert game.row.measure is not None
        return game.row.measure
    assert game.row.result
    return MEASURES[item.measure].of(game.row.result, game.side)


def measured(item: Item) -> str:
    return (item.measure or "result") if item.scenario else MEASURES[item.measure].words


def spell(number: float) -> str:
    """With all the digits that are compared, or a near miss would look like a pass."""
    return f"{number + 0.0:.6f}".rstrip("0").rstrip(".")


def _wanted(item: Item) -> str:
    bounds = {"at least": item.at_least, "at most": item.at_most}
    return " and ".join(f"{words} {spell(bound)}" for words, bound in bounds.items() if bound is not None)
