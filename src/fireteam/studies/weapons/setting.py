"""The sizes of the weapon study, its bots, and what one repeat of it gives."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fireteam.bots.combat.model_file import Model
from fireteam.bots.combat.weapons import Choice
from fireteam.lab.results.team_records import Record

NOVICE, INHUMAN = "trained on a novice", "trained on an inhuman"
RANDOM, ON_SIGHT, OURS = "random choice", "random on sight", "neural (ours)"
SKILL = 5  # of the test bot, which the paper does not give


class Setting(NamedTuple):
    enemy: str
    trainers: Mapping[str, int]  # the enemy's skill in training; with none, the shipped networks play
    skills: Sequence[int]  # and in the duels
    hits: int  # a weapon
    seeds: int  # a repeat
    minutes: float
    repeats: int = 3

    @property
    def enemies(self) -> list[str]:
        return [f"{self.enemy}@{skill}" for skill in self.skills]


class Repeat(NamedTuple):
    """One training against each enemy, and its duels. Repeats share the hits, but no weights or seeds."""

    records: Mapping[str, Record]  # by bot, with frags for scores
    model: Model  # the one trained on an inhuman
    usage: Mapping[Choice, float]  # that model's shares of the time with the enemy in sight


# By world, and whether it is quick. The paper's levels 1 and 7 are our skills 0 and 6.
SETTINGS = {
    ("arena", False): Setting("stock", {NOVICE: 0, INHUMAN: 6}, range(8), 30_000, 10, 10),
    ("arena", True): Setting("stock", {NOVICE: 0, INHUMAN: 6}, (0, 3, 6), 40, 1, 3),
    ("openarena", False): Setting("native", {NOVICE: 1, INHUMAN: 5}, range(1, 6), 1_000, 5, 5),
    ("openarena", True): Setting("native", {}, (5,), 0, 1, 1, repeats=1),
}
