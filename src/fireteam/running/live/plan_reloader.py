"""Give a side's bots the plans that have been saved, and new values of their variables."""

import contextlib
import dataclasses
from pathlib import Path

from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.common.errors import InputError, UserCodeError
from fireteam.common.files import read_text
from fireteam.loading.primitives import files_beside, registry_apart
from fireteam.loading.team_file import beside, find_file, read_team_file
from fireteam.match.match import Match
from fireteam.match.sides.local import LocalSide
from fireteam.match.sides.side import Handle
from fireteam.posh.compile.compiler import compile_plan
from fireteam.posh.compile.program import Program
from fireteam.posh.compile.variables import share_out
from fireteam.posh.limits import MAX_BYTES
from fireteam.posh.registry import Registry
from fireteam.posh.syntax.parser import parse_plan
from fireteam.posh.syntax.tree import Plan
from fireteam.recording.capture.plain import as_value
from fireteam.recording.records import Value
from fireteam.running.live.messages import Notice


class PlanReloader:
    """It is in the team's process. The bots take up nothing until all their plans have compiled."""

    def __init__(self, team: LocalSide) -> None:
        self._team, self._side = team, team.side
        self._bots = [bot for bot in team.squad.bots if isinstance(bot, PlanBot)]
        self.programs = [_with_text(program) for bot in self._bots[:1] for program in bot.engine._programs]
        self._seen = [program.plan.text for program in self.programs]  # each file's text, good or bad
        self._overrides = [
            {name: value for name, value in each.variables.items() if value != each.plan.variables.get(name)}
            for each in self.programs
        ]
        self._registry: Registry | None = None

    def look(self) -> list[Notice]:
        """Take up the plans whose files have changed."""
        notices = []
        for index, program in enumerate(self.programs):
            text = _text_of(program.plan)
            if text is not None and text != self._seen[index]:
                self._seen[index] = text
                notices.append(self._reload(index, text))
        return notices

    def variables(self) -> list[dict[str, Value]]:
        """Those in force, for each plan."""
        return [{name: as_value(it) for name, it in each.variables.items()} for each in self.programs]

    def set_variable(self, name: str, value: str) -> Notice:
        plans = [program.plan for program in self.programs]
        try:
            shares = share_out({name: value}, plans)
            overrides = [own | share for own, share in zip(self._overrides, shares, strict=True)]
            registry = self._registry or self._load_primitives()
            programs = _compile(plans, registry, overrides)
        except (InputError, UserCodeError) as error:
            return Notice(False, str(error))
        self._overrides = overrides
        self._take_up(programs, registry)
        return Notice(True, f"{self._side.capitalize()} now plays with {name} = {value}")

    def _reload(self, index: int, text: str) -> Notice:
        plans = [program.plan for program in self.programs]
        side, file = self._side.capitalize(), plans[index].name
        try:
            plans[index] = dataclasses.replace(parse_plan(text, file), text=text)
            registry = self._load_primitives()  # afresh, for a plan that names a new one
            programs = _compile(plans, registry, self._overrides)
        except (InputError, UserCodeError) as error:
            return Notice(False, f"{side} keeps its old plan. {error}")
        self._take_up(programs, registry)
        return Notice(True, f"{side} has taken up the saved {Path(file).name}")

    def _take_up(self, programs: list[Program], registry: Registry) -> None:
        self.programs, self._registry = programs, registry
        for bot in self._bots:
            self._team.run(bot.take_up, programs)

    def _load_primitives(self) -> Registry:
        files = [file for program in self.programs for file in files_beside(Path(program.plan.name))]
        named = _named_primitives(self._team.entrant.source, self._team.mode)
        return registry_apart(files + named)


def reloaders_for(match: Match) -> dict[str, Handle[PlanReloader]]:
    """For the sides that are run by plans."""
    reloaders = {side: team.attach(PlanReloader) for side, team in match.sides.items()}
    return {side: each for side, each in reloaders.items() if each.ask(PlanReloader.variables)}


def _compile(plans: list[Plan], registry: Registry, overrides: list[dict[str, object]]) -> list[Program]:
    """An override lapses when its plan no longer declares it."""
    return [
        compile_plan(plan, registry, {name: value for name, value in own.items() if name in plan.variables})
        for plan, own in zip(plans, overrides, strict=True)
    ]


def _text_of(plan: Plan) -> str | None:
    try:
        return read_text(Path(plan.name), MAX_BYTES)
    except InputError:
        return None  # some editors remove a file while they save it


def _with_text(program: Program) -> Program:
    """Unless the file has changed since it was loaded, in which case the first look takes it up."""
    plan, text = program.plan, _text_of(program.plan) or ""
    with contextlib.suppress(InputError):
        if not plan.text and parse_plan(text, plan.name) == plan:
            return dataclasses.replace(program, plan=dataclasses.replace(plan, text=text))
    return program


def _named_primitives(source: object, mode: str) -> list[Path]:
    """Those of a team file, or of the team that its commander leads."""
    if not isinstance(source, Path) or source.suffix.lower() != ".toml":
        return []
    file, team = read_team_file(source, mode)
    if team.commander and team.commander.bot:
        return _named_primitives(beside(source, team.commander.bot), mode)
    return [find_file(source, name, file.place("primitives"), {}) for name in team.primitives]
