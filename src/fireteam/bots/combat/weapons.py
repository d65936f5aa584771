"""Choosing a weapon. A chooser is a function of the bot's own state and the distance to its target."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fireteam.bots.kernels.hands import prefer
from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, choose
from fireteam.game.percept import Self
from fireteam.game.rules import FireMode, Rules

_RANGES = (0.7, 1.8, 3.5, 6.5, math.inf)  # the far ends of five ranges, in seconds of running
_FORESEEABLE = 0.8  # seconds of flight, beyond which a target has usually changed course
_NEXT_BEST = 0.7  # worth of each entry in a written list, against the one before


class Choice(NamedTuple):
    weapon: str
    secondary: bool = False  # whether to use the secondary fire mode


Chooser = Callable[[Rules, Self, float], Choice]
# For each range: its far end, and the numbers and worths of the choices, the best first.
Rankings = list[tuple[float, list[int], list[float]]]


def choice_name(choice: Choice) -> str:
    return f"{choice.weapon}:secondary" if choice.secondary else choice.weapon


def has_mode(rules: Rules, choice: Choice) -> bool:
    return choice.weapon in rules.weapons and choice.secondary < len(rules.weapons[choice.weapon].modes)


def is_loaded(rules: Rules, me: Self, choice: tuple[str, bool]) -> bool:
    """Whether the bot owns the weapon, and has the ammunition for a shot in this mode."""
    weapon, secondary = choice[0], choice[1]  # quicker than unpacking a named tuple
    if weapon not in me.weapons or secondary >= len(modes := rules.weapons[weapon].modes):
        return False
    mode = modes[secondary]
    return not mode.ammo_cost or me.ammo[mode.ammo] >= mode.ammo_cost


def loaded_weapons(rules: Rules, me: Self) -> list[str]:
    """The names of the bot's weapons that have the ammunition to fire their primary mode."""
    costs, loaded = rules.first_mode_costs, []
    for name in me.weapons:
        kind, cost = costs[name]
        if not cost or me.ammo[kind] >= cost:
            loaded.append(name)
    return loaded


def number_of(rules: Rules, choice: Choice) -> int:
    """As kernels know it."""
    return 2 * list(rules.weapons).index(choice.weapon) + choice.secondary


def options_of(rules: Rules, me: Self) -> int:
    """A bit for the number of each choice that is loaded."""
    found = 0
    for number, (name, weapon) in enumerate(rules.weapons.items()):
        for index, mode in enumerate(weapon.modes if name in me.weapons else ()):
            found |= (not mode.ammo_cost or me.ammo[mode.ammo] >= mode.ammo_cost) << (2 * number + index)
    return found


class WeaponPreferences:
    """The best loaded weapon for each range.

    `ranges` maps the far end of a range to weapons, best first; write "name:secondary" for the second mode.
    Whatever it leaves out is ranked below, by the damage that the world's rules suggest, tempered by
    the game's own rating of the weapon.
    """

    @checked
    def __init__(self, ranges: Mapping[float, Sequence[str]] | None = None) -> None:
        self._written = dict(sorted((ranges or {}).items()))
        self._last: tuple[Rules, Rankings] | None = None

    def __call__(self, rules: Rules, me: Self, distance: float) -> Choice:
        names = list(rules.weapons)
        choices, worths = self._ranked(rules, distance)
        in_hand = names.index(me.weapon) if me.weapon in rules.weapons else len(names)
        weapon, mode = divmod(prefer(choices, worths, len(choices), options_of(rules, me), in_hand), 2)
        return Choice(me.weapon if weapon == in_hand else names[weapon], mode == 1)

    def _scores(self, rules: Rules, options: int, distance: float) -> dict[Choice, float]:
        names, ranked = list(rules.weapons), zip(*self._ranked(rules, distance), strict=True)
        return {
            Choice(names[each >> 1], each & 1 == 1): worth for each, worth in ranked if options >> each & 1
        }

    def _ranked(self, rules: Rules, distance: float) -> tuple[list[int], list[float]]:
        if (last := self._last) is None or last[0] is not rules:
            last = self._last = rules, self._rank(rules)
        for far, choices, worths in last[1]:
            if distance <= far:
                return choices, worths
        raise ValueError(f"a distance must be a number, not {distance!r}")

    def _rank(self, rules: Rules) -> Rankings:
        second = rules.movement.run_speed
        ends = sorted({*self._written, *(seconds * second for seconds in _RANGES)})
        table = []
        for near, far in zip([0.0, *ends], ends, strict=False):
            typical = (near + min(far, 2 * near + second)) / 2
            worths = {
                Choice(name, index == 1): damage_rate(rules, mode, typical)
                * math.sqrt(weapon.rating(typical))
                for name, weapon in rules.weapons.items()
                for index, mode in enumerate(weapon.modes)
                if mode.damage
            }
            written = next((names for end, names in self._written.items() if far <= end), ())
            top = max(worths.values(), default=1.0)
            for place, name in enumerate(reversed(written), 1):
                worths[_parse(rules, name)] = top / _NEXT_BEST**place
            ranked = sorted(((worth, choice) for choice, worth in worths.items()), reverse=True)
            numbers = [number_of(rules, choice) for _, choice in ranked]
            table.append((far, numbers, [worth for worth, _ in ranked]))
        return table


USUAL_PREFERENCES = WeaponPreferences()  # which the kernels apply by themselves


def _parse(rules: Rules, text: str) -> Choice:
    name, _, mode = text.partition(":")
    choice = Choice(
        choose("weapon", name, rules.weapons),
        choose("mode", mode or "primary", ("primary", "secondary")) == "secondary",
    )
    if choice.secondary >= len(rules.weapons[choice.weapon].modes):
        raise InputError(f"the {choice.weapon} has no second mode")
    return choice


def damage_rate(rules: Rules, mode: FireMode, distance: float) -> float:
    """A rough estimate of damage per second, for ranking weapons.

    Its factors were fitted to duels of two strafing bots of skill 5 in the arena, at five ranges.
    """
    body = rules.movement
    if distance > (mode.range or (mode.speed**2 / body.gravity if mode.falls else math.inf)):
        return 0.0
    splash = 0.0 if mode.bounces else mode.splash
    aside = 0.5 * mode.aim_error * distance
    drift = 0.3 * body.run_speed * distance / mode.speed if mode.speed else 0.0
    scatter = 0.3 * mode.spread * distance
    width = body.radius + 0.05 * splash
    share = (
        width
        / math.hypot(aside, drift, scatter, width)
        * body.half_height
        / math.hypot(scatter, body.half_height)
    )
    rate = (
        mode.damage
        * mode.pellets
        / mode.refire
        * share
        * (0.26 + 0.17 * min(1.0, splash / (4 * body.radius)))
    )
    if mode.speed and distance > _FORESEEABLE * mode.speed:
        rate *= (_FORESEEABLE * mode.speed / distance) ** 2
    if distance < mode.splash:
        rate *= distance / mode.splash  # it hurts the shooter too
    return rate * (0.9 if mode.full_charge else 1.0)
