"""A bot's weapons and ammunition. The server counts only the held weapon's, so the rest is our own sum."""

from fireteam.game.rules import Rules
from fireteam.worlds.gamebots.protocol import messages
from fireteam.worlds.gamebots.protocol.classes import item_of, weapon_of


class Inventory:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.ids: dict[str, str] = {}  # by weapon; CHANGEWEAPON takes nothing else
        self.ammo = dict.fromkeys(rules.max_ammo, 0)
        self.held = ""  # empty for a weapon that the rules lack
        self.newest = ""  # the weapon that was picked up last

    def add(self, id: str | None, unreal: str | None) -> None:
        if id and (weapon := weapon_of(unreal) or item_of(unreal)) in self._rules.weapons:
            self.ids[weapon] = id

    def remove(self, id: str | None) -> None:
        if weapon := self.name_of(id):
            del self.ids[weapon]

    def name_of(self, id: str | None) -> str:
        return next((weapon for weapon, known in self.ids.items() if known == id), "")

    def hold(self, id: str | None, unreal: str | None = None) -> None:
        if id and not self.name_of(id):  # an id is the class's name, perhaps with a number
            self.add(id, unreal or id.rstrip("0123456789"))
        self.held = self.name_of(id) if id else self.held

    def take(self, kind: str, pickup: messages.IPK) -> None:
        item = self._rules.items[kind]
        self.newest = kind if item.category == "weapon" else self.newest
        # Of a pack with two kinds, the game tells only the second: the grenades among the bullets.
        figures = (pickup.amount, pickup.amount_sec)
        mixed = item.category == "ammo" and len(item.ammo) > 1
        for (ammo, usual), told in zip(item.ammo.items(), (None, None) if mixed else figures, strict=False):
            gained = max(usual if told is None else told, 0)
            self.ammo[ammo] = min(self.ammo[ammo] + gained, self._rules.max_ammo[ammo])

    def is_loaded(self, weapon: str) -> bool:
        return weapon in self.ids and any(self.ammo[kind] for kind in self._rules.items[weapon].ammo)

    def count(self, weapon: str, primary: int | None, secondary: int | None) -> dict[str, int]:
        """Take the server's figures for a weapon. Gives how much of each kind has been spent."""
        spent: dict[str, int] = {}
        modes = self._rules.weapons[weapon].modes if weapon else ()
        for mode, left in zip(modes, (primary, secondary), strict=False):
            if mode.ammo and mode.ammo not in spent and left is not None:
                spent[mode.ammo], self.ammo[mode.ammo] = self.ammo[mode.ammo] - max(left, 0), max(left, 0)
        return spent

    def wants(self, *, firing: bool) -> list[str]:
        """For weapon practice: missing weapons, and packs of ammunition for the others.

        While the bot fires, a pack must fit whole: one that overflows would hide shots from the count.
        """
        rules = self._rules
        used = {kind for weapon in self.ids for kind in rules.items[weapon].ammo}
        packs = [
            name
            for name, item in rules.items.items()
            if item.category == "ammo"
            and any(
                kind in used and self.ammo[kind] + (amount if firing else 1) <= rules.max_ammo[kind]
                for kind, amount in item.ammo.items()
            )
        ]
        return [weapon for weapon in rules.weapons if weapon not in self.ids] + packs
