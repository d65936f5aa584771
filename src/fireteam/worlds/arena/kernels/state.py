"""The memory of a match. Times are game seconds on the match's one clock."""

import ctypes
from typing import TYPE_CHECKING, Annotated

from fireteam.common.records import Record, Ref, Xyz, record
from fireteam.game.flat.records import (
    MAX_AMMO_KINDS,
    MAX_POINTS,
    MAX_WEAPONS,
    FlagRecord,
    PointRecord,
    ScoreRecord,
    SelfRecord,
    Target,
)
from fireteam.game.limits import MAX_TARGETS
from fireteam.levels.terrain import TerrainRecord
from fireteam.physics.state import MAX_BODIES, Scene

MAX_PROJECTILES = 1024  # in flight; a shot beyond that fizzles
MAX_PICKUPS = 640  # item spots, then both flags, then points, then loose items
MAX_REPORTS = 8192
MAX_NOTES = 4096
MAX_SEEN_PROJECTILES = 16
SHOT_MEMORY = 256  # shots of one player whose hits can be told apart
NO_SHOT = 0  # in place of a shot's number, for damage that no shot of the attacker's did

MELEE, INSTANT, PROJECTILE, SHIELD, ZOOM = range(5)  # kinds of fire mode
BURST, BOUNCE, STICK, RICOCHET = range(4)  # what a projectile does at a wall
HURT, KILLED, TOUCHED, FIRED, STRUCK = range(5)  # kinds of report and of note
FALL, HAZARD, TELEFRAG, SUICIDE, BY_MODE = range(-1, -6, -1)  # causes other than a fire mode's index

if TYPE_CHECKING:
    Row = int
else:
    Row = ctypes.c_int32  # of a solid's tree


@record
class FireModeRecord(Record):
    """`FireMode` and `FireModeDetail`, for kernels. Weapon w's modes are at 2w and 2w + 1."""

    kind: int
    damage: float
    refire: float
    ammo: int
    ammo_cost: int
    range: float
    spread: float
    pellets: int
    speed: float
    falls: bool
    splash: float
    spin_up: float
    full_charge: float
    aim_error: float
    head_factor: float
    combo_damage: float
    combo_splash: float
    push: float
    extra_damage: Annotated[list[float], 2]
    rapid: bool
    lower_after: float
    reflects: bool
    first_spread: float
    spread_pause: float
    charge_from: float
    full_damage: float
    full_push: float
    load_time: float
    load_damage: float
    fan: float
    spiral_chance: float
    life: float
    size: float
    acceleration: float
    top_speed: float
    impact: int
    fuse: float
    bounce: float
    slide: float
    fade_after: float
    fade_rate: float
    least_damage: float
    harmless_speed: float
    fragments: int
    fragment_spread: float
    sets_off_combos: bool
    combo_push: float
    combo_ammo: int
    beam_slide: float
    link_damage: float
    link_range: float
    arcs: int
    arc_length: float
    arc_damage: float
    raise_time: float
    lower_time: float


@record
class Life(Record):
    """The part of a player that starts afresh, as zeros, at each spawn."""

    health: int
    armor: float
    small_armor: float  # the part of the armour that came from a small pack
    ammo: Annotated[list[float], MAX_AMMO_KINDS]
    weapons: Annotated[list[int], MAX_WEAPONS]  # in the order of getting them, and then NOTHING
    weapon: int
    next_weapon: int
    dual: bool
    has_flag: bool
    protected_until: float
    powerup_until: float
    refire_scale: float  # these five are a combo's doing
    recoil_scale: float
    rapid_damage_scale: float
    aim_error_against: float
    seen_within: float
    yaw: float
    pitch: float  # level, but for an order to turn
    # Standing orders.
    steers: bool
    wish: Xyz  # the velocity that it steers for, as a share of a run
    face: Target
    shoot: Target
    secondary: bool
    charge: float
    # The weapon.
    ready_at: float
    may_lower_at: float
    lowering: bool
    lowered_at: float
    trigger_down: bool
    trigger_since: float
    fired_at: float
    spread: float
    shield_up: bool
    beam_error: float
    beam_goal: float
    linked_to: int
    linked_until: float
    # What the aim depends on.
    quarry: int
    quarry_found_at: float
    quarry_seen_at: float
    moved_at: float
    hurt_at: float
    old_velocity: Xyz
    last_attacker: int  # who gets the credit for a fall
    noise: int


@record
class View(Record):
    """What one player perceived on this tick. The lists hold indices."""

    player_count: int
    heard_count: int
    projectile_count: int
    stocked_count: int
    empty_count: int
    loose_count: int
    sees: Annotated[list[int], MAX_BODIES]  # 1 or 0, by player
    players: Annotated[list[int], MAX_BODIES]
    heard: Annotated[list[int], MAX_BODIES]
    projectiles: Annotated[list[int], MAX_SEEN_PROJECTILES]
    # What hid each thing at the last look, and most likely still does.
    head_hidden_by: Annotated[list[Row], MAX_BODIES]
    centre_hidden_by: Annotated[list[Row], MAX_BODIES]
    pickup_hidden_by: Annotated[list[Row], MAX_PICKUPS]
    stocked: Annotated[list[int], MAX_PICKUPS]
    empty: Annotated[list[int], MAX_PICKUPS]
    loose: Annotated[list[int], MAX_PICKUPS]


@record
class Fighter(Record):
    side: int
    skill: float
    view_cosine: float
    turn_rate: float
    shots: int
    hits: int
    adrenaline: float
    combo: int
    drilled: bool  # takes no harm and no items
    is_person: bool  # turns by itself, aims with no error, and holds a charged shot until it lets go
    made_noise: int  # during the last tick
    has_listed: bool  # the spots that are `near`
    listed_at: Xyz
    near_count: int
    life: Life
    me: SelfRecord  # as last described
    outlook: View  # numba reserves the name "view"
    counted: Annotated[list[int], SHOT_MEMORY]  # the last shots that hit, by number modulo the size
    near: Annotated[list[int], MAX_PICKUPS]  # the item spots that it can reach without going far


@record
class Missile(Record):
    active: bool
    id: int
    mode: int
    owner: int
    shot: int
    position: Xyz
    velocity: Xyz
    load: float  # rounds in it
    damage: float
    born: float
    ends: float
    struck_wall: bool
    resting: bool
    bounces: int  # left


@record
class Pickup(Record):
    active: bool
    is_flag: bool
    id: int  # of a loose item
    type: int  # likewise
    position: Xyz
    radius: float
    half_height: float


@record
class TargetRecord(Record):
    position: Xyz
    radius: float
    half_height: float


@record
class Touches(Record):
    """Of one pickup. It is kept apart so that a look at all pickups reads little memory."""

    ignore_until: Annotated[list[float], MAX_BODIES]  # so that standing on it is reported once a tick


@record
class Report(Record):
    """Something for Python to deal with."""

    kind: int
    player: int
    other: int  # the attacker, the pickup touched, or the target struck
    cause: int
    amount: int
    direction: Xyz


@record
class Note(Record):
    """A shot, or its damage, for a spectator."""

    kind: int
    time: float
    player: int  # who fired
    cause: int
    shot: int
    victim: int
    damage: float
    start: Xyz
    end: Xyz


@record
class Arena(Record):
    terrain: Ref[TerrainRecord]
    scene: Scene
    step: int
    time: float
    random: int
    # Rules and settings.
    friendly_fire: float
    sight_range: float
    hearing_range: float
    step_carry: float
    pickup_carry: float
    item_sight_range: float
    item_view_cosine: float
    item_near: float
    dual_weapon: int
    dual_refire: float
    recharging_ammo: int
    recharge_rate: float
    recharge_limit: float
    fire_modes: Annotated[list[FireModeRecord], 2 * MAX_WEAPONS]
    # Things.
    fighters: Annotated[list[Fighter], MAX_BODIES]
    turns: Annotated[list[int], MAX_BODIES]  # the order of update, shuffled every step
    missiles_made: int
    missile_count: int
    missiles: Annotated[list[Missile], MAX_PROJECTILES]
    spot_count: int
    pickup_count: int
    pickups: Annotated[list[Pickup], MAX_PICKUPS]
    touches: Annotated[list[Touches], MAX_PICKUPS]
    glimpsed: Annotated[list[int], MAX_PICKUPS]  # room for the pickups that one player might see
    target_count: int
    targets: Annotated[list[TargetRecord], MAX_TARGETS]
    # What everybody is told, whether or not it is in view.
    flag_count: int
    flags: Annotated[list[FlagRecord], 2]  # but for the holder
    point_count: int
    points: Annotated[list[PointRecord], MAX_POINTS]
    score_count: int
    scores: Annotated[list[ScoreRecord], MAX_BODIES]
    urgent: bool  # a report cannot wait for the end of the tick
    report_count: int
    reports: Annotated[list[Report], MAX_REPORTS]
    watched: bool
    note_count: int
    notes: Annotated[list[Note], MAX_NOTES]
