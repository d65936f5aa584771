"""Fireteam: team AI for first-person shooters. What `__all__` lists is public; the rest is internal."""

import importlib
import sys
from typing import TYPE_CHECKING, Any

from fireteam.old_names import OldNames

sys.meta_path.insert(0, OldNames())

if TYPE_CHECKING:
    from fireteam.bots.bot import Bot
    from fireteam.bots.combat.weapons import Choice, WeaponPreferences
    from fireteam.bots.commander.vocabulary import fact, order
    from fireteam.bots.memory.contacts import Contact
    from fireteam.bots.memory.level_tables import Item
    from fireteam.bots.skills.choosers import RandomWeapon, WeaponModel
    from fireteam.bots.team import Team
    from fireteam.common.errors import InputError, UserCodeError
    from fireteam.geometry.vec import Vec
    from fireteam.lab.comparison import compare
    from fireteam.lab.series import Series, play_series
    from fireteam.lab.tournament.runner import run_tournament
    from fireteam.lab.tuning.tune import tune
    from fireteam.match.result import MatchResult
    from fireteam.posh.primitives import Result, action, sense
    from fireteam.recording.reader import Recording
    from fireteam.running.play import play
    from fireteam.running.scenario import Scenario
    from fireteam.running.serving.serve import serve
    from fireteam.studies.catalogue import run_study
    from fireteam.training.strategy.learn import learn_strategy
    from fireteam.training.weapons.collect import collect_samples
    from fireteam.training.weapons.plots import plot_weapons
    from fireteam.training.weapons.train import train_weapons

__all__ = [
    "Bot",
    "Choice",
    "Contact",
    "InputError",
    "Item",
    "MatchResult",
    "RandomWeapon",
    "Recording",
    "Result",
    "Scenario",
    "Series",
    "Team",
    "UserCodeError",
    "Vec",
    "WeaponModel",
    "WeaponPreferences",
    "action",
    "collect_samples",
    "compare",
    "fact",
    "learn_strategy",
    "order",
    "play",
    "play_series",
    "plot_weapons",
    "run_study",
    "run_tournament",
    "sense",
    "serve",
    "train_weapons",
    "tune",
]

# Loaded on first use, since numba alone takes about a second to import.
_HOMES = {
    "bots.memory.level_tables": ("Item",),
    "bots.bot": ("Bot",),
    "bots.skills.choosers": ("RandomWeapon", "WeaponModel"),
    "bots.commander.vocabulary": ("fact", "order"),
    "bots.memory.contacts": ("Contact",),
    "bots.team": ("Team",),
    "bots.combat.weapons": ("Choice", "WeaponPreferences"),
    "common.errors": ("InputError", "UserCodeError"),
    "geometry.vec": ("Vec",),
    "lab.comparison": ("compare",),
    "running.play": ("play",),
    "recording.reader": ("Recording",),
    "match.result": ("MatchResult",),
    "running.scenario": ("Scenario",),
    "lab.series": ("Series", "play_series"),
    "running.serving.serve": ("serve",),
    "lab.tournament.runner": ("run_tournament",),
    "lab.tuning.tune": ("tune",),
    "posh.primitives": ("Result", "action", "sense"),
    "studies.catalogue": ("run_study",),
    "training.weapons.collect": ("collect_samples",),
    "training.weapons.plots": ("plot_weapons",),
    "training.strategy.learn": ("learn_strategy",),
    "training.weapons.train": ("train_weapons",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(importlib.import_module(f"fireteam.{module}"), name)
            return value
    raise AttributeError(f"module 'fireteam' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
