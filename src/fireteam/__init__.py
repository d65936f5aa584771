"""Fireteam: team AI for first-person shooters. What `__all__` lists is public; the rest is internal."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fireteam.bots.atlas import Item
    from fireteam.bots.bot import Bot
    from fireteam.bots.command.vocabulary import fact, order
    from fireteam.bots.contacts import Contact
    from fireteam.bots.team import Team
    from fireteam.bots.weapons import Choice, WeaponPreferences
    from fireteam.common.errors import InputError, UserCodeError
    from fireteam.geometry.vec import Vec
    from fireteam.lab.play import play
    from fireteam.lab.result import MatchResult
    from fireteam.lab.scenario import Scenario
    from fireteam.lab.series import Series, play_series
    from fireteam.posh.primitives import Result, action, sense

__all__ = [
    "Bot",
    "Choice",
    "Contact",
    "InputError",
    "Item",
    "MatchResult",
    "Result",
    "Scenario",
    "Series",
    "Team",
    "UserCodeError",
    "Vec",
    "WeaponPreferences",
    "action",
    "fact",
    "order",
    "play",
    "play_series",
    "sense",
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
    "lab.play": ("play",),
    "lab.comparison": ("compare",),
    "lab.recording.reader": ("Recording",),
    "lab.serving": ("serve",),
    "lab.tournament.runner": ("run_tournament",),
    "studies.catalogue": ("run_study",),
    "training.collect": ("collect_samples",),
    "training.plots": ("plot_weapons",),
    "training.train": ("train_weapons",),
    "lab.result": ("MatchResult",),
    "lab.scenario": ("Scenario",),
    "lab.series": ("Series", "play_series"),
    "posh.primitives": ("Result", "action", "sense"),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(importlib.import_module(f"fireteam.{module}"), name)
            return value
    raise AttributeError(f"module 'fireteam' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
