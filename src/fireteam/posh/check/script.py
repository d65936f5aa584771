"""Run a plan on scripted senses and results, with no host, and compare what it does with the script."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from fireteam.common.errors import InputError
from fireteam.common.findings import Problems
from fireteam.posh.check.script_file import Script, Tick, argument_set, to_json
from fireteam.posh.compile.compiler import Compiler
from fireteam.posh.primitives import Primitive, Result
from fireteam.posh.registry import Registry
from fireteam.posh.run.engine import Engine
from fireteam.posh.run.trace import Decision
from fireteam.posh.syntax.structure import check_expansion
from fireteam.posh.syntax.tree import Plan


@dataclass
class Outcome:
    """What a plan did in one tick of a script."""

    calls: list[list[Any]] = field(default_factory=list)  # in the script's own form
    end: str = ""
    message: str = ""  # for an error or a loop
    unscripted: list[str] = field(default_factory=list)  # senses that were read and are not in the script
    decision: Decision | None = None

    def as_json(self) -> dict[str, Any]:
        return {"calls": self.calls, "end": self.end} | ({"message": self.message} if self.message else {})


def run_script(
    plan: Plan, script: Script, variables: dict[str, str] | None = None, real: Registry | None = None
) -> list[Outcome]:
    """One outcome a tick. An error in the plan is met only when it is reached, and ends the run.

    The actions take their channels from the `real` ones, which are never called.
    """
    problems = Problems()
    check_expansion(plan, problems)
    problems.raise_first_error()
    stage = _Stage()
    program = Compiler(plan, _Understudies(real or Registry()), problems).compile(variables or {})
    decisions: list[Decision] = []
    engine = Engine(program, stage, clock=lambda: stage.tick.time_ms / 1000, trace=decisions.append)
    outcomes = []
    for tick in script.ticks:
        outcome = stage.begin(tick)
        outcomes.append(outcome)
        try:
            (outcome.end,) = engine.tick()
        except InputError as error:
            outcome.end, outcome.message = "error", str(error)
            break
        outcome.decision = decisions.pop()
        outcome.message = (engine.loop or "") if outcome.end == "livelock" else ""
    return outcomes


def differences(script: Script, outcomes: list[Outcome]) -> list[str]:
    """Where the outcomes are not what the script expects."""

    def canonical(call: list[Any]) -> str:
        # The reference hands `done` the arguments of the next action, and its traces say when.
        skip_arguments = call[0] == "done" and "done-args" in script.quirks
        return json.dumps(call[:2] if skip_arguments else call, sort_keys=True)

    found = []
    for number, (tick, outcome) in enumerate(zip(script.ticks, outcomes, strict=False), 1):
        if tick.calls is not None:
            expected = [*map(canonical, tick.calls), "no more calls"]
            got = [*map(canonical, outcome.calls), "no more calls"]
            if pair := next((pair for pair in zip(expected, got, strict=False) if pair[0] != pair[1]), None):
                found.append(f"tick {number}: expected {pair[0]}, got {pair[1]}")
        if tick.end not in (None, outcome.end):
            found.append(f"tick {number}: expected the end {tick.end!r}, got {outcome.end!r}")
    unchecked = script.ticks[len(outcomes) :]
    if any(tick.calls is not None or tick.end for tick in unchecked):
        found.append(f"the run ended {len(unchecked)} ticks before the script does")
    return found


class _Stage:
    """The context of the scripted primitives."""

    def __init__(self) -> None:
        self.begin(Tick(0, {}, {}, None, None))

    def begin(self, tick: Tick) -> Outcome:
        self.tick = tick
        self.outcome = Outcome()
        self._runs: Counter[str] = Counter()
        return self.outcome

    def read(self, name: str, variables: dict[str, object]) -> object:
        arguments = _arguments(variables)
        # A script need give only the arguments that matter; the entry with the most of them wins.
        have = argument_set(arguments)
        scripted = self.tick.senses.get(name, {})
        fitting = {given: entries for given, entries in scripted.items() if given <= have}
        entries = fitting[max(fitting, key=len)] if fitting else []
        if begun := [entry for entry in entries if entry[0] <= self._runs.total()]:
            return max(reversed(begun), key=lambda entry: entry[0])[1]
        if builtin := Registry().find("sense", name):
            return builtin.code(None)
        text = f"{name} {json.dumps(arguments)}" if arguments else name
        if text not in self.outcome.unscripted:
            self.outcome.unscripted.append(text)
        return False

    def note(self, phase: str, name: str, variables: dict[str, object], *more: str) -> None:
        self.outcome.calls.append([phase, name, _arguments(variables), *more])

    def run(self, name: str, variables: dict[str, object]) -> Result:
        builtin = Registry().find("action", name)
        results = self.tick.results.get(name) or [builtin.code(None) if builtin else Result.RUNNING]
        result = results[min(self._runs[name], len(results) - 1)]
        self._runs[name] += 1
        self.note("run", name, variables, result.name)
        return result


def _arguments(variables: dict[str, object]) -> dict[str, object]:
    return {key if key.isdigit() else f"${key}": to_json(value) for key, value in variables.items()}


class _Understudies(Registry):
    """Has a primitive for every name, spelt exactly so, which plays its part from the script."""

    def __init__(self, real: Registry) -> None:
        self._primitives = {}
        self._real = real

    def find(self, kind: str, name: str) -> Primitive:
        if (kind, name) not in self._primitives:
            real = self._real.find(kind, name)
            channels = real.channels if real else ()
            self._primitives[kind, name] = _sense(name) if kind == "sense" else _action(name, channels)
        return self._primitives[kind, name]


def _sense(name: str) -> Primitive:
    def read(stage: _Stage, /, **variables: object) -> object:
        return stage.read(name, variables)

    return Primitive("sense", name, read, (), {})


def _action(name: str, channels: tuple[str, ...]) -> Primitive:
    class Scripted:
        def init(self, stage: _Stage, /, **variables: object) -> None:
            stage.note("init", name, variables)

        def run(self, stage: _Stage, /, **variables: object) -> Result:
            return stage.run(name, variables)

        def done(self, stage: _Stage, /, **variables: object) -> None:
            stage.note("done", name, variables)

    return Primitive("action", name, Scripted, channels, {})
