"""Turn a program's tests into functions that one agent can call.

Reading triggers is most of a tick, so they are written out as the source of a Python function.
No text from a plan goes into that source: every sense and value is handed over as an object, named by number.
Agents share the function unless it refers to something of their own: a period, a class instance or a trace.
`steps` shows an example.
"""

import functools
import inspect
import operator
from collections.abc import Callable, Mapping
from types import CodeType, FunctionType
from typing import Any

from fireteam.common.errors import Finding, InputError
from fireteam.posh.compile.program import Block, Check, Junction, Option, Path, Use
from fireteam.posh.run.agent import Agent, failure
from fireteam.posh.run.trace import Reading
from fireteam.posh.values import spell

Probe = Callable[[], bool]

OPERATORS: dict[str | None, Callable[[Any, Any], Any]] = {
    None: lambda value, _: value,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": lambda value, operand: value == operand or value < operand,  # so that nil <= nil
    ">=": lambda value, operand: value == operand or value > operand,
}
_SPELT = {None: "{0}", "==": "{0} == {1}", "!=": "{0} != {1}", "<": "{0} < {1}", ">": "{0} > {1}"}
_SPELT |= {"<=": "{0} == {1} or {0} < {1}", ">=": "{0} == {1} or {0} > {1}"}


def link_goal_test(block: Block, agent: Agent) -> Probe:
    """A probe for whether all the tests of its goal hold. It stops at the first that does not."""
    if not (test := shared(block, "goal", agent)):
        writer = Writer(agent, "context")
        writer.junction(Junction("and", block.goal), block.path, 0)
        test = writer.finish("holds", block, "goal")
    return FunctionType(test.__code__, test.__globals__, argdefs=(agent.context,))


def shared(block: Block, part: str, agent: Agent) -> FunctionType | None:
    """The function that another agent has written, if this one can use it."""
    return block.written.get(part) if agent.events is None else None


class Writer:
    """Writes a function that has `context` among its variables. A junction leaves its answer in `holds`."""

    def __init__(self, agent: Agent, parameter: str, **names: object) -> None:
        self._agent = agent
        self._is_personal = agent.events is not None
        self._lines = [f"def written({parameter}):", " try:"]
        self._culprits: dict[int, Use | Check] = {}  # by line: the call or the comparison made there
        self._names = names | {"explain": functools.partial(_explain, self._culprits)}

    def name(self, value: object) -> str:
        name = f"_{len(self._names)}"
        self._names[name] = value
        return name

    def write(self, depth: int, line: str, culprit: Use | Check | None = None) -> None:
        self._lines.append(" " * (depth + 2) + line)
        if culprit:
            self._culprits[len(self._lines)] = culprit

    def gate(self, is_due: Probe, option: Option, depth: int) -> None:
        """Break unless the option's period has passed."""
        self._is_personal = True
        self.write(
            depth, f"if not {self.name(is_due)}(): {self._refusal(option, 'its period has not passed')}"
        )

    def trigger(self, option: Option, depth: int) -> None:
        """Break at the first test of the option's trigger that does not hold."""
        refusal = self._refusal(option, "its trigger does not hold")
        for test in option.trigger:
            if isinstance(test, Check) and self._agent.events is None:
                self._compare(test, depth, f"if not ({{}}): {refusal}")
            else:
                self.junction(Junction("and", (test,)), option.path, depth)
                self.write(depth, f"if not holds: {refusal}")

    def junction(self, junction: Junction, path: Path, depth: int) -> None:
        if not junction.parts:
            self.write(depth, f"holds = {junction.operator != 'or'}")
        for index, part in enumerate(junction.parts):
            if index:
                self.write(depth, "if not holds:" if junction.operator == "or" else "if holds:")
            inner = depth + 1 if index else depth
            if isinstance(part, Finding):
                self.write(inner, f"raise {self.name(part)}.as_error()")
            elif isinstance(part, Junction):
                self.junction(part, path, inner)
            else:
                self._check(part, path, inner)
        if junction.operator == "not":
            self.write(depth, "holds = not holds")

    def call(self, use: Use) -> str:
        """A sense, or an action that is a plain function."""
        self._is_personal |= inspect.isclass(use.primitive.code)
        call = self._agent.bind(use, "query")
        arguments = ["context", *map(self.name, call.args[1:])]
        if call.keywords:
            arguments.append(f"**{self.name(call.keywords)}")
        return f"{self.name(call.func)}({', '.join(arguments)})"

    def finish(self, answer: str, block: Block, part: str) -> FunctionType:
        ending = [f"  return {answer}", " except Exception as error:", "  explain(error, locals()); raise"]
        # A copy of the code, since the interpreter tunes it to the globals that it meets.
        function = FunctionType(_compiled("\n".join(self._lines + ending)).replace(), self._names)
        if not self._is_personal:
            block.written[part] = function
        return function

    def _refusal(self, option: Option, reason: str) -> str:
        if self._agent.events is None:
            return "break"
        refuse = functools.partial(self._agent.refuse, option.path, option.source.place, reason)
        return f"{self.name(refuse)}(); break"

    def _check(self, check: Check, path: Path, depth: int) -> None:
        self._compare(check, depth, "holds = True if {} else False")
        if (events := self._agent.events) is not None:
            reading = functools.partial(Reading, path, check.source.place, str(check.source))
            self.write(depth, f"{self.name(events.append)}({self.name(reading)}(value, holds))")

    def _compare(self, check: Check, depth: int, statement: str) -> None:
        """Write the statement, with the comparison in place of its `{}`."""
        read = self.call(check.use) if check.use else self.name(check.value)
        line, operand = statement.format(_SPELT[check.source.operator]), self.name(check.operand)
        if check.source.operator in (None, "==") and self._agent.events is None:
            self.write(depth, line.format(read, operand), check.use)
        else:
            self.write(depth, f"value = {read}", check.use)
            self.write(depth, line.format("value", operand), check)


@functools.lru_cache(maxsize=512)
def _compiled(source: str) -> CodeType:
    return next(each for each in compile(source, "<plan>", "exec").co_consts if isinstance(each, CodeType))


def _explain(culprits: Mapping[int, Use | Check], error: Exception, local: Mapping[str, object]) -> None:
    """Raise what went wrong in the plan's terms, unless it comes from further down and so is in them."""
    culprit = culprits.get(error.__traceback__.tb_lineno) if error.__traceback__ else None
    if isinstance(culprit, Use):
        raise failure(culprit, error) from error
    if culprit is None:
        return
    source = culprit.source
    cause = f"{source} cannot be decided, because {source.call.name} is {spell(local['value'])[:80]}"
    cure = "Order numbers against numbers, and strings against strings"
    raise InputError(cause, source.place, cure) from None
