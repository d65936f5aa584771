"""Turn what a user calls a team into a `Lineup`."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from fireteam.bots.bot import Bot
from fireteam.bots.squad import Lineup
from fireteam.bots.team import Team
from fireteam.common.blame import blame
from fireteam.common.errors import InputError, Place, choose, unknown
from fireteam.common.toml import TomlFile
from fireteam.game.modes.lookup import traits_of
from fireteam.isolation.namespace import Namespace
from fireteam.loading.team_file import DOMAIN_SUFFIXES, CommanderTable, Variables, beside, read_team_file
from fireteam.loading.weapon_settings import MODEL_SUFFIX, chooser_in
from fireteam.teams.catalogue import SHIPPED
from fireteam.teams.roamer import Roamer

TeamSource = str | os.PathLike[str] | type[Bot] | type[Team]

NATIVE = "native"

_NATIVE_SKILLS = ("1", "2", "3", "4", "5")
SUFFIXES = (".py", ".lap", *DOMAIN_SUFFIXES, ".toml")


class Entrant(NamedTuple):
    name: str
    source: Path | type[Bot] | type[Team] | None  # None for a real game's own bots
    skill: str | None  # from "@K"

    @property
    def is_shipped(self) -> bool:
        return self.name in SHIPPED and self.source == SHIPPED[self.name].path

    @property
    def is_users(self) -> bool:
        """Whether it can run code that is not ours. A bare `Bot` stands for a side that does nothing."""
        return self.source not in (None, Bot) and not self.is_shipped


def split_skill(team: str) -> tuple[str, str | None]:
    """Take "@K" off. An @ within a path stays."""
    found = re.fullmatch(r"(.+)@([^./\\]*|[\d.]+)", team)
    return (found[1], found[2]) if found else (team, None)


def identify(source: TeamSource, mode: str) -> Entrant:
    """Find a team without running any of its code."""
    if isinstance(source, type) and issubclass(source, Bot | Team):
        return Entrant(source.__name__, source, None)
    if not isinstance(source, str | os.PathLike):
        cure = "Give a name, a path, or a subclass of Bot or Team"
        raise InputError(f"{source!r} is not a team", cure=cure)
    text, skill = split_skill(os.fspath(source))
    if not text.strip():
        raise InputError("the team's name is empty", cure="Name a team, or leave it out for the usual one")
    path = Path(text)
    if path.suffix.lower() in (*SUFFIXES, MODEL_SUFFIX):
        if not os.path.isfile(path):
            raise InputError("there is no such file", Place(text), "Check the path")
        return Entrant(path.name, path, skill)
    if text not in (*SHIPPED, NATIVE) and os.path.isdir(path):
        teams = (file for file in path.iterdir() if file.suffix.lower() in SUFFIXES)
        files = sorted(str(file) for file in teams if not file.name.startswith("test_"))
        if not files:
            raise InputError("this folder holds no team", Place(text), f"Give a {', '.join(SUFFIXES)} file")
        raise InputError("this is a folder", Place(text), f"Name the team's file: {', '.join(files[:8])}")
    if text.strip().casefold() not in (*SHIPPED, NATIVE):
        for whole in filter(os.path.isfile, (text + suffix for suffix in SUFFIXES)):
            raise InputError(f"unknown team {text!r}", cure=f"Did you mean {whole}?")
    if path.suffix or len(path.parts) > 1:
        raise InputError("this is not a team file", Place(text), f"Give a {', '.join(SUFFIXES)} file")
    name = choose("team", text, [*SHIPPED, NATIVE])
    if name == NATIVE:
        if skill is not None and skill not in _NATIVE_SKILLS:
            cure = "Choose from native@1 to native@5"
            raise InputError(f"a game's own bots have no skill {skill}", cure=cure)
        return Entrant(name, None, skill)
    if not SHIPPED[name].plays(mode):
        fit = ", ".join(other for other, entry in SHIPPED.items() if entry.plays(mode))
        raise InputError(f"the team {name} does not play {mode}", cure=f"Choose from: {fit}")
    return Entrant(name, SHIPPED[name].path, skill)


def load_team(entrant: Entrant, variables: Variables, namespace: Namespace, mode: str) -> Lineup:
    """Not for a real game's own bots."""
    path = entrant.source
    file, table = _commander_in(path, mode) if isinstance(path, Path) else (None, None)
    if table is None or not isinstance(path, Path):
        return Lineup(_load_bots(entrant, variables, namespace, mode), None, chooser_in(path, mode))
    from fireteam.loading.htn_teams import VARIABLES, read_strategy, require_sound

    own = {key: value for name, value in variables.items() if (key := name.replace("-", "_")) in VARIABLES}
    rest = {name: value for name, value in variables.items() if name.replace("-", "_") not in own}
    strategy = require_sound(read_strategy(path, file, table, own, namespace))
    has_plans = file and read_team_file(path, mode)[1].plans
    bots = entrant if has_plans else _base_team(path, file, table.bot, mode)
    if rest and isinstance(bots.source, Path) and bots.source.suffix.lower() == ".py":
        raise unknown("variable", next(iter(rest)), VARIABLES)
    team = _load_bots(bots, rest, namespace, mode)
    return Lineup(team, strategy, chooser_in(path, mode) or chooser_in(bots.source, mode))


def refuse_variables(entrant: Entrant, variables: Variables) -> None:
    if variables:
        raise InputError(f"{entrant.name} has no plan, so it has no variable {next(iter(variables))!r}")


def _commander_in(path: Path, mode: str) -> tuple[TomlFile | None, CommanderTable | None]:
    if path.suffix.lower() == ".toml":
        file, team = read_team_file(path, mode)
        return file, team.commander
    return None, CommanderTable(path.name) if path.suffix.lower() in DOMAIN_SUFFIXES else None


def _base_team(path: Path, file: TomlFile | None, name: str, mode: str) -> Entrant:
    """The team whose bots a commander leads."""
    if not (file and name):
        return identify("dom-improved" if traits_of(mode).objectives == "points" else "stock", mode)
    place = file.place("commander", "bot")
    try:
        base = identify(beside(path, name) if Path(name).suffix else name, mode)
    except InputError as error:
        raise InputError(error.cause, place, error.cure) from None
    if not isinstance(base.source, Path) or base.skill or _commander_in(base.source, mode)[1]:
        cure = "Name a team with no commander or skill of its own"
        raise InputError(f"a commander cannot lead {name}", place, cure)
    return base


def _load_bots(entrant: Entrant, variables: Variables, namespace: Namespace, mode: str) -> Team:
    source = entrant.source
    assert source
    if isinstance(source, Path) and source.suffix.lower() not in (".py", MODEL_SUFFIX):
        from fireteam.loading.plan_teams import load_plan_team

        return load_plan_team(source, variables, namespace, mode)
    refuse_variables(entrant, variables)
    if isinstance(source, Path) and source.suffix.lower() == MODEL_SUFFIX:
        source = Roamer
    kind = _class_in(source, namespace) if isinstance(source, Path) else source
    if issubclass(kind, Bot):
        team = Team()
        team.bot = kind
        return team
    try:
        return kind()
    except (Exception, SystemExit) as error:
        raise blame(f"the team {entrant.name} could not be created", error) from error


def _class_in(path: Path, namespace: Namespace) -> type[Bot] | type[Team]:
    """The file's team, or else its bot. Classes that it only builds on, or only imports, give way."""
    module = namespace.run(path)
    classes = list(dict.fromkeys(each for each in vars(module).values() if isinstance(each, type)))
    for own_only, base in ((True, Team), (True, Bot), (False, Team), (False, Bot)):
        found = [each for each in classes if issubclass(each, base) and each is not base]
        found = [each for each in found if not own_only or each.__module__ == module.__name__]
        bases = {base for each in found for base in each.__mro__[1:]}
        leaves = [each for each in found if each not in bases]
        if len(leaves) == 1:
            return leaves[0]
        if leaves:
            cause = f"it is unclear which of {', '.join(each.__name__ for each in leaves)} should play"
            raise InputError(cause, Place(str(path)), "Keep one subclass of ft.Team that names its bots")
    cure = "Define a subclass of ft.Bot with a think method"
    for served in filter(Path.is_file, map(path.with_suffix, (".lap", *DOMAIN_SUFFIXES))):
        cure = f"Give {served.name} as the team, which loads this file by itself"
    raise InputError("the file has no bot", Place(str(path)), cure)
