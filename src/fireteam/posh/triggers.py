"""Turn a program's tests into calls that one agent can make."""

import operator
from collections.abc import Callable
from typing import Any, NoReturn

from fireteam.common.errors import InputError
from fireteam.posh.agent import Agent, failure
from fireteam.posh.problems import Problem
from fireteam.posh.program import Check, Junction, Path, Test
from fireteam.posh.trace import Reading
from fireteam.posh.values import spell

Probe = Callable[[], object]  # its answer counts as true or false

OPERATORS: dict[str | None, Callable[[Any, Any], Any]] = {
    None: lambda value, _: value,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": lambda value, operand: value == operand or value < operand,  # so that nil <= nil
    ">=": lambda value, operand: value == operand or value > operand,
}


def link_all(tests: tuple[Test, ...], agent: Agent, path: Path) -> Probe:
    """A probe for whether all the tests hold. It stops at the first that does not."""
    return all_of([_link(test, agent, path) for test in tests])


def all_of(probes: list[Probe]) -> Probe:
    if len(probes) == 1:
        return probes[0]
    if len(probes) == 2:
        first, second = probes
        return lambda: first() and second()
    return lambda: all(probe() for probe in probes)


def _link(test: Test, agent: Agent, path: Path) -> Probe:
    if isinstance(test, Problem):

        def broken() -> NoReturn:
            raise test.as_error()

        return broken
    if isinstance(test, Junction):
        parts = [_link(part, agent, path) for part in test.parts]
        if test.operator == "or":
            return lambda: any(part() for part in parts)
        both = all_of(parts)
        return both if test.operator == "and" else lambda: not both()
    return _link_check(test, agent, path)


def _link_check(check: Check, agent: Agent, path: Path) -> Probe:
    source, use, operand = check.source, check.use, check.operand
    read = agent.bind(use, "query") if use else lambda: check.value
    compare = OPERATORS[source.operator]
    events, text = agent.events, str(source) if agent.events is not None else ""

    def probe() -> bool:
        try:
            value = read()
        except Exception as error:
            raise failure(use, error) from error  # type: ignore[arg-type]
        try:
            holds = bool(compare(value, operand))
        except Exception:
            cause = f"{source} cannot be decided, because {source.call.name} is {spell(value)[:80]}"
            raise InputError(
                cause, source.place, "Order numbers against numbers, and strings against strings"
            ) from None
        if events is not None:
            events.append(Reading(path, source.place, text, value, holds))
        return holds

    return probe
