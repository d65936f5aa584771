"""What a server says from its greeting to the first batch."""

from msgspec import field

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.values import Id, Message, Rotator


class HELLO_BOT(Message):
    server_full: bool | None = None


class HELLO_CONTROL_SERVER(Message): ...


class PASSWORD(Message):
    """A challenge, in answer to READY."""

    blocked_by_ip: str | None = field(default=None, name="BlockedByIP")


class PASSWDOK(Message): ...


class PASSWDWRONG(Message): ...


class SHS(Message):
    """The handshake starts. Each list in it lies between a line S... and a line E..."""


class EHS(Message): ...


class NFO(Message):
    """The game. TimeLimit is minutes in deathmatch, but the seconds left in a team game."""

    gametype: str | None = None
    level: str | None = None
    weapon_stay: bool | None = None
    time_limit: float | None = None
    frag_limit: int | None = None
    goal_team_score: int | None = None
    max_teams: int | None = None
    max_team_size: int | None = None
    red_base_location: Vec | None = None
    blue_base_location: Vec | None = None
    first_dom_point_location: Vec | None = None
    second_dom_point_location: Vec | None = None
    game_paused: bool | None = None
    bots_paused: bool | None = None


class SMUT(Message): ...


class MUT(Message):
    """A mutator."""

    id: Id | None = None
    name: str | None = None


class EMUT(Message): ...


class SITC(Message): ...


class EITC(Message): ...


class SNAV(Message): ...


class ENAV(Message): ...


class SNGP(Message): ...


class INGP(Message):
    """A link from the last NAV to `id`."""

    id: Id | None = None
    flags: int | None = None
    collision_r: int | None = None
    collision_h: int | None = None
    transloc_z_offset: float | None = None
    transloc_target_tag: str | None = None
    only_translocator: bool | None = None
    force_double_jump: bool | None = None
    needed_jump: Vec | None = None
    never_impact_jump: bool | None = None
    no_low_grav: bool | None = None
    calculated_gravity_z: float | None = None


class ENGP(Message): ...


class SMOV(Message): ...


class EMOV(Message): ...


class SINV(Message): ...


class EINV(Message): ...


class SPLR(Message): ...


class EPLR(Message): ...


class SMAP(Message): ...


class IMAP(Message):
    name: str | None = None


class EMAP(Message): ...


class CONFCH(Message):
    """A bot's whole configuration, after INIT and after each CONF."""

    id: Id | None = None
    bot_id: Id | None = None
    manual_spawn: bool | None = None
    auto_trace: bool | None = None
    name: str | None = None
    speed_multiplier: float | None = None
    rotation_rate: Rotator | None = None
    invulnerable: bool | None = None
    vision_time: float | None = None
    loc_update_multiplier: int | None = None
    show_debug: bool | None = None
    show_focal_point: bool | None = None
    draw_trace_lines: bool | None = None
    synchronous_off: bool | None = None
    auto_pickup_off: bool | None = None
    sync_navpoints: bool | None = None
    vision_fov: float | None = field(default=None, name="VisionFOV")


class INITED(Message):
    bot_id: Id | None = None
    health_start: int | None = None
    health_full: int | None = None
    health_max: int | None = None
    adrenaline_start: float | None = None
    adrenaline_max: float | None = None
    shield_strength_start: int | None = None
    shield_strength_max: int | None = None
    max_multi_jump: int | None = None
    damage_scaling: float | None = None
    ground_speed: float | None = None
    water_speed: float | None = None
    air_speed: float | None = None
    ladder_speed: float | None = None
    accel_rate: float | None = None
    jump_z: float | None = None
    multi_jump_boost: float | None = None
    max_fall_speed: float | None = None
    dodge_speed_factor: float | None = None
    dodge_speed_z: float | None = None
    air_control: float | None = None
