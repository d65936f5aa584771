"""Report on a match's commanders: their figures, warnings and traces."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from msgspec import structs

from fireteam.common.errors import UserCodeError
from fireteam.common.files import write_file
from fireteam.match.result import CommanderResult
from fireteam.match.sides.launch import defused
from fireteam.match.sides.local import LocalSide
from fireteam.match.sides.side import Side

_MAX_TROUBLE = 10_000  # characters
_SETTLED = 5.0  # game seconds; nobody has orders on the first tick, so a shorter match proves nothing


def summarise(side: Side) -> CommanderResult:
    """The team says so itself, so it is held to what can be stored."""
    told = side.own.ask(_summary)
    share = told.share_under_orders if 0 <= told.share_under_orders <= 1 else 0.0
    trouble = defused(told.last_trouble[:_MAX_TROUBLE])
    return structs.replace(told, share_under_orders=share, last_trouble=trouble)


def _summary(side: LocalSide) -> CommanderResult:
    assert side.squad.commander
    record = side.squad.commander.record
    return CommanderResult(
        replans=record.replans,
        no_plan=record.no_plan,
        over_budget=record.over_budget,
        orders=record.orders,
        orders_done=record.orders_done,
        orders_failed=record.orders_failed,
        share_under_orders=round(record.seconds_under_orders / (record.seconds or 1.0), 3),
        last_trouble=record.last_trouble[:_MAX_TROUBLE],
    )


def warning(team: str, side: str, result: CommanderResult, mode: str, seconds: float) -> str | None:
    """So that a broken strategy does not pass for a weak one."""
    if result.share_under_orders >= 0.5 or seconds < _SETTLED:
        return None
    if result.orders_done > result.orders_failed and not (result.no_plan or result.over_budget):
        return None  # it works, and leaves its bots alone between orders, as Hoang's does
    return (
        f"{team}'s bots ({side}) decided for themselves {1 - result.share_under_orders:.0%} of the time, "
        f"so the score says little about its strategy for {mode}. {result.no_plan + result.over_budget} of "
        f"{result.replans} replans gave no plan, and {result.orders_failed} of {result.orders} orders failed"
        + (f". Last: {result.last_trouble}" if result.last_trouble else "")
    )


def save_trace(sides: Iterable[Side], path: Path) -> None:
    """The latest decisions, as many as leave the file small enough for the planner to read."""
    problems = []
    for side in sides:
        with contextlib.suppress(UserCodeError):  # its process has gone, and its plans with it
            problems += side.own.ask(_problems)
    latest = _fitting(sorted(problems, key=lambda each: each[0], reverse=True))
    write_file(path, "".join(text for _, text in reversed(latest)).encode())


def _problems(side: LocalSide) -> list[tuple[float, str]]:
    """With their times, the latest first."""
    assert side.squad.commander
    decisions = sorted(side.squad.commander.record.trace, key=lambda each: each.time, reverse=True)
    return _fitting((each.time, f"{each.as_problem()}\n") for each in decisions)


def _fitting(problems: Iterable[tuple[float, str]]) -> list[tuple[float, str]]:
    from fireteam.htn.limits import MAX_BYTES

    kept, room = [], MAX_BYTES
    for problem in problems:
        if (room := room - len(problem[1].encode())) < 0:
            break
        kept.append(problem)
    return kept
