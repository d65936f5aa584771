"""What an environment plays, checked when it is made."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from fireteam.common.errors import InputError, choose
from fireteam.game.settings import Settings
from fireteam.game.sides import FURTHER_SIDES, SIDES
from fireteam.isolation.precompile import precompiling
from fireteam.loading.lineup import TeamSource
from fireteam.match.match import Match
from fireteam.rl.interface import Interface, Shape
from fireteam.rl.rewards import RewardCounter, Rewards
from fireteam.rl.state import seats_by_side, state_names
from fireteam.worlds.catalogue import capabilities_of

Maps = Sequence[str | os.PathLike[str]]

RENDER_MODES = ("rgb_array",)

# The settings that leave the agents and the spaces as they are.
_CHANGEABLE = (
    *("map", "rules", "minutes", "score_limit", "skill", "red_skill", "blue_skill", "weapons_stay"),
    *("weapon_throwing", "adrenaline", "friendly_fire", "spawn_protection", "points_known"),
)


class Options(NamedTuple):
    """Of one episode."""

    changes: Mapping[str, Any] = {}  # of the settings
    record: str | os.PathLike[str] | None = None


class Task(NamedTuple):
    teams: list[TeamSource]
    agents: list[str]
    rewards: Rewards | None
    variables: dict[str, object]
    settings: dict[str, Any]
    maps: Maps  # among which a match's seed chooses; or none, for that of the settings
    shape: Shape
    state_names: tuple[str, ...] = ()

    @property
    def render_fps(self) -> float:
        return 1 / Settings().changed(self.settings).tick

    def open(self, seed: int, changes: Mapping[str, Any]) -> Match:
        red, blue, *also = self.teams
        settings = self.settings | {"seed": seed}
        if self.maps:
            settings["map"] = self.maps[as_seed(seed) % len(self.maps)]
        if "skill" in changes:
            settings = {name: value for name, value in settings.items() if not name.endswith("_skill")}
        return Match(red, blue, settings | dict(changes), self.variables, also, guests=self.agents)


def make_task(
    teams: Sequence[TeamSource | None],
    agents: Sequence[str] | None,
    rewards: Rewards | None,
    variables: Mapping[str, object] | None,
    maps: Maps | None,
    interface: Interface | None,
    settings: Mapping[str, Any],
) -> Task:
    """It tries a match on each map, so that bad input shows now and not in some worker's first reset."""
    RewardCounter(rewards)
    base = Settings().changed(settings)
    if capabilities_of(base.world).real_game:
        cure = "Train in the arena, and play the policy as a team in any world"
        raise InputError(f"an environment cannot run in the world {base.world}", cure=cure)
    if maps is not None and ("map" in settings or not maps):
        raise InputError(f"maps cannot be {maps!r}", cure="Give a list of maps, or else one as `map`")
    players = ["stock" if team is None else team for team in teams]
    task = Task(players, [], rewards, dict(variables or {}), dict(settings), maps or (), Shape(interface))
    sides = {side for side, team in zip(SIDES + FURTHER_SIDES, teams, strict=False) if team}
    with precompiling("fireteam.rl.kernels"):
        for seed in range(len(task.maps) or 1):
            with task.open(seed, {}) as match:
                chosen, names = _choose_agents(agents, match, sides), state_names(match)
    return task._replace(agents=chosen, state_names=names)


def as_seed(value: object) -> int:
    return Settings().changed({"seed": value}).seed


def read_options(options: Mapping[str, Any] | None) -> Options:
    if options is None:
        return Options()
    if not isinstance(options, Mapping):
        raise InputError(f"options cannot be {options!r}", cure='Give a dict, as in {"map": "badlands"}')
    given = {
        choose("option", str(name), (*_CHANGEABLE, "record")): value
        for name, value in options.items()
        if name != "options"  # which PettingZoo's own test passes to every environment
    }
    if not isinstance(record := given.pop("record", None), str | os.PathLike | None):
        raise InputError(f"record cannot be {record!r}", cure="Give the path of a file")
    Settings().changed(given)
    return Options(given, record)


def check_render_mode(mode: object) -> None:
    if mode is not None and mode not in RENDER_MODES:
        cure = 'Use "rgb_array", or play the policy as a team with `fireteam match --watch`'
        raise InputError(f"there is no render mode {mode!r}", cure=cure)


def _choose_agents(wanted: Sequence[str] | None, match: Match, sides_with_team: set[str]) -> list[str]:
    """Red's first, whatever the order in which they were named."""
    sides, seats = match.settings.sides, seats_by_side(match)
    if wanted is None:
        wanted = [side for side in sides if side not in sides_with_team]
    known = [*(seat.name for seat in seats), *sides]
    names = {choose("agent", each, known) for each in wanted}
    agents = [seat.name for seat in seats if seat.name in names or seat.side in names]
    if not agents:
        cure = 'Leave a side without a team, or name some, as in agents=["red-1"]'
        raise InputError("no player is left to be an agent", cure=cure)
    return agents
