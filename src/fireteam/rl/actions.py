"""An action is an order for the legs, one for the hands and a kind of weapon. See docs/reference/rl.md."""

import math
import operator
import random
import reprlib
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.common.errors import InputError
from fireteam.geometry.vec import Vec
from fireteam.rl.focus import CATEGORIES, ENEMIES, POINTS, WEAPON_KINDS, Focus

Action = tuple[int, int, int]
Mask = tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.int8]]

_STRIDE = 0.5  # seconds of running in one step forward, back or aside
_STEPS = {"forward": 0.0, "back": math.pi, "left": math.pi / 2, "right": -math.pi / 2}  # radians from ahead
_DODGES = {"dodge_left": math.pi / 2, "dodge_right": -math.pi / 2}
_LOOKS = {"look_left": math.pi / 2, "look_right": -math.pi / 2}
_COMBOS = ("speed", "booster", "berserk", "invisibility")
_MOVES = ("carry_on", "stop", *_STEPS, "roam", "jump", *_DODGES, "evade", "strafe")
_PLACES = (
    *("enemy1", "teammate1", *(f"{category}_item" for category in CATEGORIES)),
    *("our_base", "our_flag", "enemy_base", "enemy_flag"),
    *("open_point", *(f"point{number + 1}" for number in range(POINTS))),
)
_LEGS = (*_MOVES, *(f"to_{place}" for place in _PLACES))
_SHOTS = {f"shoot_enemy{number + 1}": number for number in range(ENEMIES)}
_HANDS = ("carry_on", "hold_fire", *_LOOKS, "face_enemy1", *_SHOTS, *_COMBOS)
_WEAPONS = ("best", *WEAPON_KINDS)

ACTIONS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {"legs": _LEGS, "hands": _HANDS, "weapon": _WEAPONS}
)
CARRY_ON: Action = (0, 0, 0)

_FIRST_HAND, _FIRST_WEAPON = len(_LEGS), len(_LEGS) + len(_HANDS)
_ONLY_CARRY_ON = bytes(index == 0 for names in ACTIONS.values() for index in range(len(names)))


def as_action(value: Any, whose: str) -> Action:
    try:
        legs, hands, weapon = map(operator.index, value.tolist() if type(value) is np.ndarray else value)
    except (TypeError, ValueError):
        legs = hands = weapon = -1
    if not (0 <= legs < len(_LEGS) and 0 <= hands < len(_HANDS) and 0 <= weapon < len(_WEAPONS)):
        ranges = ", ".join(f"{channel} from 0 to {len(names) - 1}" for channel, names in ACTIONS.items())
        cause = f"the action of {whose} cannot be {' '.join(reprlib.repr(value).split())}"
        raise InputError(cause, cure=f"Give three whole numbers: {ranges}")
    return legs, hands, weapon


def as_mask(allowed: bytes = _ONLY_CARRY_ON) -> Mask:
    """By default, that of the dead."""
    flat = np.frombuffer(bytearray(allowed), np.int8)
    return flat[:_FIRST_HAND], flat[_FIRST_HAND:_FIRST_WEAPON], flat[_FIRST_WEAPON:]


class Controls:
    def __init__(self, focus: Focus) -> None:
        self._focus, self._bot = focus, focus.bot
        # Not the bot's own dice, so that a policy which rolls those plays as it does from outside.
        self._dice = random.Random(f"roam {self._bot.settings.seed} {self._bot.name}")
        self._roam_to: Vec | None = None
        self._places: list[Vec | None] = []  # in the order of _PLACES
        self._allowed = _ONLY_CARRY_ON
        self.weapon_kind = _WEAPONS[0]

    def offer(self) -> Mask:
        """Work out what can be done on this tick."""
        bot, focus, me = self._bot, self._focus, self._bot.me
        enemies, can_dodge = focus.enemies, bot.can_dodge
        self._places = self._find_places()
        in_view = [enemy.visible for enemy in enemies] + [False] * (ENEMIES - len(enemies))
        charged = me.adrenaline >= bot.rules.max_adrenaline and not me.combo
        self._allowed = bytes(
            [
                *(True,) * 7,
                me.on_ground,
                can_dodge,
                can_dodge,
                can_dodge and focus.projectile is not None,
                bool(enemies),
                *map(bool, self._places),
                *(True,) * 4,
                bool(enemies),
                *in_view,
                *(map(bot.rules.combos.__contains__, _COMBOS) if charged else (False,) * len(_COMBOS)),
                True,
                *map(focus.weapons.__contains__, WEAPON_KINDS),
            ]
        )
        return as_mask(self._allowed)

    def carry_out(self, action: Action) -> None:
        """A part that the mask rules out counts as 0."""
        (legs, hands, weapon), allowed = action, self._allowed
        if legs and allowed[legs]:
            self._move(legs)
        if hands and allowed[_FIRST_HAND + hands]:
            self._use_hands(_HANDS[hands])
        self.weapon_kind = _WEAPONS[weapon if allowed[_FIRST_WEAPON + weapon] else 0]

    def _find_places(self) -> list[Vec | None]:
        focus = self._focus
        places = [
            focus.enemies[0].position if focus.enemies else None,
            focus.teammates[0].position if focus.teammates else None,
        ]
        places += [item.position if item else None for item in map(focus.items.get, CATEGORIES)]
        if focus.flags:
            ours, theirs = focus.flags
            places += ours.base, None if ours.state == "home" else ours.position
            places += theirs.base, None if self._bot.me.has_flag else theirs.position
        else:
            places += None, None, None, None
        if focus.points:
            places.append(focus.open_point.position if focus.open_point else None)
            places += [point.position for point in focus.points]
        return places + [None] * (len(_PLACES) - len(places))

    def _move(self, number: int) -> None:
        bot, order = self._bot, _LEGS[number]
        if number >= len(_MOVES):
            # As an item, one that cannot be had is given up.
            item = self._focus.items.get(order[3:-5]) if order.endswith("_item") else None
            if place := item or self._places[number - len(_MOVES)]:
                bot.go_to(place)
        elif order in _STEPS:
            place = self._aside(_STEPS[order], _STRIDE)
            if bot.level.can_walk(bot.me.position, place) is not False:
                bot.go_to(place)
        elif order in _DODGES:
            bot.dodge_towards(self._aside(_DODGES[order], _STRIDE))
        elif order == "strafe":
            bot.strafe(self._focus.enemies[0])
        elif order == "roam":
            self._roam()
        else:
            {"stop": bot.stop, "jump": bot.jump, "evade": bot.evade}[order]()

    def _roam(self) -> None:
        bot = self._bot
        if self._roam_to is None or self._focus.mind.navigator.is_at(self._roam_to):
            self._roam_to = self._dice.choice(self._focus.mind.tables.places_of_part["any"])
        if not bot.go_to(self._roam_to):
            self._roam_to = None

    def _use_hands(self, order: str) -> None:
        bot, enemies = self._bot, self._focus.enemies
        if order in _COMBOS:
            bot.combo(order)
        elif order in _SHOTS:
            bot.face(None)
            bot.shoot(enemies[_SHOTS[order]])
        else:
            bot.cease_fire()
            if order in _LOOKS:
                bot.face(self._aside(_LOOKS[order], 1000.0))  # so far off that running does not turn it
            else:
                bot.face(enemies[0] if order == "face_enemy1" else None)

    def _aside(self, angle: float, seconds: float) -> Vec:
        me, length = self._bot.me, seconds * self._bot.rules.movement.run_speed
        (x, y, z), heading = me.position, me.yaw + angle
        return Vec(x + length * math.cos(heading), y + length * math.sin(heading), z)
