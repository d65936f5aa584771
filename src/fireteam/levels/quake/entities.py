"""The entities of a BSP: blocks of quoted keys and values."""

import math
import re
from typing import NamedTuple

from fireteam.common.errors import InputError, Place
from fireteam.geometry.vec import Vec
from fireteam.levels.quake.lumps import MAX_COORDINATE
from fireteam.levels.variant import Variant

MAX_ENTITIES = 16_384
FLAGS = {"red": "team_ctf_redflag", "blue": "team_ctf_blueflag"}
POINT = "domination_point"

_GAME_TYPES = {"ctf": "ctf", "tdm": "team", "dm": "ffa", "dom": "dom"}  # as the key `gametype` has them
_BLOCK = re.compile(r'\s*\{((?:\s*"[^"]*"\s*"[^"]*")*+)\s*\}')
_PAIR = re.compile(r'"([^"]*)"\s*"([^"]*)"')
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")


class Entity(NamedTuple):
    keys: dict[str, str]  # in lower case

    @property
    def kind(self) -> str:
        """The class name, in lower case."""
        return self.keys.get("classname", "").lower()

    @property
    def origin(self) -> Vec:
        return Vec(*(*self._numbers("origin"), 0.0, 0.0, 0.0)[:3])

    @property
    def yaw(self) -> float:
        """In radians."""
        angles = self._numbers("angles")
        return math.radians(angles[1] if len(angles) == 3 else self.number("angle"))

    def number(self, key: str, default: float = 0.0) -> float:
        return (*self._numbers(key), default)[0]

    def has_flag(self, bit: int) -> bool:
        return bool(int(self.number("spawnflags")) & bit)

    def appears_in(self, variant: Variant) -> bool:
        word = _GAME_TYPES[variant.name]
        if self.number("notfree" if variant.free_for_all else "notteam") or self.number("notq3a"):
            return False
        return word in self.keys.get("gametype", word) and word not in self.keys.get("!gametype", "")

    def _numbers(self, key: str) -> list[float]:
        """As forgiving as the game: what is no number is passed over."""
        values = map(float, _NUMBER.findall(self.keys.get(key, "")[:200]))
        return [max(-MAX_COORDINATE, min(value, MAX_COORDINATE)) for value in values]


def parse_entities(text: str, place: Place) -> list[Entity]:
    entities: list[Entity] = []
    text, at = text.partition("\0")[0].rstrip(), 0
    while at < len(text):
        block = _BLOCK.match(text, at)
        if not block:
            cause = f"the BSP file is damaged: entity {len(entities) + 1} is not a block of keys and values"
            raise InputError(cause, place, "Get a fresh copy")
        if len(entities) == MAX_ENTITIES:
            raise InputError(f"the map has more entities than the limit of {MAX_ENTITIES:,}", place)
        entities.append(Entity({key.lower(): value for key, value in _PAIR.findall(block[1])}))
        at = block.end()
    return entities
