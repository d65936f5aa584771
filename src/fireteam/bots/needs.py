"""What each type of item would do for a bot."""

from collections.abc import Container

from fireteam.game.percept import Self
from fireteam.game.rules import ItemType, Rules


def gains(rules: Rules, me: Self, owned_once: Container[str], *, weapons_stay: bool) -> dict[str, float]:
    """For the types that would add anything: points of health, armour or adrenaline, or else a share of 1."""
    found = {}
    for name, item in rules.items.items():
        category = item.category
        if category == "health":
            gain = min(item.amount, item.cap - me.health)
        elif category == "armor":
            kept = me.armor if name in owned_once else 0
            gain = min(item.amount - kept, item.cap - me.armor)
        elif category == "adrenaline":
            gain = min(item.amount, rules.max_adrenaline - me.adrenaline)
        elif category == "powerup" or (category == "weapon" and name not in me.weapons):
            gain = 1.0
        elif category == "weapon":
            gain = 0.0 if weapons_stay else _room_for_ammo(rules, me, item) / 4
        else:
            gain = _room_for_ammo(rules, me, item)
        if gain > 0:
            found[name] = gain
    return found


def _room_for_ammo(rules: Rules, me: Self, item: ItemType) -> float:
    """Ammunition counts only for a weapon that the bot owns."""
    for kind in item.ammo:
        if rules.weapon_for_ammo[kind] in me.weapons:
            return 1.0 - me.ammo[kind] / rules.max_ammo[kind]
    return 0.0
