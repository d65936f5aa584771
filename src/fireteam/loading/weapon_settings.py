"""Give every bot of a team the weapon chooser that a team file names, or a lone model file is."""

import functools
import math
from pathlib import Path

from fireteam.bots.bot import Bot
from fireteam.bots.combat.weapons import Chooser, PickerMaker, WeaponPreferences
from fireteam.bots.team import Team
from fireteam.common.errors import InputError, choose
from fireteam.common.toml import TomlFile
from fireteam.loading.team_file import TeamFile, find_file, read_team_file
from fireteam.teams.roamer import Roamer


def arm(team: Team, source: object, mode: str) -> None:
    """If `source` is a team file that names a chooser, that replaces however the bots chose before."""
    if not (isinstance(source, Path) and source.suffix.lower() == ".toml"):
        return
    file, table = read_team_file(source, mode)
    if table.weapons is not None:
        _hand_out(team, _chooser(source, file, table))


def model_team(path: Path) -> Team:
    from fireteam.bots.skills.choosers import WeaponModel

    team = Team()
    team.bot = Roamer
    _hand_out(team, WeaponModel(path.absolute()))
    return team


def _hand_out(team: Team, chooser: Chooser | PickerMaker) -> None:
    create_unarmed = team.create_bot

    def create_bot(number: int, role: str) -> Bot:
        bot = create_unarmed(number, role)
        if isinstance(bot, Bot):  # anything else is refused later
            bot._set(weapon_preferences=chooser, choose_weapon=functools.partial(Bot.choose_weapon, bot))
        return bot

    vars(team)["create_bot"] = create_bot


def _chooser(path: Path, file: TomlFile, table: TeamFile) -> Chooser | PickerMaker:
    if isinstance(table.weapons, dict):
        return WeaponPreferences({_far_end(file, key): names for key, names in table.weapons.items()})
    from fireteam.bots.skills.choosers import SHIPPED_MODELS, RandomWeapon, WeaponModel

    place = file.place("weapons")
    if table.model_files:
        return WeaponModel(*(find_file(path, name, place, {}).absolute() for name in table.model_files))
    word = choose("weapon chooser", str(table.weapons), ["preferences", "random", *SHIPPED_MODELS], place)
    if word in SHIPPED_MODELS:
        return WeaponModel(word)
    return RandomWeapon() if word == "random" else WeaponPreferences()


def _far_end(file: TomlFile, key: str) -> float:
    try:
        distance = float(key)
    except ValueError:
        distance = math.nan
    if not distance > 0:
        cure = 'Write the far end of a range, as in 500 = ["flak_cannon"]'
        raise InputError(f"{key!r} is not a distance", file.place("weapons", key), cure)
    return distance
