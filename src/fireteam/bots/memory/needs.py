"""What each type of item would do for a bot."""

from collections.abc import Container, Mapping

from fireteam.game.percept import Self
from fireteam.game.rules import Rules

_Refill = tuple[str, str, int, float]  # a type of item, its ammunition, the most of that, and a factor


class Needs:
    """`spots` has a bit mask for each type of item."""

    def __init__(self, rules: Rules, spots: Mapping[str, int], *, weapons_stay: bool) -> None:
        self._rules, self._spots, self._weapons_stay = rules, spots, weapons_stay
        self._points = [
            (name, item.category, item.amount, item.cap, spots[name])
            for name, item in rules.items.items()
            if item.category in ("health", "armor", "adrenaline")
        ]
        self._weapons: tuple[str, ...] | None = None  # for which the next three were worked out
        self._lacking: dict[str, float] = {}
        self._lacking_spots = 0
        self._refills: list[_Refill] = []

    def of(self, me: Self, owned_once: Container[str]) -> tuple[dict[str, float], int]:
        """For the types that would add anything: points, or else a share of 1. Also their spots."""
        if me.weapons != self._weapons:
            self._sort_by(me.weapons)
        gains, useful = self._lacking.copy(), self._lacking_spots
        for name, category, amount, cap, spots in self._points:
            if category == "health":
                room = cap - me.health
            elif category == "armor":
                amount, room = amount - me.armor if name in owned_once else amount, cap - me.armor
            else:
                room = self._rules.max_adrenaline - me.adrenaline
            if room > 0 and amount > 0:
                gains[name] = room if room < amount else amount
                useful |= spots
        for name, kind, most, factor in self._refills:
            if (share := 1.0 - me.ammo[kind] / most) > 0.0:
                gains[name] = share * factor
                useful |= self._spots[name]
        return gains, useful

    def _sort_by(self, weapons: tuple[str, ...]) -> None:
        """Ammunition counts only for a weapon that the bot owns."""
        rules = self._rules
        self._weapons, self._lacking, self._refills = weapons, {}, []
        weapon_for = rules.weapon_for_ammo
        for name, item in rules.items.items():
            category = item.category
            if category == "powerup" or (category == "weapon" and name not in weapons):
                self._lacking[name] = 1.0
            elif category == "ammo" or (category == "weapon" and not self._weapons_stay):
                for kind in item.ammo:
                    if weapon_for[kind] in weapons:
                        factor = 1.0 if category == "ammo" else 0.25
                        self._refills.append((name, kind, rules.max_ammo[kind], factor))
                        break
        self._lacking_spots = sum(map(self._spots.__getitem__, self._lacking))
