"""Give a side's bots the plans and primitives that have been saved, and new values of variables."""

import contextlib
import dataclasses
from pathlib import Path
from typing import NamedTuple

from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.common.errors import InputError, UserCodeError
from fireteam.common.files import read_text
from fireteam.loading.primitives import files_for, registry_apart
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
from fireteam.posh.values import fold, spell
from fireteam.recording.capture.plain import as_value
from fireteam.recording.records import Value
from fireteam.running.live.messages import Notice


class _Saved(NamedTuple):
    text: str
    written: int | None  # so that saving the same text again counts


class PlanReloader:
    """It is in the team's process. The bots take up nothing until all their plans have compiled."""

    def __init__(self, team: LocalSide) -> None:
        self._team, self._side = team, team.side.capitalize()
        self._bots = [bot for bot in team.squad.bots if isinstance(bot, PlanBot)]
        self.programs = [_with_text(program) for bot in self._bots[:1] for program in bot.engine._programs]
        self._seen = [_Saved(plan.text, _written(Path(plan.name))) for plan in self._plans]  # good or bad
        self._refusals: dict[int, str] = {}  # why the bots do not play what was seen, by plan
        # For each plan, the values that the team was started with, and those that were set since.
        self._given: list[dict[str, object]] = [
            {name: value for name, value in each.variables.items() if value != each.plan.variables.get(name)}
            for each in self.programs
        ]
        self._set: list[dict[str, object]] = [{} for _ in self.programs]
        self._registry: Registry | None = None
        self._named = _named_primitives(team.entrant.source, team.mode) if self.programs else []
        self._code = {file: _written(file) for file in self._primitive_files()}

    @property
    def _plans(self) -> list[Plan]:
        return [program.plan for program in self.programs]

    def look(self) -> list[Notice]:
        """Take up the plans and primitives that have been saved, and with them any plan that was refused."""
        known, self._code = self._code, {file: _written(file) for file in self._primitive_files()}
        code = [file for file, written in self._code.items() if written != known.get(file)]
        saved = set()
        for index, plan in enumerate(self._plans):
            written, text = _written(Path(plan.name)), _text_of(plan)
            if text is not None and _Saved(text, written) != self._seen[index]:
                self._seen[index] = _Saved(text, written)
                saved.add(index)
        if not (saved or code):
            return []
        waiting = sorted(saved | self._refusals.keys())
        together = self._reload(waiting, code)  # each may need what the others have changed
        if together.good or len(waiting) < 2:
            return [together]
        return [self._reload([index], code) for index in waiting]

    def variables(self) -> list[dict[str, Value]]:
        """Those in force, for each plan."""
        return [{name: as_value(it) for name, it in each.variables.items()} for each in self.programs]

    def refusals(self) -> dict[str, str]:
        """For each plan's file, why the bots do not play it as it was last saved, or "" if they do."""
        return {plan.name: self._refusals.get(index, "") for index, plan in enumerate(self._plans)}

    def set_variable(self, name: str, value: str | None) -> Notice:
        """None brings back the plan's default."""

        def without(values: list[dict[str, object]]) -> list[dict[str, object]]:
            return [{key: it for key, it in each.items() if fold(key) != fold(name)} for each in values]

        plans, given, changed = self._plans, self._given, without(self._set)
        try:
            share_out({name: value}, plans)  # refuses an unknown name
            if value is None:
                given = without(given)
            else:
                for plan, own in zip(plans, changed, strict=True):
                    own |= {key: value for key in plan.variables if fold(key) == fold(name)}
            self._take_up(plans, self._registry or self._load_primitives(), given, changed)
        except (InputError, UserCodeError) as error:
            return Notice(False, str(error))
        what = f"the default of {name}" if value is None else f"{name} = {value}"
        return Notice(True, f"{self._side} now plays with {what}")

    def _reload(self, indices: list[int], code: list[Path]) -> Notice:
        """A value that was set lapses when its default changes, since the later word counts."""
        plans, given, changed, remarks = self._plans, [*self._given], [*self._set], []
        try:
            for index in indices:
                old, text = plans[index], self._seen[index].text
                plans[index] = new = dataclasses.replace(parse_plan(text, old.name), text=text)
                same = {key for key, default in new.variables.items() if default == old.variables.get(key)}
                given[index] = {key: it for key, it in given[index].items() if key in new.variables}
                changed[index] = {key: it for key, it in changed[index].items() if key in same}
                remarks += [f"{key} stays {it}, as set in the studio" for key, it in changed[index].items()]
                remarks += [
                    f"{key} is {spell(it)}, as the team was started"
                    for key, it in given[index].items()
                    if key not in same
                ]
            self._take_up(plans, self._load_primitives(), given, changed)
        except (InputError, UserCodeError) as error:
            self._refusals |= dict.fromkeys(indices, str(error))
            return Notice(False, f"{self._side} keeps its old plan. {error}")
        self._refusals = {index: why for index, why in self._refusals.items() if index not in indices}
        files = " and ".join(file.name for file in [*(Path(plans[index].name) for index in indices), *code])
        return Notice(True, "; ".join([f"{self._side} has taken up the saved {files}", *remarks]))

    def _take_up(
        self,
        plans: list[Plan],
        registry: Registry,
        given: list[dict[str, object]],
        changed: list[dict[str, object]],
    ) -> None:
        """It changes nothing if a plan does not compile."""
        rows = zip(plans, given, changed, strict=True)
        self.programs = [compile_plan(plan, registry, first | later) for plan, first, later in rows]
        self._registry, self._given, self._set = registry, given, changed
        for bot in self._bots:
            self._team.run(bot.take_up, self.programs)

    def _primitive_files(self) -> list[Path]:
        return files_for([Path(plan.name) for plan in self._plans], self._named)

    def _load_primitives(self) -> Registry:
        self._named = _named_primitives(self._team.entrant.source, self._team.mode)
        self._code = {file: _written(file) for file in self._primitive_files()} | self._code
        return registry_apart(self._primitive_files())


def reloaders_for(match: Match) -> dict[str, Handle[PlanReloader]]:
    """For the sides that are run by plans."""
    reloaders = {side: team.attach(PlanReloader) for side, team in match.sides.items()}
    return {side: each for side, each in reloaders.items() if each.ask(PlanReloader.variables)}


def _written(file: Path) -> int | None:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return None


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
