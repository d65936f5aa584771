"""Commands for both ports. On the control port, `id` says which bot is meant."""

from msgspec import field

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.values import Command, Id, Rotator


class READY(Command): ...


class PASSWORD(Command):
    password: str | None = None


class PING(Command): ...


class QUIT(Command): ...


class GETNAVS(Command): ...


class GETINVS(Command): ...


class CONF(Command):
    id: Id | None = None
    auto_trace: bool | None = None
    manual_spawn: bool | None = None
    name: str | None = None
    speed_multiplier: float | None = None
    rotation_rate: Rotator | None = None
    invulnerable: bool | None = None
    vision_time: float | None = None
    show_debug: bool | None = None
    show_focal_point: bool | None = None
    draw_trace_lines: bool | None = None
    synchronous_off: bool | None = None
    sync_nav_points_off: bool | None = None
    auto_pickup_off: bool | None = None


class ADDINV(Command):
    """`type` is a pickup class."""

    id: Id | None = None
    type: str | None = None


class RESPAWN(Command):
    id: Id | None = None
    start_location: Vec | None = None
    start_rotation: Rotator | None = None


class CHANGETEAM(Command):
    id: Id | None = None
    team: int | None = None


class MESSAGE(Command):
    """Without `team_index`, team chat goes to red."""

    id: Id | None = None
    text: str | None = None
    team_index: int | None = None
    global_: bool | None = None
    fade_out: float | None = None


class SENDCTRLMSG(Command):
    send_all: bool | None = None
    bot_id: Id | None = None
    type: str | None = None
    ps1: str | None = field(default=None, name="PS1")
    ps2: str | None = field(default=None, name="PS2")
    ps3: str | None = field(default=None, name="PS3")
    pi1: int | None = field(default=None, name="PI1")
    pi2: int | None = field(default=None, name="PI2")
    pi3: int | None = field(default=None, name="PI3")
    pf1: float | None = field(default=None, name="PF1")
    pf2: float | None = field(default=None, name="PF2")
    pf3: float | None = field(default=None, name="PF3")
    pb1: bool | None = field(default=None, name="PB1")
    pb2: bool | None = field(default=None, name="PB2")
    pb3: bool | None = field(default=None, name="PB3")


class TRACE(Command):
    id: str | None = None
    from_: Vec | None = None
    to: Vec | None = None
    trace_actors: bool | None = None


class FTRACE(Command):
    id: str | None = None
    from_: Vec | None = None
    to: Vec | None = None


class PAUSE(Command):
    pause_bots: bool | None = None
    pause_all: bool | None = None


class REC(Command):
    file_name: str | None = None


class STOPREC(Command): ...
