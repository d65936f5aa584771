"""Typed stand-ins for the senses and actions that the thesis plan names. The context is a dict."""

from typing import Literal

from fireteam.posh import action, sense

Team = Literal["our", "enemy"]
Part = Literal["any", "our", "middle", "enemy"]
Role = Literal["Attacker", "Defender", "Roamer"]


@sense
def current_role(world) -> Role:
    return world["role"]


@sense(aliases={"held": "taken"})
def flag_state(world, team: Team, state: Literal["home", "dropped", "taken"]) -> bool:
    return world[team] == state


@sense
def can_get_powerup(world, part: Part) -> bool:
    return world.get("powerup") == part


def _about_a_team(name):
    def read(world, team: Team) -> bool:
        return world.get(name) == team

    return sense(name=name)(read)


def _plain(name, kind, default):
    def read(world) -> kind:
        return world.get(name, default)

    return sense(name=name)(read)


closest, known, visible, holder, player = map(
    _about_a_team, ("ClosestToFlag", "FlagLocationKnown", "FlagVisible", "SeeFlagHolder", "SeePlayer")
)
holds, losing, winning, scoring = (
    _plain(name, bool, False)
    for name in ("MyBotHoldsEnemyFlag", "CloseToLosing", "CloseToWinning", "CloseToScoring")
)
health, armor, adrenaline, weapons = (
    _plain(name, int, 80) for name in ("Health", "Armor", "Adrenaline", "ExtraWeaponsNumber")
)


@action(channel="legs")
def go_to_flag(world, team: Team):
    world["did"] = ("flag", team)


@action(channel="legs")
def go_to_base(world, team: Team):
    world["did"] = ("base", team)


@action(channel="legs")
def go_to_map_part(world, part: Part):
    world["did"] = ("part", part)


@action(channel="legs", aliases={"weapons": "weapon"})
def pick_items(world, category: Literal["health", "weapon", "powerup"], part: Part):
    world["did"] = (category, part)


@action(channel="hands")
def adrenaline_combo(world, type: Literal["defensive", "berserk"]):
    world["did"] = ("combo", type)


@action
def change_role(world, role: Role, request_switch: bool):
    world["did"] = (role, request_switch)


@action(channel="legs")
def follow_player(world):
    world["did"] = "follow"


@action(channel="legs")
def defend_base(world):
    world["did"] = "defend"
