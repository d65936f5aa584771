"""What a search found. Trees and explanations are worked out when they are first read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from fireteam.htn.run.failure import Failure
from fireteam.htn.run.search import Found, history
from fireteam.htn.run.tree import Tree
from fireteam.htn.syntax.dialects import Dialect, spell_jshop1
from fireteam.htn.terms import Atom, resolve, to_python


class Plan:
    """`steps` are tuples such as `("!go", "red1", "point2")`, the `!!` ones included."""

    def __init__(self, found: Found, dialect: Dialect) -> None:
        self._found = found
        self._dialect = dialect
        steps = [step.task for step in history(found.last) if not step.branch]
        if found.bindings:
            steps = [resolve(step, found.bindings) for step in steps]
        self.steps: list[Atom] = list(map(to_python, steps))
        self.cost: float = found.last.cost

    @property
    def written(self) -> list[Atom]:
        """The steps as the dialect spells them. Internal."""
        return list(map(spell_jshop1, self.steps)) if self._dialect.spells_list else self.steps

    @property
    def orders(self) -> list[Atom]:
        """The steps that are not bookkeeping, each under a name that begins with `!`. Internal."""
        marked = [(self._dialect.marked(step[0]), *step[1:]) for step in self.steps]
        return [step for step in marked if not step[0].startswith("!!")]

    @cached_property
    def tree(self) -> Tree:
        return Tree(self._found)

    def __repr__(self) -> str:
        return f"Plan(steps={self.steps}, cost={self.cost})"


@dataclass(eq=False)
class Outcome:
    plans: list[Plan]
    nodes: int
    limit: str | None  # "node limit", "depth limit", "time limit" or "size limit", if one was reached
    limit_detail: str
    _explain: Callable[[], Failure] | None = field(repr=False)
    looping: bool = False  # whether a limit ended a search that was in a loop

    @property
    def status(self) -> str:
        """Either "plan", or "no plan" if there is none, or the limit reached before one was found."""
        return "plan" if self.plans else self.limit or "no plan"

    @property
    def plan(self) -> list[Atom]:
        """The first plan's steps. A plan can be empty too, so ask `status` whether there is one."""
        return self.plans[0].steps if self.plans else []

    @property
    def cost(self) -> float | None:
        return self.plans[0].cost if self.plans else None

    @property
    def tree(self) -> Tree | None:
        return self.plans[0].tree if self.plans else None

    @cached_property
    def failure(self) -> Failure | None:
        """Without a plan, the deepest task that failed, if any did."""
        return self._explain() if self._explain else None
