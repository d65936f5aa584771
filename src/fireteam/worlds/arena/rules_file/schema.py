"""What a rules file may say. A key that is left out is None, and keeps the value that it had.

Kernels check nothing, so each range must keep their numbers finite and their loops short.
docs/reference/rules.md says what the keys mean.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

VERSION = 1

Share = Annotated[float, Meta(ge=0, le=1)]
Factor = Annotated[float, Meta(ge=0, le=10)]
Points = Annotated[float, Meta(ge=0, le=10_000)]
Count = Annotated[int, Meta(ge=0, le=10_000)]
Capacity = Annotated[int, Meta(ge=1, le=10_000)]
Few = Annotated[int, Meta(ge=0, le=16)]
Seconds = Annotated[float, Meta(ge=0, le=60)]
Radians = Annotated[float, Meta(ge=0, le=1.6)]
Distance = Annotated[float, Meta(ge=0, le=50_000)]
Reach = Annotated[float, Meta(ge=1, le=50_000)]
Blast = Annotated[float, Meta(ge=0, le=2000)]
Size = Annotated[float, Meta(ge=0, le=200)]
Push = Annotated[float, Meta(ge=0, le=5000)]
Speed = Annotated[float, Meta(ge=0, le=20_000)]
Leap = Annotated[float, Meta(ge=0, le=1500)]


class Changes(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    def given(self, *but: str) -> dict[str, Any]:
        values = structs.asdict(self)
        return {key: value for key, value in values.items() if value is not None and key not in but}


class MovementChanges(Changes, frozen=True, kw_only=True):
    radius: Annotated[float, Meta(ge=15, le=50)] | None = None
    half_height: Annotated[float, Meta(ge=20, le=90)] | None = None
    eye_height: Annotated[float, Meta(ge=0, le=90)] | None = None
    run_speed: Annotated[float, Meta(ge=100, le=1200)] | None = None
    acceleration: Annotated[float, Meta(ge=500, le=20_000)] | None = None
    friction: Annotated[float, Meta(ge=1, le=20)] | None = None  # above 1 / STEP, a turn would overshoot
    gravity: Annotated[float, Meta(ge=150, le=4000)] | None = None
    terminal_speed: Annotated[float, Meta(ge=500, le=5000)] | None = None
    air_control: Share | None = None
    step_height: Annotated[float, Meta(ge=10, le=70)] | None = None
    floor_normal: Annotated[float, Meta(ge=0.5, le=0.95)] | None = None
    jump_speed: Leap | None = None
    safe_fall_speed: Annotated[float, Meta(ge=200, le=5000)] | None = None
    double_jump_speed: Leap | None = None
    double_jump_window: Leap | None = None
    dodge_speed: Leap | None = None
    dodge_lift: Leap | None = None
    dodge_interval: Seconds | None = None
    wall_dodge_reach: Size | None = None


class ModeChanges(Changes, frozen=True, kw_only=True):
    """The fields of `FireMode` and `FireModeDetail`."""

    kind: Literal["melee", "instant", "projectile", "shield", "zoom"] | None = None
    refire: Annotated[float, Meta(ge=0.05, le=60)] | None = None  # a weapon fires at most once a step
    ammo: str | None = None
    ammo_cost: Count | None = None
    damage: Points | None = None
    push: Push | None = None
    spin_up: Seconds | None = None
    aim_error: Radians | None = None
    lower_after: Share | None = None
    range: Reach | None = None
    full_charge: Seconds | None = None
    charge_from: Seconds | None = None
    full_damage: Points | None = None
    full_push: Push | None = None
    spread: Radians | None = None
    reflects: bool | None = None
    link_damage: Factor | None = None
    head_factor: Factor | None = None
    extra_damage: tuple[Share, Share] | None = None
    rapid: bool | None = None
    first_spread: Radians | None = None
    spread_pause: Seconds | None = None
    beam_slide: Factor | None = None
    link_range: Blast | None = None
    arcs: Few | None = None
    arc_length: Blast | None = None
    arc_damage: Points | None = None
    sets_off_combos: bool | None = None
    speed: Annotated[float, Meta(ge=50, le=20_000)] | None = None
    pellets: Annotated[int, Meta(ge=1, le=16)] | None = None
    falls: bool | None = None
    splash: Blast | None = None
    life: Seconds | None = None
    size: Size | None = None
    acceleration: Speed | None = None
    top_speed: Speed | None = None
    impact: Literal["burst", "bounce", "stick", "ricochet"] | None = None
    fuse: Seconds | None = None
    bounce: Share | None = None
    slide: Share | None = None
    fade_after: Seconds | None = None
    fade_rate: Points | None = None
    least_damage: Points | None = None
    harmless_speed: Speed | None = None
    fragments: Few | None = None
    fragment_spread: Radians | None = None
    load_time: Seconds | None = None
    load_damage: Points | None = None
    fan: Radians | None = None
    spiral_chance: Share | None = None
    combo_damage: Points | None = None
    combo_splash: Blast | None = None
    combo_push: Push | None = None
    combo_ammo: Count | None = None


class WeaponChanges(Changes, frozen=True, kw_only=True):
    like: str | None = None
    raise_time: Seconds | None = None
    lower_time: Seconds | None = None
    ratings: Annotated[tuple[tuple[Distance, Share], ...], Meta(min_length=1, max_length=16)] | None = None
    secondary_when: tuple[Distance, Distance, Share] | None = None
    primary: ModeChanges = ModeChanges()
    secondary: ModeChanges = ModeChanges()


class ItemChanges(Changes, frozen=True, kw_only=True):
    like: str | None = None
    category: Literal["ammo", "health", "armor", "powerup", "adrenaline"] | None = None
    amount: Capacity | None = None
    cap: Capacity | None = None
    stacks: bool | None = None
    ammo: dict[str, Count] | None = None
    respawn: Annotated[float, Meta(ge=1, le=100_000)] | None = None
    first_appears: Annotated[float, Meta(ge=0, le=100_000)] | None = None
    radius: Size | None = None
    half_height: Size | None = None
    desirability: Factor | None = None


class RulesFile(Changes, frozen=True, kw_only=True):
    version: int = VERSION
    start_weapons: list[str] | None = None
    start_health: Capacity | None = None
    max_health: Capacity | None = None
    max_armor: Capacity | None = None
    sight_range: Reach | None = None
    hearing_range: Reach | None = None
    remove: list[str] = []
    replace: dict[str, str] = {}
    movement: MovementChanges = MovementChanges()
    max_ammo: dict[str, Capacity] = {}
    weapons: dict[str, WeaponChanges] = {}
    items: dict[str, ItemChanges] = {}
