"""Search in the narrowest way first, and widen the search only while it finds too few plans."""

from collections.abc import Sequence

from fireteam.htn.compile.program import Program
from fireteam.htn.compile.runtime import Run
from fireteam.htn.limits import MAX_REPEATS
from fireteam.htn.run.loops import LoopFreeSearch
from fireteam.htn.run.search import Found, Search
from fireteam.htn.syntax.model import TaskList

Attempt = tuple[Program, TaskList]


def search_in_turn(
    attempts: Sequence[Attempt],
    run: Run,
    plans: float | None,
    cheapest: bool,
    max_depth: float | None,
    detect_loops: bool,
) -> Search:
    """The last search that was needed. The last attempt must allow every plan that the others do."""
    if cheapest or plans is None:
        attempts = attempts[-1:]
    found: list[Found] = []
    repeats, one_plan = 0, plans == 1 and not cheapest and max_depth is None
    while True:
        for program, tasks in attempts:
            search = (
                LoopFreeSearch(program, run, repeats, one_plan=one_plan)
                if detect_loops
                else Search(program, run)
            )
            search.explore(tasks, plans, cheapest, max_depth)
            search.found = found = max(search.found, found, key=len)
            if search.stopped or len(found) == plans:
                return search
        if found or not search.cut or repeats >= MAX_REPEATS:
            return search
        repeats = 2 * repeats or 1
