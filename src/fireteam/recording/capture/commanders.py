"""A commander's plans, and the tasks that its bots have from them."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from fireteam.bots.bot import Bot
from fireteam.recording.records import Replan, Task

if TYPE_CHECKING:
    from fireteam.bots.commander.commander import Commander


class CommanderWatch:
    def __init__(self, commander: "Commander") -> None:
        self._commander = commander
        self._seen = 0

    def replans(self, now: float) -> Iterator[Replan]:
        """Those made since the last call."""
        record = self._commander.record
        count, self._seen = min(record.replans - self._seen, len(record.trace)), record.replans
        for index in range(-count, 0):
            from fireteam.htn import format_term  # not at the top, since most matches need no planner

            decision = record.trace[index]
            tree = decision.outcome.tree
            yield Replan(
                now,
                self._commander.team.side,
                decision.name,
                decision.reason,
                [format_term(fact) for fact in decision.facts],
                format_term(decision.task),
                "" if decision.outcome.status == "plan" else decision.trouble,
                [Task(format_term(it.task), it.depth, it.parent, it.branch, it.step) for it in tree.nodes]
                if tree
                else [],
            )


def task_reader(commander: "Commander | None", bot: Bot) -> Callable[[], tuple[str, ...]]:
    return commander.duties[bot.name].describe if commander and bot.name in commander.duties else tuple
