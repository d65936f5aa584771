"""Teams that are written as plans: a lone .lap file, or a team file that names several."""

from collections.abc import Mapping
from pathlib import Path

from fireteam.bots.plan_bot import PlanTeam
from fireteam.common.errors import InputError, Place, choose
from fireteam.lab.namespace import Namespace
from fireteam.lab.primitives import files_beside, registry_with
from fireteam.lab.team_file import find_file, read_team_file
from fireteam.posh.compiler import compile_plan
from fireteam.posh.parser import load_plan
from fireteam.posh.program import primitives_named
from fireteam.posh.values import fold
from fireteam.posh.variables import plan_scope, share_out
from fireteam.teams.catalogue import PLANS

_THESIS_ROLES = {"Attacker": 3.0, "Defender": 1.0, "Roamer": 1.0}
# Beside a lone plan, the shipped combat plan leaves adrenaline and the way of travelling to that plan.
_SUPPORT = {"combos": False, "dodge_on_routes": False, "weave": False}


def load_plan_team(path: Path, variables: Mapping[str, object], namespace: Namespace) -> PlanTeam:
    if path.suffix.lower() == ".lap":
        plans = [path, PLANS["combat"], PLANS["radio"]]
        return _build(plans, [], _THESIS_ROLES, [{}, _SUPPORT, {}], [(variables, None)], namespace)
    file, team = read_team_file(path)
    plans = [
        find_file(path, name, file.place("plans", index), PLANS) for index, name in enumerate(team.plans)
    ]
    extra = [
        find_file(path, name, file.place("primitives", index), {})
        for index, name in enumerate(team.primitives)
    ]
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


def _build(
    paths: list[Path],
    primitives: list[Path],
    roles: Mapping[str, float],
    defaults: list[dict[str, bool]],
    overrides: list[tuple[Mapping[str, object], Place | None]],
    namespace: Namespace,
) -> PlanTeam:
    """Later overrides win. Each comes with the place to blame for it."""
    plans = [load_plan(path) for path in paths]
    registry = registry_with([file for path in paths for file in files_beside(path)] + primitives, namespace)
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
    return PlanTeam(
        [compile_plan(plan, registry, own) for plan, own in zip(plans, values, strict=True)], roles
    )
