"""Change one fire mode, and refuse the values that cannot go together."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import structs

from fireteam.common.errors import InputError, Place, choose
from fireteam.game.rules import FireMode
from fireteam.worlds.arena.rules import FireModeDetail
from fireteam.worlds.arena.rules_file.schema import ModeChanges

Mode = tuple[FireMode, FireModeDetail]

NO_MODE: Mode = FireMode(kind="zoom"), FireModeDetail()  # the arena's weapons all have two
_MOST_ROUNDS = 20  # loaded at once

_USES_AMMO = "refire ammo ammo_cost"
_HURTS = f"{_USES_AMMO} damage push spin_up aim_error lower_after"
# The keys that each kind reads.
KEYS = {
    "melee": f"{_HURTS} range full_charge charge_from full_damage full_push".split(),
    "instant": (
        f"{_HURTS} range spread reflects link_damage head_factor extra_damage rapid first_spread "
        "spread_pause beam_slide link_range arcs arc_length arc_damage sets_off_combos"
    ).split(),
    "projectile": (
        f"{_HURTS} full_charge spread reflects link_damage speed pellets falls splash life size acceleration "
        "top_speed impact fuse bounce slide fade_after fade_rate least_damage harmless_speed fragments "
        "fragment_spread load_time load_damage fan spiral_chance combo_damage combo_splash "
        "combo_push combo_ammo"
    ).split(),
    "shield": _USES_AMMO.split(),
    "zoom": [],
}
# What a mode of a new kind starts from, and the keys that have no sensible value to start from.
_FIRST_VALUES: dict[str, dict[str, float]] = {
    "melee": {"range": 112.0, "aim_error": 0.0575},
    "instant": {"range": 17_000.0, "aim_error": 0.0671},
    "projectile": {"life": 10.0, "aim_error": 0.0575},
}
_NEEDED = {"melee": ["damage"], "instant": ["damage"], "projectile": ["damage", "speed"]}


def change_mode(
    old: Mode,
    changes: ModeChanges,
    max_ammo: Mapping[str, int],
    shield_ammo: str,
    place: Callable[..., Place],
) -> Mode:
    """`place` finds a key of the mode in the file. A mode whose kind changes keeps nothing."""
    given, kind = changes.given("kind"), changes.kind or old[0].kind
    for key in given:
        if key not in KEYS[kind]:
            kinds = " or ".join(each for each, keys in KEYS.items() if key in keys)
            raise InputError(f"a mode of the kind {kind} has no {key}", place(key), f"It is for {kinds}")
    values = structs.asdict(old[0]) | structs.asdict(old[1])
    if kind != old[0].kind:
        if missing := [key for key in _NEEDED.get(kind, ()) if key not in given]:
            raise InputError(f"a new mode of the kind {kind} needs its {missing[0]}", place("kind"))
        values = structs.asdict(FireMode(kind=kind)) | structs.asdict(FireModeDetail())
        values |= _FIRST_VALUES.get(kind, {}) | {"ammo": shield_ammo * (kind == "shield")}
    if changes.ammo:
        given["ammo"] = choose("ammunition", changes.ammo, max_ammo, place("ammo"))
    if changes.ammo is not None and changes.ammo_cost is None:
        given["ammo_cost"] = (values["ammo_cost"] or 1) if changes.ammo else 0
    values |= given
    values["bounces"] = values["impact"] == "bounce"
    if kind == "melee":
        _settle_charge(values, given)
    for keys, cause in _faults(values, max_ammo, shield_ammo):
        raise InputError(cause, place(next((key for key in keys.split() if key in given), "")))
    told = {key: values.pop(key) for key in FireMode.__struct_fields__}
    return FireMode(**told), FireModeDetail(**values)


def _settle_charge(values: dict[str, Any], given: Mapping[str, Any]) -> None:
    """A blow that cannot be charged is always a full one, and charging never weakens one unasked."""
    for full, plain in (("full_damage", "damage"), ("full_push", "push")):
        if full not in given:
            values[full] = max(values[full], values[plain]) if values["full_charge"] else values[plain]
    if not values["full_charge"] and "charge_from" not in given:
        values["charge_from"] = 0.0


def _faults(
    mode: Mapping[str, Any], max_ammo: Mapping[str, int], shield_ammo: str
) -> Iterator[tuple[str, str]]:
    """Each with the keys that may be to blame."""
    if mode["ammo_cost"] and not mode["ammo"]:
        yield "ammo_cost ammo", "ammo_cost needs a kind of ammo"
    elif mode["ammo_cost"] > (most := max_ammo.get(mode["ammo"], 0)):
        yield "ammo_cost ammo", f"a shot costs {mode['ammo_cost']}, and max_ammo.{mode['ammo']} is {most}"
    if mode["kind"] == "shield" and mode["ammo"] != shield_ammo:
        yield "ammo", f"a shield's ammo must be {shield_ammo}"
    if mode["charge_from"] and mode["charge_from"] >= mode["full_charge"]:
        yield (
            "charge_from full_charge",
            f"full_charge must be above charge_from, which is {mode['charge_from']:g}",
        )
    if mode["acceleration"] and mode["top_speed"] < mode["speed"]:
        cause = f"top_speed is {mode['top_speed']:g}, and with an acceleration it must be at least the speed"
        yield "top_speed speed acceleration", cause
    if mode["load_time"] and max(mode["full_charge"] / _MOST_ROUNDS, 0.05) > mode["load_time"]:
        cause = f"load_time must be 0, or at least 0.05 and full_charge / {_MOST_ROUNDS}"
        yield "load_time full_charge", cause
    if mode["combo_damage"] and mode["combo_splash"] < 1:
        yield "combo_splash combo_damage", "combo_damage needs a combo_splash of at least 1"
