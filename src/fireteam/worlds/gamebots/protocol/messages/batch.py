"""What a server repeats several times a second. Whatever is absent from a batch is out of sight."""

from msgspec import field

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.values import Id, Message, Rotator


class BEG(Message):
    time: float | None = None


class END(Message):
    time: float | None = None


class ALIVE(Message):
    """The control connection's heartbeat."""

    time: float | None = None


class UPD(Message):
    """The bot's body, between batches."""

    loc: Vec | None = None
    vel: Vec | None = None
    rot: Rotator | None = None


class PLS(Message):
    """A player's score."""

    id: Id | None = None
    score: int | None = None
    deaths: int | None = None


class TES(Message):
    """A team's score."""

    id: Id | None = None
    team: int | None = None
    score: int | None = None


class SLF(Message):
    """The bot itself. `weapon` is an inventory id, and the ammunition is that weapon's."""

    id: Id | None = None
    bot_id: Id | None = None
    name: str | None = None
    vehicle: bool | None = None
    location: Vec | None = None
    velocity: Vec | None = None
    rotation: Rotator | None = None
    team: int | None = None
    weapon: str | None = None
    shooting: bool | None = None
    health: int | None = None
    primary_ammo: int | None = None
    secondary_ammo: int | None = None
    adrenaline: int | None = None
    armor: int | None = None
    small_armor: int | None = None
    alt_firing: bool | None = None
    crouched: bool | None = None
    walking: bool | None = None
    floor_location: Vec | None = None
    floor_normal: Vec | None = None
    combo: str | None = None
    u_damage_time: float | None = None


class PLR(Message):
    """A player. `weapon` is a class; `firing` is 0, 1 or 2 for the secondary mode."""

    id: Id | None = None
    jmx: str | None = None
    name: str | None = None
    spectator: bool | None = None
    rotation: Rotator | None = None
    location: Vec | None = None
    velocity: Vec | None = None
    team: int | None = None
    weapon: str | None = None
    crouched: bool | None = None
    firing: int | None = None


class INV(Message):
    """A pickup."""

    id: Id | None = None
    nav_point_id: Id | None = None
    visible: bool | None = None
    location: Vec | None = None
    amount: int | None = None
    type: str | None = None
    dropped: bool | None = None


class MOV(Message):
    """A lift or a door."""

    id: Id | None = None
    location: Vec | None = None
    visible: bool | None = None
    damage_trig: bool | None = None
    type: str | None = None
    is_moving: bool | None = None
    velocity: Vec | None = None
    move_time: float | None = None
    open_time: float | None = None
    base_pos: Vec | None = None
    base_rot: Vec | None = None
    delay_time: float | None = None
    state: str | None = None
    nav_point_marker: Id | None = None


class PRJ(Message):
    """A projectile."""

    id: Id | None = None
    impact_time: float | None = None
    direction: Vec | None = None
    location: Vec | None = None
    velocity: Vec | None = None
    speed: float | None = None
    origin: Vec | None = None
    damage_radius: float | None = None
    type: str | None = None


class NAV(Message):
    """A navigation point: whole in the handshake, and only what changes in a batch."""

    id: Id | None = None
    location: Vec | None = None
    visible: bool | None = None
    item: Id | None = None
    item_class: str | None = None
    item_spawned: bool | None = None
    mover: Id | None = None
    lift_offset: Vec | None = None
    lift_jump_exit: bool | None = None
    no_double_jump: bool | None = None
    inv_spot: bool | None = None
    player_start: bool | None = None
    team_number: int | None = None
    dom_point: bool | None = None
    dom_point_controller: int | None = None
    door: bool | None = None
    lift_center: bool | None = None
    lift_exit: bool | None = None
    ai_marker: bool | None = field(default=None, name="AIMarker")
    jump_spot: bool | None = None
    jump_pad: bool | None = None
    jump_dest: bool | None = None
    teleporter: bool | None = None
    rotation: Rotator | None = None
    roaming_spot: bool | None = None
    sniping_spot: bool | None = None
    prefered_weapon: str | None = None


class FLG(Message):
    """A flag. `state` is home, held or dropped, in any case."""

    id: Id | None = None
    location: Vec | None = None
    holder: Id | None = None
    team: int | None = None
    visible: bool | None = None
    state: str | None = None


class BOM(Message):
    """The ball of Bombing Run."""

    id: Id | None = None
    location: Vec | None = None
    holder: Id | None = None
    visible: bool | None = None
    state: str | None = None


class HRN(Message):
    """A noise."""

    source: Id | None = None
    type: str | None = None
    rotation: Rotator | None = None
    distance: float | None = None


class HRP(Message):
    """The sound of a pickup."""

    source: Id | None = None
    type: str | None = None
    rotation: Rotator | None = None
    distance: float | None = None


class ATR(Message):
    """A standing ray. `result` is true if it is blocked."""

    id: Id | None = None
    from_: Vec | None = None
    to: Vec | None = None
    fast_trace: bool | None = None
    floor_correction: bool | None = None
    result: bool | None = None
    hit_normal: Vec | None = None
    hit_location: Vec | None = None
    trace_actors: bool | None = None
    hit_id: Id | None = None
