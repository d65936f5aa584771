"""Collect what is wrong with a plan or a domain, so that all of it can be reported at once."""

from collections.abc import Collection, Iterable

from fireteam.common.errors import Finding, Place, nearest

MAX_COMPARISONS = 20_000  # of names, for suggestions; a flood of problems then goes without


class Problems:
    """Collects problems, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[Place, str], Finding] = {}
        self._comparisons = 0

    def add(self, problems: Iterable[Finding]) -> None:
        for problem in problems:
            self._found.setdefault((problem.place, problem.cause), problem)

    def error(self, place: Place, cause: str, cure: str = "") -> Finding:
        self.add([problem := Finding(place, "error", cause, cure)])
        return problem

    def warn(self, place: Place, cause: str, cure: str = "") -> None:
        self.add([Finding(place, "warning", cause, cure)])

    def in_order(self) -> list[Finding]:
        return sorted(self._found.values())

    def errors(self) -> list[Finding]:
        return [problem for problem in self.in_order() if problem.severity == "error"]

    def raise_first_error(self) -> None:
        if errors := self.errors():
            raise errors[0].as_error()

    def suggest(self, name: str, known: Collection[str], otherwise: str) -> str:
        """A cure that names the nearest known name, if one is near."""
        self._comparisons += len(known)
        guess = nearest(name, known) if self._comparisons <= MAX_COMPARISONS else None
        return f"Did you mean {guess!r}?" if guess else otherwise
