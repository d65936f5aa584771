"""The plans that bots run, and their decisions."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from fireteam.bots.bot import Bot
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.common.errors import InputError
from fireteam.common.files import read_text
from fireteam.posh.compile.program import Program
from fireteam.posh.limits import MAX_BYTES
from fireteam.posh.run.trace import Decision, Event, Reading, Refusal
from fireteam.posh.syntax.tree import Plan
from fireteam.posh.values import spell
from fireteam.recording.capture.plain import as_text, as_value
from fireteam.recording.records import Plans, PlanText, Step, Trace


class PlanWatch:
    def __init__(self, bots: Sequence[Bot], *, tracing: bool) -> None:
        self._bots = [bot for bot in bots if isinstance(bot, PlanBot)]
        self._known: dict[int, Sequence[Program]] = {}  # by player
        self._decisions: dict[int, list[Decision]] = {bot.id: [] for bot in self._bots if tracing}
        self._steps: dict[object, Step] = {}
        for bot in self._bots if tracing else ():
            bot.engine._trace_to(self._decisions[bot.id].append)

    def changes(self, now: float) -> Iterator[Plans]:
        """The plans of the bots that have taken up others since the last call."""
        groups: dict[tuple[int, ...], list[int]] = {}
        for bot in self._bots:
            if (programs := bot.engine._programs) is not self._known.get(bot.id):
                self._known[bot.id] = programs
                groups.setdefault(tuple(map(id, programs)), []).append(bot.id)
        for players in groups.values():
            self._steps.clear()
            yield Plans(now, players, [_plan_text(program) for program in self._known[players[0]]])

    def traces(self, now: float) -> Iterator[Trace]:
        """The decisions since the last call."""
        for player, decisions in self._decisions.items():
            for number, decision in enumerate(decisions):
                events = decision.events
                values = [as_value(each.value) if type(each) is Reading else None for each in events]
                plan = number % len(self._known[player])
                yield Trace(now, player, plan, decision.end, list(map(self._step, events)), values)
            decisions.clear()

    def _step(self, event: Event) -> Step:
        """Equal steps are one object, which is how a block comes to list each once."""
        key: object
        if isinstance(event, Reading):
            key = event.path, event.place, event.test, event.holds
        elif isinstance(event, Refusal):
            key = event
        else:
            key = event.path, event.place, id(event.arguments), event.result
        return self._steps.get(key) or self._steps.setdefault(key, _new_step(event))


def _new_step(event: Event) -> Step:
    where = event.path, event.place.line, event.place.column
    if isinstance(event, Reading):
        return Step("read", *where, event.test, "yes" if event.holds else "no")
    if isinstance(event, Refusal):
        return Step("refused", *where, event.reason, "")
    arguments = ", ".join(f"{name}={as_text(spell(value))}" for name, value in event.arguments.items())
    call = f"{event.path[-1]}({arguments})" if arguments else event.path[-1]
    return Step("ran", *where, call, event.result.name.lower())


def _plan_text(program: Program) -> PlanText:
    variables = {name: as_value(value) for name, value in program.variables.items()}
    name = program.plan.name.removeprefix(os.path.join(Path.cwd(), ""))
    return PlanText(name, program.plan.text or _read(program.plan), variables)


def _read(plan: Plan) -> str:
    try:
        return read_text(Path(plan.name), MAX_BYTES)
    except InputError:
        return ""
