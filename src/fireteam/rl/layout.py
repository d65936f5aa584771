"""The names of an observation's numbers, and of the actions. docs/reference/rl.md describes each."""

from collections.abc import Mapping
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

Observation = NDArray[np.float32]
Mask = tuple[NDArray[np.int8], ...]  # one for each part of an action

# Trained policies depend on all of these, so they never change.
ENEMIES, TEAMMATES, POINTS = 3, 4, 4
CATEGORIES = ("health", "armor", "weapon", "ammo", "powerup", "adrenaline")
WEAPON_KINDS = ("instant", "projectile", "melee")
COMBOS = ("speed", "booster", "berserk", "invisibility")


def _group(name: str, *more: str) -> tuple[str, ...]:
    return tuple(f"{name}.{field}" for field in ("near", "ahead", "left", "up", *more))


_SELF = (
    *("alive", "health", "armor", "adrenaline", "combo", "powerup", "has_flag", "on_ground", "firing"),
    *("arsenal", "ammo", *(f"holds_{kind}" for kind in WEAPON_KINDS)),
    *("speed_ahead", "speed_left", "x", "y", "z", "heading_x", "heading_y"),
    *("dealt", "hurt", "hurt_ahead", "hurt_left", "blue", "number", "time_left", "lead"),
)
_ENEMY = ("visible", "fresh", "has_flag", "firing", "facing")
OBSERVATION: tuple[str, ...] = (
    *_SELF,
    *_group("destination"),
    *(field for number in range(ENEMIES) for field in _group(f"enemy{number + 1}", *_ENEMY)),
    *(field for number in range(TEAMMATES) for field in _group(f"teammate{number + 1}", "has_flag")),
    *_group("projectile", "closing"),
    *(field for category in CATEGORIES for field in _group(f"{category}_item")),
    *_group("our_base"),
    *_group("our_flag", "taken", "dropped"),
    *_group("enemy_base"),
    *_group("enemy_flag", "taken", "dropped"),
    *_group("open_point", "resting"),
    *(field for number in range(POINTS) for field in _group(f"point{number + 1}", "ours", "theirs")),
)


_MOVES = (
    *("carry_on", "stop", "forward", "back", "left", "right", "roam"),
    *("jump", "dodge_left", "dodge_right", "evade", "strafe"),
)
PLACES = (
    *("enemy1", "teammate1", *(f"{category}_item" for category in CATEGORIES)),
    *("our_base", "our_flag", "enemy_base", "enemy_flag"),
    *("open_point", *(f"point{number + 1}" for number in range(POINTS))),
)
LEGS = (*_MOVES, *(f"to_{place}" for place in PLACES))
HANDS = (
    *("carry_on", "hold_fire", "look_left", "look_right", "face_enemy1"),
    *(f"shoot_enemy{number + 1}" for number in range(ENEMIES)),
    *COMBOS,
)

ACTIONS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {"legs": LEGS, "hands": HANDS, "weapon": ("best", *WEAPON_KINDS)}
)
SIZES = tuple(len(names) for names in ACTIONS.values())
# A flat mask has those of the parts end to end.
FIRST_HAND, FIRST_WEAPON, MASK_SIZE = SIZES[0], SIZES[0] + SIZES[1], sum(SIZES)
