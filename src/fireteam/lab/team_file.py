"""What a team file may hold. docs/teams.md explains it to authors."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fireteam.common.errors import InputError, Place, choose
from fireteam.common.toml import TomlFile

VERSION = 1
MAX_PLANS = 16
MAX_MODELS = 8


class CommanderTable(Struct, forbid_unknown_fields=True):
    domain: str
    task: str = "(win)"
    bot: str = ""
    interval: Annotated[float, Meta(gt=0, le=1e9)] = 8.0  # game seconds
    replan_on: tuple[str, ...] = ("owner", "known", "flag", "alive", "done", "failed")
    max_nodes: Annotated[int, Meta(ge=1, le=10_000_000)] = 2_000
    extensions: list[str] = []
    dialect: Literal["shop3", "jshop2", "jshop1"] | None = None


class TeamFile(Struct, forbid_unknown_fields=True):
    plans: Annotated[list[str], Meta(min_length=1, max_length=MAX_PLANS)] = []
    version: int = VERSION
    primitives: list[str] = []
    roles: dict[str, Annotated[float, Meta(ge=0)]] = {}
    variables: dict[str, bool | int | float | str] = {}
    commander: CommanderTable | None = None
    weapons: (
        str | Annotated[list[str], Meta(min_length=1, max_length=MAX_MODELS)] | dict[str, list[str]] | None
    ) = None

    @property
    def model_files(self) -> list[str]:
        if isinstance(self.weapons, str):
            return [self.weapons] if Path(self.weapons).suffix else []
        return self.weapons if isinstance(self.weapons, list) else []


def read_team_file(path: Path) -> tuple[TomlFile, TeamFile]:
    file = TomlFile(path)
    team = file.read(TeamFile)
    if team.version != VERSION:
        cause = f"the team file is of version {team.version}, and this Fireteam reads version {VERSION}"
        raise InputError(cause, file.place("version"))
    if not (team.plans or team.commander):
        raise InputError("missing key `plans`", file.place(), "A team needs plans, a [commander], or both")
    if team.plans and team.commander and team.commander.bot:
        raise InputError("the plans are the team's bots", file.place("commander", "bot"), "Leave out `bot`")
    for key in () if team.plans else ("primitives", "roles", "variables"):
        if getattr(team, key):
            raise InputError(f"`{key}` belongs with `plans`, and there are none", file.place(key))
    return file, team


def find_file(
    team_file: Path, name: str, place: Place, shipped: Mapping[str, Path], kind: str = "plan"
) -> Path:
    """A path is relative to the team file. A bare word is one of `shipped`."""
    path = team_file.parent / name.replace("\\", "/")
    if shipped and not path.suffix:
        return shipped[choose(f"shipped {kind}", name, shipped, place)]
    if not path.is_file():
        raise InputError(f"there is no file {name}", place, "Paths are relative to the team file")
    return path
