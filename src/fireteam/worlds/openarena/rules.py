"""OpenArena's rules: the part that bots are told, and the game's own numbers for things."""

import functools
import tomllib
from functools import cached_property
from pathlib import Path

import msgspec

from fireteam.game.rules import Frozen, Rules
from fireteam.levels.variant import TEAM_DEATHMATCH, WITH_FLAGS, Variant

CENTRE = 4.0  # units from the game's origin of a player up to the middle of its body

_CLASS_PREFIXES = {"weapon": "weapon_", "ammo": ""}


class GameConstants(Frozen, frozen=True, kw_only=True, dict=True):
    raise_time: float
    lower_time: float
    item_reach: float
    tdm_weapon_respawn: float
    tdm_machinegun_damage: float
    reaction: tuple[float, ...]
    aim_scale: tuple[float, ...]
    weapon_numbers: dict[str, int]
    item_numbers: dict[str, int]
    causes: dict[str, tuple[int, ...]]

    @cached_property
    def weapon_names(self) -> list[str]:
        """By number. Whatever else a player may hold, such as the grappling hook, reads as the gauntlet."""
        names = {number: name for name, number in self.weapon_numbers.items()}
        return [names.get(number, "gauntlet") for number in range(256)]

    @cached_property
    def item_names(self) -> dict[int, str]:
        return {number: name for name, number in self.item_numbers.items()}

    def cause(self, number: int) -> str:
        return next((name for name, numbers in self.causes.items() if number in numbers), "hazard")


@functools.cache
def load_rules(variant: Variant = WITH_FLAGS) -> tuple[Rules, GameConstants]:
    data = tomllib.loads(Path(__file__).with_name("openarena.toml").read_text(encoding="utf-8"))
    game = msgspec.convert(data.pop("game"), GameConstants)
    for item in data["items"].values():
        item.update(radius=game.item_reach, half_height=game.item_reach)
    for name, weapon in data["weapons"].items():
        weapon.update(raise_time=game.raise_time, lower_time=game.lower_time)
        if variant == TEAM_DEATHMATCH:
            data["items"][name]["respawn"] = game.tdm_weapon_respawn
    if variant == TEAM_DEATHMATCH:
        data["weapons"]["machinegun"]["modes"][0]["damage"] = game.tdm_machinegun_damage
    return msgspec.convert(data, Rules), game


def item_types(rules: Rules) -> dict[str, str]:
    """The rules' name for each of the game's classes of item."""
    return {_CLASS_PREFIXES.get(item.category, "item_") + name: name for name, item in rules.items.items()}
