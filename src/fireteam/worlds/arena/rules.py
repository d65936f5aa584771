"""The arena's rules: the part that bots are told, and the detail that only the simulation needs."""

import functools
import tomllib
from pathlib import Path
from typing import Literal

import msgspec

from fireteam.game.rules import Frozen, Rules


class FireModeDetail(Frozen, frozen=True, kw_only=True):
    """Lengths are in Unreal units, times in seconds and angles in radians."""

    push: float = 0.0  # change of the victim's velocity
    extra_damage: tuple[float, float] = (0.0, 0.0)  # chances of one point more, and of two
    rapid: bool = False  # Berserk raises its damage instead of its rate
    lower_after: float = 0.5  # share of the refire time before the weapon can be put away
    reflects: bool = False  # from a raised shield
    # Spread that grows while the trigger is down.
    first_spread: float = 0.0
    spread_pause: float = 0.0
    # A melee hit that grows while it is held.
    charge_from: float = 0.0
    full_damage: float = 0.0
    full_push: float = 0.0
    # Loading several rounds: into one big glob if `load_damage` is set, else into a volley.
    load_time: float = 0.0
    load_damage: float = 0.0
    fan: float = 0.0
    spiral_chance: float = 0.0
    # Flight.
    life: float = 0.0
    size: float = 0.0  # radius, for being touched or shot
    acceleration: float = 0.0
    top_speed: float = 0.0
    impact: Literal["burst", "bounce", "stick", "ricochet"] = "burst"
    fuse: float = 0.0  # from the first impact
    bounce: float = 0.0  # share of the speed kept
    slide: float = 0.0  # the same along the surface
    fade_after: float = 0.0
    fade_rate: float = 0.0  # damage per second
    least_damage: float = 0.0
    harmless_speed: float = 0.0
    fragments: int = 0  # of the weapon's primary kind, on bursting
    fragment_spread: float = 0.0
    # The shock combo.
    sets_off_combos: bool = False
    combo_push: float = 0.0
    combo_ammo: int = 0
    # The link gun.
    beam_slide: float = 0.0  # per second, towards each new aim
    link_damage: float = 0.0  # share added for each linked teammate
    link_range: float = 0.0
    # Lightning's arcs.
    arcs: int = 0
    arc_length: float = 0.0
    arc_damage: float = 0.0


class Detail(Frozen, frozen=True, kw_only=True):
    dual_wield: str
    dual_refire: float
    combo_recoil: dict[str, float]
    never_dropped: str
    recharging_ammo: str
    recharge_rate: float
    dropped_weapon_seconds: float
    respawn_delay: tuple[float, float]
    item_sight_range: float
    item_view_cosine: float
    item_near: float
    flag_radius: float
    dropped_flag_radius: float
    flag_half_height: float
    point_radius: float
    point_half_height: float
    adrenaline: dict[str, int]
    modes: dict[str, tuple[FireModeDetail, ...]]


@functools.cache
def load_rules() -> tuple[Rules, Detail]:
    data = tomllib.loads(Path(__file__).with_name("ut2004.toml").read_text(encoding="utf-8"))
    detail = msgspec.convert(data.pop("arena"), Detail)
    return msgspec.convert(data, Rules), detail
