"""The weapon chooser that a team file names, or a lone model file is."""

import math
from pathlib import Path

from fireteam.bots.combat.gunner import PickerMaker
from fireteam.bots.combat.weapons import Chooser, WeaponPreferences
from fireteam.common.errors import InputError, choose
from fireteam.common.toml import TomlFile
from fireteam.loading.team_file import TeamFile, find_file, read_team_file

MODEL_SUFFIX = ".json"  # a weapon model, which plays in the weapon paper's test bot


def chooser_in(source: object, mode: str) -> Chooser | PickerMaker | None:
    """None unless `source` is a model, or a team file that names a chooser."""
    if isinstance(source, Path) and source.suffix.lower() == MODEL_SUFFIX:
        from fireteam.bots.combat.choosers import WeaponModel

        return WeaponModel(source.absolute())
    if isinstance(source, Path) and source.suffix.lower() == ".toml":
        file, table = read_team_file(source, mode)
        if table.weapons is not None:
            return _chooser(source, file, table)
    return None


def _chooser(path: Path, file: TomlFile, table: TeamFile) -> Chooser | PickerMaker:
    if isinstance(table.weapons, dict):
        return WeaponPreferences({_far_end(file, key): names for key, names in table.weapons.items()})
    from fireteam.bots.combat.choosers import SHIPPED_MODELS, RandomWeapon, WeaponModel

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
