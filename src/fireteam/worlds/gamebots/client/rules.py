"""UT2004's rules, overlaid with what a server says of its own."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fireteam.game.rules import FireMode, Rules
from fireteam.worlds.gamebots.client.connection.handshake import Handshake
from fireteam.worlds.gamebots.protocol.classes import item_of
from fireteam.worlds.gamebots.protocol.messages import INITED, ITC

_VIEW_COSINE = -0.3  # the mod gives every bot this view and its full speed, whatever the skill
_TURN_RATE = 5.75  # radians per second
_ROUNDING = 0.0051  # of a figure on the wire
_PREFIXES = ("pri", "sec")
_S = TypeVar("_S", bound=Struct)


def with_item_classes(rules: Rules, handshake: Handshake) -> Rules:
    weapons, items, max_ammo = dict(rules.weapons), dict(rules.items), dict(rules.max_ammo)
    for facts in handshake.item_classes:
        name = item_of(facts.pickup_type)
        if name in weapons:
            modes = tuple(_mode(*each, facts) for each in zip(weapons[name].modes, _PREFIXES, strict=False))
            weapons[name], ammo = replace(weapons[name], modes=modes), dict(items[name].ammo)
            for mode, prefix in reversed(list(zip(modes, _PREFIXES, strict=False))):
                if mode.ammo:
                    max_ammo[mode.ammo] = _fact(facts, prefix, "max_amount") or max_ammo[mode.ammo]
                    ammo[mode.ammo] = _fact(facts, prefix, "initial_amount") or ammo[mode.ammo]
            items[name] = replace(items[name], ammo=ammo)
        elif name and items[name].category in ("health", "armor", "adrenaline"):
            items[name] = _overlay(items[name], amount=facts.amount)
    skills = tuple(
        replace(s, speed=1.0, view_cosine=_VIEW_COSINE, turn_rate=_TURN_RATE) for s in rules.skills
    )
    return replace(rules, weapons=weapons, items=items, max_ammo=max_ammo, skills=skills)


def with_bodies(rules: Rules, bodies: Mapping[int, INITED]) -> Rules:
    """`bodies` are by skill. A server may make the unskilled slower."""
    if not bodies:
        return rules
    body, usual = bodies[max(bodies)], rules.movement.run_speed
    speeds = {skill: each.ground_speed for skill, each in bodies.items() if (each.ground_speed or 0.0) > 0}
    fastest = max(usual, *filter(None, speeds.values()), 0.0)
    skills = tuple(
        replace(each, speed=(speeds.get(n) or fastest) / fastest) for n, each in enumerate(rules.skills)
    )
    movement = _overlay(
        rules.movement,
        run_speed=fastest,
        acceleration=body.accel_rate,
        air_control=body.air_control,
        jump_speed=body.jump_z,
        double_jump_speed=body.jump_z and body.jump_z + (body.multi_jump_boost or 0.0),
        dodge_speed=fastest * (body.dodge_speed_factor or 0.0),
        dodge_lift=body.dodge_speed_z,
    )
    rules = _overlay(
        rules,
        start_health=body.health_start,
        max_health=body.health_max,
        max_armor=body.shield_strength_max,
        max_adrenaline=round(body.adrenaline_max or 0),
    )
    return replace(rules, movement=movement, skills=skills)


def fired_on_release(rules: Rules, handshake: Handshake) -> set[tuple[str, bool]]:
    """Weapons and whether it is their secondary mode: these do not fire while the trigger is down."""
    told = {item_of(facts.pickup_type): facts for facts in handshake.item_classes}
    return {
        (name, prefix == "sec")
        for name, weapon in rules.weapons.items()
        for mode, prefix in zip(weapon.modes, _PREFIXES, strict=False)
        if mode.full_charge or (name in told and _fact(told[name], prefix, "fire_on_release"))
    }


def _fact(facts: ITC, prefix: str, name: str) -> Any:
    value = getattr(facts, f"{prefix}_{name}")
    return value if value and value > 0 else None


def _mode(mode: FireMode, prefix: str, facts: ITC) -> FireMode:
    """A class's figures miss what a weapon's code adds, such as spin, charge and goop: ours stand there."""
    if mode.kind not in ("instant", "projectile") or mode.spin_up or mode.full_charge:
        return mode
    refire, cost = _fact(facts, prefix, "fire_rate"), _fact(facts, prefix, "ammo_per_fire")
    mode = _overlay(mode, refire=refire, ammo_cost=cost)
    if mode.kind == "instant":
        return _overlay(mode, damage=_fact(facts, prefix, "damage_min"))
    if mode.falls:
        return mode
    splash = _fact(facts, prefix, "damage_radius") if mode.splash else None
    damage, speed = _fact(facts, prefix, "damage"), _fact(facts, prefix, "speed")
    return _overlay(mode, damage=damage, speed=speed, splash=splash)


def _overlay(old: _S, **told: float | None) -> _S:
    """A figure that is absent, is not above zero, or is ours but rounded, changes nothing."""
    news = {k: new for k, new in told.items() if new and new > 0 and abs(new - getattr(old, k)) > _ROUNDING}
    return replace(old, **news)
