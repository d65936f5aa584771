"""What a commander planned, and how it went."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from fireteam.bots.commander.vocabulary import Atom
from fireteam.htn import Outcome, format_problem

_MAX_DECISIONS = 5_000  # kept; the oldest go


class Decision(NamedTuple):
    """One run of the planner."""

    name: str  # such as "red-plan-12"
    time: float
    reason: str
    facts: list[Atom]
    task: Atom
    domain: str
    outcome: Outcome

    @property
    def trouble(self) -> str:
        """Why there is no plan."""
        outcome = self.outcome
        return f"{outcome.status}: {outcome.limit_detail or outcome.failure}".removesuffix(": None")

    def as_problem(self) -> str:
        """The facts as a problem for `fireteam htn solve`, under a comment that holds the plan's tree."""
        tree = self.outcome.tree
        lines = [f"At {self.time:.2f} s, because {self.reason}:", *str(tree or self.trouble).splitlines()]
        comment = "".join(f"; {line}\n" for line in lines)
        return comment + format_problem(self.name, self.domain, self.facts, [self.task])


@dataclass
class Record:
    trace: deque[Decision] = field(default_factory=lambda: deque(maxlen=_MAX_DECISIONS))
    replans: int = 0
    no_plan: int = 0
    over_budget: int = 0
    orders: int = 0  # begun
    orders_done: int = 0
    orders_failed: int = 0
    seconds: float = 0.0  # of the bots' lives, summed
    seconds_under_orders: float = 0.0
    last_failure: Decision | str = ""  # a decision is explained only when somebody asks

    @property
    def last_trouble(self) -> str:
        failure = self.last_failure
        return failure if isinstance(failure, str) else f"{failure.name} found {failure.trouble}"
