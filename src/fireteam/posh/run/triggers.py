"""Turn a program's tests into functions that one agent can call.

Reading triggers is most of a tick, so those of one selector are written out as a single Python function.
No text from a plan goes into its source: every sense and value is handed over as an object, named by number.
Agents share the function unless it refers to something of their own: a period, a class instance or a trace.
This plan:

    ((DC life (drives ((mend (trigger ((armed) (health 50 <))) heal)) ((wander roam)))))

becomes:

    def triggers(start, context):
        try:
            if start <= 0:                                  # mend
                holds = True if _1(context) else False      # (armed)
                if holds:
                    value = _3(context)                     # (health 50 <)
                    holds = True if value < _4 else False
                if holds: return 0
                pass                                        # with a trace, the refusal is noted here
            if start <= 1:                                  # wander
                holds = True
                if holds: return 1
                pass
            return -1
        except Exception as error:
            explain(error, locals())                        # the line that raised tells which test failed
"""

import functools
import inspect
import operator
from collections.abc import Callable, Mapping
from types import CodeType, FunctionType
from typing import Any, NoReturn

from fireteam.common.errors import Finding, InputError
from fireteam.posh.compile.program import Block, Check, Junction, Option, Path, Use
from fireteam.posh.run.agent import Agent, failure
from fireteam.posh.run.trace import Reading
from fireteam.posh.values import spell

Probe = Callable[[], bool]
Search = Callable[[int], int]  # the first option from this one on that is ready, or NONE_READY

NONE_READY = -1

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
    if shared := _shared(block, "goal", agent):
        return shared
    writer = _Writer(agent, "context")
    writer.junction(Junction("and", block.goal), block.path, 0)
    return writer.finish("holds", block, "goal")


def link_search(block: Block, gates: Mapping[int, Probe], agent: Agent) -> Search:
    """`gates` say, for the options that have a period, whether it has passed."""
    if shared := _shared(block, "search", agent):
        return shared
    writer = _Writer(agent, "start, context")
    for index, option in enumerate(block.options):
        writer.write(0, f"if start <= {index}:")
        depth = 1
        if index in gates:
            writer.is_personal = True
            writer.write(1, f"if not {writer.name(gates[index])}():")
            writer.write(2, writer.refusal(option, "its period has not passed"))
            writer.write(1, "else:")
            depth = 2
        writer.junction(Junction("and", option.trigger), option.path, depth)
        writer.write(depth, f"if holds: return {index}")
        writer.write(depth, writer.refusal(option, "its trigger does not hold"))
    return writer.finish(str(NONE_READY), block, "search")


def _shared(block: Block, part: str, agent: Agent) -> Callable[..., Any] | None:
    if agent.events is not None or part not in block.written:
        return None
    function = block.written[part]
    return FunctionType(function.__code__, function.__globals__, argdefs=(agent.context,))


class _Writer:
    """Writes a function in which each test leaves its answer in `holds`."""

    def __init__(self, agent: Agent, parameters: str) -> None:
        self._agent = agent
        self.is_personal = agent.events is not None
        self._lines = [f"def triggers({parameters}):", " try:"]
        self._culprits: dict[int, Use | Check] = {}  # by line: the sense read or the comparison made there
        self._names: dict[str, object] = {"explain": functools.partial(_explain, self._culprits)}

    def name(self, value: object) -> str:
        name = f"_{len(self._names)}"
        self._names[name] = value
        return name

    def write(self, depth: int, line: str, culprit: Use | Check | None = None) -> None:
        self._lines.append(" " * (depth + 2) + line)
        if culprit:
            self._culprits[len(self._lines)] = culprit

    def refusal(self, option: Option, reason: str) -> str:
        if self._agent.events is None:
            return "pass"
        refuse = functools.partial(self._agent.refuse, option.path, option.source.place, reason)
        return f"{self.name(refuse)}()"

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

    def finish(self, answer: str, block: Block, part: str) -> Callable[..., Any]:
        ending = [f"  return {answer}", " except Exception as error:", "  explain(error, locals())"]
        # A copy of the code, since the interpreter tunes it to the globals that it meets.
        code = _compiled("\n".join(self._lines + ending)).replace()
        if not self.is_personal:
            block.written[part] = FunctionType(code, self._names)
        return FunctionType(code, self._names, argdefs=(self._agent.context,))

    def _check(self, check: Check, path: Path, depth: int) -> None:
        source, use, events = check.source, check.use, self._agent.events
        read = self._query(use) if use else self.name(check.value)
        test, operand = f"holds = True if {_SPELT[source.operator]} else False", self.name(check.operand)
        if source.operator in (None, "==") and events is None:
            self.write(depth, test.format(read, operand), use)
            return
        self.write(depth, f"value = {read}", use)
        self.write(depth, test.format("value", operand), check)
        if events is not None:
            reading = functools.partial(Reading, path, source.place, str(source))
            self.write(depth, f"{self.name(events.append)}({self.name(reading)}(value, holds))")

    def _query(self, use: Use) -> str:
        self.is_personal |= inspect.isclass(use.primitive.code)
        call = self._agent.bind(use, "query")
        arguments = ["context", *map(self.name, call.args[1:])]
        if call.keywords:
            arguments.append(f"**{self.name(call.keywords)}")
        return f"{self.name(call.func)}({', '.join(arguments)})"


@functools.lru_cache(maxsize=512)
def _compiled(source: str) -> CodeType:
    return next(each for each in compile(source, "<plan>", "exec").co_consts if isinstance(each, CodeType))


def _explain(culprits: Mapping[int, Use | Check], error: Exception, local: Mapping[str, object]) -> NoReturn:
    """Raise what went wrong, in the plan's terms."""
    culprit = culprits.get(error.__traceback__.tb_lineno) if error.__traceback__ else None
    if isinstance(culprit, Use):
        raise failure(culprit, error) from error
    if culprit is None:
        raise error
    source = culprit.source
    cause = f"{source} cannot be decided, because {source.call.name} is {spell(local['value'])[:80]}"
    cure = "Order numbers against numbers, and strings against strings"
    raise InputError(cause, source.place, cure) from None
