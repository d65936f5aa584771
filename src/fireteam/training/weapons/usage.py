"""Which weapons a model's bot uses in a match."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from fireteam.bots.combat.choosers import WeaponModel
from fireteam.bots.combat.weapons import Choice
from fireteam.match.match import Match
from fireteam.teams.roamer import Roamer


def play_for_usage(model: WeaponModel, enemy: str, settings: Mapping[str, Any]) -> dict[Choice, float]:
    """Seconds with the enemy in sight, by fire mode. Counting shots would favour the quick weapons."""
    seconds: dict[Choice, float] = defaultdict(float)

    class Watched(Roamer):
        weapon_preferences = model

        def choose_weapon(self, distance: float) -> Choice:
            choice = super().choose_weapon(distance)
            if self.target and self.target.visible and choice.weapon == self.me.weapon:
                seconds[choice] += self.settings.tick
            return choice

    with Match(Watched, enemy, {"mode": "dm", **settings}) as match:
        match.play()
    return seconds
