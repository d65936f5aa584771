"""The key `weapons` of a team file, which gives every bot of the team a weapon chooser."""

import functools
import math
from pathlib import Path

from fireteam.bots.bot import Bot
from fireteam.bots.team import Team
from fireteam.bots.weapons import Chooser, PickerMaker, WeaponPreferences
from fireteam.common.errors import InputError, choose
from fireteam.common.toml import TomlFile
from fireteam.lab.team_file import find_file, read_team_file


def arm(team: Team, source: object) -> None:
    """If `source` is a team file that names a chooser, that replaces however the bots chose before."""
    if not (isinstance(source, Path) and source.suffix.lower() == ".toml"):
        return
    file, table = read_team_file(source)
    if table.weapons is None:
        return
    chooser, create_unarmed = _chooser(source, file, table.weapons), team.create_bot

    def create_bot(number: int, role: str) -> Bot:
        bot = create_unarmed(number, role)
        if isinstance(bot, Bot):  # anything else is refused later
            bot._set(weapon_preferences=chooser, choose_weapon=functools.partial(Bot.choose_weapon, bot))
        return bot

    vars(team)["create_bot"] = create_bot


def _chooser(
    path: Path, file: TomlFile, given: str | list[str] | dict[str, list[str]]
) -> Chooser | PickerMaker:
    if isinstance(given, dict):
        return WeaponPreferences({_far_end(file, key): names for key, names in given.items()})
    from fireteam.bots.choosers import SHIPPED_MODELS, RandomWeapon, WeaponModel

    place = file.place("weapons")
    if isinstance(given, str) and not Path(given).suffix:
        word = choose("weapon chooser", given, ["preferences", "random", *SHIPPED_MODELS], place)
        if word in SHIPPED_MODELS:
            return WeaponModel(word)
        return RandomWeapon() if word == "random" else WeaponPreferences()
    names = [given] if isinstance(given, str) else given
    return WeaponModel(*(find_file(path, name, place, {}).absolute() for name in names))


def _far_end(file: TomlFile, key: str) -> float:
    try:
        distance = float(key)
    except ValueError:
        distance = math.nan
    if not distance > 0:
        cure = 'Write the far end of a range, as in 500 = ["flak_cannon"]'
        raise InputError(f"{key!r} is not a distance", file.place("weapons", key), cure)
    return distance
