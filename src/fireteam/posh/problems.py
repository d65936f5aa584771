"""What the parser, the compiler and the checker find wrong with a plan."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from fireteam.common.errors import InputError, Place, nearest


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
        self._found: dict[Problem, None] = {}

    def error(self, place: Place, cause: str, cure: str = "") -> Problem:
        problem = Problem(place, "error", cause, cure)
        self._found[problem] = None
        return problem

    def warn(self, place: Place, cause: str, cure: str = "") -> None:
        self._found[Problem(place, "warning", cause, cure)] = None

    def in_order(self) -> list[Problem]:
        return sorted(self._found)

    def errors(self) -> list[Problem]:
        return [problem for problem in self.in_order() if problem.severity == "error"]

    def raise_first_error(self) -> None:
        if errors := self.errors():
            raise errors[0].as_error()

    def suggest(self, name: str, known: Iterable[str], otherwise: str) -> str:
        """A cure that names the nearest known name. The search is slow, so a flood of problems gets none."""
        guess = nearest(name, known) if len(self._found) < 200 else None
        return f"Did you mean {guess!r}?" if guess else otherwise
