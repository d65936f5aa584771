"""Teams that are written as plans: a lone .lap file, or a team file that names several."""

import functools
from collections.abc import Mapping
from pathlib import Path

from fireteam.bots.plans.library import shooter_registry
from fireteam.bots.plans.plan_bot import PlanTeam
from fireteam.common.errors import Finding, InputError, Place, choose
from fireteam.common.files import read_text
from fireteam.common.toml import TomlFile
from fireteam.isolation.namespace import Namespace
from fireteam.loading.primitives import files_for, registry_apart, registry_with
from fireteam.loading.team_file import TeamFile, Variables, find_file, read_team_file, read_variants
from fireteam.posh.compile.compiler import compile_plan
from fireteam.posh.compile.program import Program, primitives_named
from fireteam.posh.compile.variables import plan_scope, share_out
from fireteam.posh.limits import MAX_BYTES
from fireteam.posh.syntax.parser import parse_plan
from fireteam.posh.values import fold
from fireteam.teams.catalogue import PLANS

_THESIS_ROLES = {"Attacker": 3.0, "Defender": 1.0, "Roamer": 1.0}
# Beside a lone plan, the shipped combat plan leaves adrenaline and the way of travelling to that plan.
_SUPPORT = {"combos": False, "dodge_on_routes": False, "weave": False}


def load_plan_team(path: Path, variables: Variables, namespace: Namespace, mode: str = "") -> PlanTeam:
    if path.suffix.lower() == ".lap":
        plans = [path, PLANS["combat"], PLANS["radio"]]
        return _build(plans, [], _THESIS_ROLES, [{}, _SUPPORT, {}], [(variables, None)], namespace)
    file, team = read_team_file(path, mode)
    plans, extra = _files_of(path, file, team)
    if team.roles and not any(team.roles.values()):
        raise InputError("every role has the share 0", file.place("roles"))
    usual = {role.casefold(): role for role in _THESIS_ROLES}
    roles = {usual.get(role.casefold(), role): share for role, share in team.roles.items()}
    overrides = [({name: value}, file.place("variables", name)) for name, value in team.variables.items()]
    built = _build(plans, extra, roles, [{} for _ in plans], [*overrides, (variables, None)], namespace)
    named = {name for program in built.programs for name in primitives_named(program)}
    if "current_role" in named and not named & {"deal_role", "take_role"}:
        built.roles = roles or _THESIS_ROLES
        for role in () if "role" in named else roles:
            choose("role", role, _THESIS_ROLES, file.place("roles", role))
    return built


def check_plan_team(path: Path, variables: Variables, *, syntax_only: bool) -> list[Finding]:
    """The problems of a team file's plans as they run together, in every mode."""
    from fireteam.posh.check.checker import check_files

    variants = [(file, team) for file, team in read_variants(path) if team.plans]
    if not variants:
        raise InputError("the team file names no plans", Place(str(path)), "See `fireteam htn check`")
    findings = []
    for file, team in variants:
        plans, extra = _files_of(path, file, team)
        registry = functools.partial(registry_apart, files_for(plans, extra))
        try:
            findings += check_files(plans, None if syntax_only else registry, {**team.variables, **variables})
        except InputError as error:  # an unknown variable has no place in a plan
            place = error.place or (None if variables else file.place("variables"))
            raise InputError(error.cause, place, error.cure) from None
    return list(dict.fromkeys(findings))


def _files_of(path: Path, file: TomlFile, team: TeamFile) -> tuple[list[Path], list[Path]]:
    """The plans and the files of primitives that a team file names."""

    def find(key: str, names: list[str], shipped: Mapping[str, Path]) -> list[Path]:
        return [find_file(path, name, file.place(key, index), shipped) for index, name in enumerate(names)]

    return find("plans", team.plans, PLANS), find("primitives", team.primitives, {})


def _build(
    paths: list[Path],
    primitives: list[Path],
    roles: Mapping[str, float],
    defaults: list[dict[str, bool]],
    overrides: list[tuple[Variables, Place | None]],
    namespace: Namespace,
) -> PlanTeam:
    """Later overrides win. Each comes with the place to blame for it."""
    sources = [_source(path) for path in paths]
    plans = [_parsed(*source) for source in sources]
    files = files_for(paths, primitives)
    registry = registry_with(files, namespace) if files else None
    values: list[dict[str, object]] = [dict(each) for each in defaults]
    for given, place in overrides:
        try:
            for plan, own, share in zip(plans, values, share_out(given, plans), strict=True):
                plan_scope(plan, share)
                for name, value in share.items():
                    own.pop(next((known for known in own if fold(known) == fold(name)), ""), None)
                    own[name] = value
        except InputError as error:
            raise InputError(error.cause, place or error.place, error.cure) from None
    if registry is None:
        programs = [_with_library(*source, **own) for source, own in zip(sources, values, strict=True)]
    else:  # the author's primitives are new in each match
        programs = [compile_plan(plan, registry, own) for plan, own in zip(plans, values, strict=True)]
    return PlanTeam(programs, roles)


def _source(path: Path) -> tuple[str, str]:
    if path.suffix.lower() == ".toml":
        raise InputError("this is TOML, not a plan", Place(str(path)), "Name a .lap file")
    return read_text(path, MAX_BYTES), str(path)


# Plans and programs hold no state, and making them would be most of the cost of a short match.
_parsed = functools.lru_cache(maxsize=128)(parse_plan)


@functools.lru_cache(maxsize=128, typed=True)
def _with_library(text: str, name: str, /, **variables: object) -> Program:
    return compile_plan(_parsed(text, name), shooter_registry(), variables)
