"""What a team file may hold. docs/reference/teams.md explains it to authors."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from fireteam.common.errors import InputError, Place, choose
from fireteam.common.toml import TomlFile
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.modes.lookup import is_mode_file

VERSION = 1
DOMAIN_SUFFIXES = (".shop", ".hddl")  # of a domain that plays as a team by itself
MAX_PLANS = 16
MAX_MODELS = 8

Variables = Mapping[str, object]  # by name, as a match gives them
ModelFiles = Annotated[list[str], Meta(min_length=1, max_length=MAX_MODELS)]


class CommanderTable(Struct, forbid_unknown_fields=True):
    domain: str
    task: str = "(win)"
    bot: str = ""
    interval: Annotated[float, Meta(gt=0, le=1e9)] = 8.0  # game seconds
    replan_on: tuple[str, ...] = ("owner", "known", "flag", "alive", "done", "failed")
    max_nodes: Annotated[int, Meta(ge=1, le=10_000_000)] = 2_000
    extensions: list[str] = []
    dialect: Literal["shop3", "jshop2", "jshop1"] | None = None


class TeamTable(Struct, forbid_unknown_fields=True):
    """What may be said of the team as a whole, and again for one mode."""

    plans: Annotated[list[str], Meta(min_length=1, max_length=MAX_PLANS)] = []
    primitives: list[str] = []
    roles: dict[str, Annotated[float, Meta(ge=0)]] = {}
    variables: dict[str, bool | int | float | str] = {}
    commander: CommanderTable | None = None
    weapons: str | ModelFiles | dict[str, list[str]] | None = None

    @property
    def model_files(self) -> list[str]:
        if isinstance(self.weapons, str):
            return [self.weapons] if Path(self.weapons).suffix else []
        return self.weapons if isinstance(self.weapons, list) else []


class TeamFile(TeamTable, forbid_unknown_fields=True):
    version: int = VERSION
    modes: dict[str, TeamTable] = {}

    def in_mode(self, key: str) -> "TeamFile":
        """Each key that the mode's table gives replaces the file's own, but variables add up."""
        table = self.modes[key]
        given = {name: value for name, value in structs.asdict(table).items() if value}
        return structs.replace(self, **given | {"variables": self.variables | table.variables, "modes": {}})


class _ModeFile(TomlFile):
    """Finds a key in the mode's table, if that gives it."""

    mode: tuple[str, TeamTable] | None = None

    def place(self, *path: str | int) -> Place:
        if self.mode and path:
            given = getattr(self.mode[1], str(path[0]), None)
            if given and (path[0] != "variables" or len(path) == 1 or path[1] in given):
                return super().place("modes", self.mode[0], *path)
        return super().place(*path)


def read_team_file(path: Path, mode: str = "") -> tuple[TomlFile, TeamFile]:
    """The team as it plays this mode; with none, as the file has it."""
    file = _ModeFile(path)
    file.check_version("team file", VERSION)
    team = file.read(TeamFile)
    keys: dict[str, str] = {}
    mode = Path(mode).name  # of a mode's file, wherever that lies
    for key in team.modes:
        if keys.setdefault(_mode_of(key, file.place("modes", key)), key) != key:
            raise InputError(f"the mode {key} is given twice", file.place("modes", key))
    for key, table in team.modes.items():
        file.mode = key, table
        _check(file, team.in_mode(key))
    file.mode = (keys[mode], team.modes[keys[mode]]) if mode in keys else None
    if file.mode:
        return file, team.in_mode(keys[mode])
    if keys and mode and not (team.plans or team.commander):
        cure = f"Choose from: {', '.join(keys)}"
        raise InputError(f"the team does not play {mode}", file.place("modes"), cure)
    if mode or not keys:
        _check(file, team)
    return file, team


def read_variants(path: Path) -> Iterator[tuple[TomlFile, TeamFile]]:
    """The team as the top of the file has it, and in each mode that has a table."""
    file, team = read_team_file(path)
    yield file, team
    for key in team.modes:
        yield read_team_file(path, _mode_of(key, file.place("modes", key)))


def _mode_of(key: str, place: Place) -> str:
    return Path(key).name if is_mode_file(key) else choose("mode", key, GAME_MODES, place)


def _check(file: _ModeFile, team: TeamFile) -> None:
    if not (team.plans or team.commander):
        place = file.place("modes", file.mode[0]) if file.mode else file.place()
        raise InputError("missing key `plans`", place, "A team needs plans, a [commander], or both")
    if team.plans and team.commander and team.commander.bot:
        raise InputError("the plans are the team's bots", file.place("commander", "bot"), "Leave out `bot`")
    for key in () if team.plans else ("primitives", "roles", "variables"):
        if getattr(team, key):
            raise InputError(f"`{key}` belongs with `plans`, and there are none", file.place(key))


def beside(team_file: Path, name: str) -> Path:
    """The path that a team file means by `name`, which may have been written on Windows."""
    return team_file.parent / name.replace("\\", "/")


def find_file(
    team_file: Path, name: str, place: Place, shipped: Mapping[str, Path], kind: str = "plan"
) -> Path:
    """A path is relative to the team file. A bare word is one of `shipped`."""
    path = beside(team_file, name)
    if shipped and not path.suffix:
        return shipped[choose(f"shipped {kind}", name, shipped, place)]
    if not os.path.isfile(path):
        raise InputError(f"there is no file {name}", place, "Paths are relative to the team file")
    return path
