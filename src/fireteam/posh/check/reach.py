"""Ask whether some values of the senses would make one trigger hold and others not.

Senses count as independent of each other, so "no" is certain and "yes" may be too generous.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from fireteam.common.errors import Finding
from fireteam.posh.compile.program import Check, Junction, Test
from fireteam.posh.registry import fail, succeed
from fireteam.posh.run.triggers import OPERATORS

MAX_WORK = 1_000_000  # tests looked at for one plan; after that the answer is always yes

Trigger = tuple[Test, ...]
World = dict[object, object]  # a value for some of the subjects

_OTHER = "\0"  # a value that no plan names


class Reach:
    def __init__(self) -> None:
        self._work = 0

    def possible(self, holds: Trigger, fails: Sequence[Trigger]) -> bool:
        if self._work > MAX_WORK:
            return True
        question = Junction("and", (*holds, *(Junction("not", (Junction("and", each),)) for each in fails)))
        checks: dict[object, list[Check]] = {}
        for check in _checks(question):
            checks.setdefault(_subject(check), []).append(check)
            self._work += 1
        waiting: list[World] = [{}]
        while waiting and self._work <= MAX_WORK:
            world = waiting.pop()
            answer = self._decide(question, world)
            if isinstance(answer, Check):
                subject = _subject(answer)
                values = _telling_values(checks[subject])
                waiting += [world | {subject: value} for value in values]
                self._work += len(values) + len(checks[subject])
            elif answer is not False:
                return True
        return bool(waiting)

    def _decide(self, test: Test, world: World) -> bool | Check | Finding:
        """Whether the test holds, or else the first part of it that the world leaves open."""
        self._work += 1
        if isinstance(test, Finding):
            return test
        if isinstance(test, Check):
            if (subject := _subject(test)) not in world:
                return test
            try:
                return bool(OPERATORS[test.source.operator](world[subject], test.operand))
            except TypeError:
                return False
        if test.operator == "not":
            answer = self._decide(test.parts[0], world)
            return not answer if isinstance(answer, bool) else answer
        decisive = test.operator == "or"
        open_parts = []
        for part in test.parts:
            if (answer := self._decide(part, world)) is decisive:
                return decisive
            if not isinstance(answer, bool):
                open_parts.append(answer)
        return min(open_parts, key=lambda part: isinstance(part, Finding), default=not decisive)


def _checks(test: Test) -> Iterator[Check]:
    if isinstance(test, Junction):
        for part in test.parts:
            yield from _checks(part)
    elif isinstance(test, Check):
        yield test


def _subject(check: Check) -> object:
    """A variable can be overridden, so it is as free as a sense."""
    return check.use.identity if check.use else check.source.call.name


def _telling_values(checks: list[Check]) -> Sequence[object]:
    """Enough values of one subject to give every outcome of its checks."""
    use = checks[0].use
    if use is None:
        if isinstance(checks[0].value, bool):
            return [False, True]
    elif use.primitive.code in (succeed, fail):
        return [use.primitive.code(None)]
    elif (domain := use.primitive.signature.returns).types == (bool,):
        return [*domain.values, False, True]
    elif domain.values and not domain.types:
        return domain.values
    operands = [check.operand for check in checks if check.source.operator]
    if all(isinstance(operand, bool) for operand in operands):
        return [False, True]
    numbers = sorted({0, *(operand for operand in operands if isinstance(operand, int | float))})
    between = [(low + high) / 2 for low, high in pairwise([numbers[0] - 2, *numbers, numbers[-1] + 2])]
    others = [operand for operand in operands if not isinstance(operand, int | float)]
    strings = [operand + _OTHER for operand in others if isinstance(operand, str)]
    return [*numbers, *between, *dict.fromkeys([*others, *strings, *([""] if strings else [])])]
