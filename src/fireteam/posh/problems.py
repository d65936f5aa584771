"""What the parser, the compiler and the checker find wrong with a plan."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from fireteam.common.errors import InputError, Place, nearest

MAX_COMPARISONS = 20_000  # of names, for suggestions; a flood of problems then goes without


class Problem(NamedTuple):
    """An error stops a plan from running; a warning does not."""

    place: Place
    severity: Literal["error", "warning"]
    cause: str
    cure: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.cause}" + (f". {self.cure}" if self.cure else "")

    def as_error(self) -> InputError:
        return InputError(self.cause, self.place, self.cure)


class Problems:
    """Collects problems, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[Place, str], Problem] = {}
        self._comparisons = 0

    def add(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self._found.setdefault((problem.place, problem.cause), problem)

    def error(self, place: Place, cause: str, cure: str = "") -> Problem:
        self.add([problem := Problem(place, "error", cause, cure)])
        return problem

    def warn(self, place: Place, cause: str, cure: str = "") -> None:
        self.add([Problem(place, "warning", cause, cure)])

    def in_order(self) -> list[Problem]:
        return sorted(self._found.values())

    def errors(self) -> list[Problem]:
        return [problem for problem in self.in_order() if problem.severity == "error"]

    def raise_first_error(self) -> None:
        if errors := self.errors():
            raise errors[0].as_error()

    def suggest(self, name: str, known: Collection[str], otherwise: str) -> str:
        """A cure that names the nearest known name, if one is near."""
        self._comparisons += len(known)
        guess = nearest(name, known) if self._comparisons <= MAX_COMPARISONS else None
        return f"Did you mean {guess!r}?" if guess else otherwise
