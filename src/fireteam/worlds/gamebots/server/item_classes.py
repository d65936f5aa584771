"""The rules' weapons and items, as GameBots describes them."""

from collections.abc import Iterator, Mapping
from typing import Any

from fireteam.game.rules import Rules
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import AMMO, DAMAGE_TYPES, PICKUPS, PROJECTILES, WEAPONS
from fireteam.worlds.gamebots.protocol.units import rotator
from fireteam.worlds.gamebots.protocol.values import NOBODY

_CATEGORIES = {"ammo": "Ammo", "health": "Health", "armor": "Shield", "adrenaline": "Adrenaline"}


def item_classes(rules: Rules) -> Iterator[m.ITC]:
    """All, and not just the map's: Pogamut dies on getting a weapon that the handshake did not describe."""
    for name in rules.weapons:
        primary = rules.weapons[name].modes[0]
        first, second = ammo_kinds(rules, name)
        yield m.ITC(
            inventory_type=WEAPONS[name],
            pickup_type=PICKUPS[name],
            item_category="Weapon",
            melee=primary.kind == "melee",
            sniping=primary.head_factor > 1.0,
            uses_alt_ammo=first != second,
            **{f"pri_{key}": value for key, value in _mode(rules, name, False).items()},
            **{f"sec_{key}": value for key, value in _mode(rules, name, True).items()},
        )
    for name, item in rules.items.items():
        if item.category == "weapon":
            continue
        kind = next(iter(item.ammo), "")
        line = m.ITC(
            inventory_type=AMMO.get(kind, NOBODY),
            pickup_type=PICKUPS[name],
            item_category=_CATEGORIES.get(item.category, "Other"),
            amount=amount(rules, name),
        )
        if kind:
            line.pri_initial_amount, line.pri_max_amount = item.ammo[kind], rules.max_ammo[kind]
        elif item.category == "health":
            line.super_heal = item.cap > rules.start_health
        yield line


def amount(rules: Rules, item_type: str) -> int:
    item = rules.items[item_type]
    return next(iter(item.ammo.values()), int(item.amount))


def ammo_kinds(rules: Rules, weapon: str) -> tuple[str, str]:
    """Of its two modes. One that uses none counts the other's, as in the game."""
    first, second = (rules.weapons[weapon].modes[index].ammo for index in (0, -1))
    return first or second, second or first


def rounds(rules: Rules, weapon: str, ammo: Mapping[str, int]) -> tuple[int, int]:
    first, second = ammo_kinds(rules, weapon)
    return ammo.get(first, 0), ammo.get(second, 0)


def damage_type(cause: str, secondary: bool) -> str:
    types = DAMAGE_TYPES[cause]
    return types[1] if secondary and len(types) > 1 else types[0]


def _mode(rules: Rules, weapon: str, secondary: bool) -> dict[str, Any]:
    mode = rules.weapons[weapon].modes[-1 if secondary else 0]
    kind = ammo_kinds(rules, weapon)[secondary]
    facts: dict[str, Any] = {
        "splash_damage": mode.splash > 0.0,
        "recom_splash_damage": mode.splash > 0.0,
        "tossed": mode.falls,
        "lead_target": mode.kind == "projectile",
        "instant_hit": mode.kind in ("instant", "melee"),
        "fire_on_release": mode.full_charge > 0.0,
        "fire_rate": mode.refire,
        "ammo_per_fire": mode.ammo_cost,
        "aim_error": rotator(mode.aim_error).yaw,
        "spread": mode.spread,
        "fire_count": mode.pellets,
        "ammo_type": AMMO[kind],
        "initial_amount": rules.items[weapon].ammo.get(kind, 0),
        "max_amount": rules.max_ammo[kind],
    }
    if mode.damage:
        facts |= {"damage_type": damage_type(weapon, secondary), "damage": mode.damage}
    if mode.kind == "projectile":
        facts |= {"proj_type": PROJECTILES[weapon, secondary], "damage_radius": mode.splash}
        facts |= {"speed": mode.speed, "max_speed": mode.speed}
    elif mode.damage:
        facts |= {"max_range": mode.range, "damage_min": mode.damage, "damage_max": mode.damage}
    return facts
