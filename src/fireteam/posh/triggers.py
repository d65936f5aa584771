"""Turn a program's tests into calls that one agent can make."""

import operator
from collections.abc import Callable
from typing import Any, NoReturn

from fireteam.common.errors import Finding, InputError
from fireteam.posh.agent import Agent, failure
from fireteam.posh.program import Check, Junction, Path, Test, Use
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


def always() -> bool:
    return True


def all_of(probes: list[Probe]) -> Probe:
    if not probes:
        return always
    if len(probes) == 1:
        return probes[0]
    left, right = all_of(probes[: len(probes) // 2]), all_of(probes[len(probes) // 2 :])
    return lambda: left() and right()


def _link(test: Test, agent: Agent, path: Path) -> Probe:
    if isinstance(test, Finding):

        def broken() -> NoReturn:
            raise test.as_error()

        return broken
    if isinstance(test, Junction):
        parts = [_link(part, agent, path) for part in test.parts]
        if test.operator == "or":
            return lambda: any(part() for part in parts)
        both = all_of(parts)
        return both if test.operator == "and" else lambda: not both()
    if test.use is not None and test.source.operator in (None, "==") and agent.events is None:
        return _link_quick(test, test.use, agent)
    return _link_check(test, agent, path)


def _link_quick(check: Check, use: Use, agent: Agent) -> Probe:
    """The two commonest tests, which take most of a tick, with nothing to spare."""
    read, operand = agent.bind(use, "query"), check.operand

    def is_true() -> bool:
        try:
            return not not read()  # noqa: SIM208 - quicker than bool()
        except Exception as error:
            raise failure(use, error) from error

    def is_equal() -> bool:
        try:
            return not not read() == operand  # noqa: SIM201, SIM208
        except Exception as error:
            raise failure(use, error) from error

    return is_equal if check.source.operator else is_true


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
