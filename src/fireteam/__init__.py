"""Fireteam: team AI for first-person shooters. What `__all__` lists is public; the rest is internal."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fireteam.bots.atlas import Item
    from fireteam.bots.bot import Bot
    from fireteam.bots.choosers import RandomWeapon, WeaponModel
    from fireteam.bots.command.vocabulary import fact, order
    from fireteam.bots.contacts import Contact
    from fireteam.bots.team import Team
    from fireteam.bots.weapons import Choice, WeaponPreferences
    from fireteam.common.errors import InputError, UserCodeError
    from fireteam.geometry.vec import Vec
    from fireteam.lab.comparison import compare
    from fireteam.lab.play import play
    from fireteam.lab.recording.reader import Recording
    from fireteam.lab.result import MatchResult
    from fireteam.lab.scenario import Scenario
    from fireteam.lab.series import Series, play_series
    from fireteam.lab.serving import serve
    from fireteam.lab.tournament.runner import run_tournament
    from fireteam.lab.tuning.tune import tune
    from fireteam.posh.primitives import Result, action, sense
    from fireteam.studies.catalogue import run_study
    from fireteam.training.collect import collect_samples
    from fireteam.training.plots import plot_weapons
    from fireteam.training.strategy.learn import learn_strategy
    from fireteam.training.train import train_weapons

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
    "bots.atlas": ("Item",),
    "bots.bot": ("Bot",),
    "bots.choosers": ("RandomWeapon", "WeaponModel"),
    "bots.command.vocabulary": ("fact", "order"),
    "bots.contacts": ("Contact",),
    "bots.team": ("Team",),
    "bots.weapons": ("Choice", "WeaponPreferences"),
    "common.errors": ("InputError", "UserCodeError"),
    "geometry.vec": ("Vec",),
    "lab.comparison": ("compare",),
    "lab.play": ("play",),
    "lab.recording.reader": ("Recording",),
    "lab.result": ("MatchResult",),
    "lab.scenario": ("Scenario",),
    "lab.series": ("Series", "play_series"),
    "lab.serving": ("serve",),
    "lab.tournament.runner": ("run_tournament",),
    "lab.tuning.tune": ("tune",),
    "posh.primitives": ("Result", "action", "sense"),
    "studies.catalogue": ("run_study",),
    "training.collect": ("collect_samples",),
    "training.plots": ("plot_weapons",),
    "training.strategy.learn": ("learn_strategy",),
    "training.train": ("train_weapons",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(importlib.import_module(f"fireteam.{module}"), name)
            return value
    raise AttributeError(f"module 'fireteam' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
