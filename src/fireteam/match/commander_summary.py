"""Report on a match's commanders: their figures, warnings and traces."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from fireteam.common.files import write_file
from fireteam.match.result import CommanderResult

if TYPE_CHECKING:
    from fireteam.bots.commander.commander import Commander

_SETTLED = 5.0  # game seconds; nobody has orders on the first tick, so a shorter match proves nothing


def summarise(commander: "Commander") -> CommanderResult:
    record = commander.record
    return CommanderResult(
        replans=record.replans,
        no_plan=record.no_plan,
        over_budget=record.over_budget,
        orders=record.orders,
        orders_done=record.orders_done,
        orders_failed=record.orders_failed,
        share_under_orders=round(record.seconds_under_orders / (record.seconds or 1.0), 3),
        last_trouble=record.last_trouble,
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


def save_trace(commanders: Iterable["Commander"], path: Path) -> None:
    """The latest decisions, as many as leave the file small enough for the planner to read."""
    from fireteam.htn.limits import MAX_BYTES

    decisions = [decision for commander in commanders for decision in commander.record.trace]
    problems, room = [], MAX_BYTES
    for decision in sorted(decisions, key=lambda each: each.time, reverse=True):
        problem = f"{decision.as_problem()}\n".encode()
        if (room := room - len(problem)) < 0:
            break
        problems.append(problem)
    write_file(path, b"".join(reversed(problems)))
