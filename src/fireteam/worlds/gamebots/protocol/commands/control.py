"""Commands for the control port."""

from msgspec import field

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol.values import Command, Id, Rotator


class GETMAPS(Command): ...


class CHANGEMAP(Command):
    map_name: str | None = None


class GETPLRS(Command): ...


class STARTPLRS(Command):
    humans: bool | None = None
    gb_bots: bool | None = field(default=None, name="GBBots")
    unreal_bots: bool | None = None


class ENDPLRS(Command): ...


class ADDBOT(Command):
    name: str | None = None
    start_location: Vec | None = None
    start_rotation: Rotator | None = None
    skill: int | None = None
    team: int | None = None


class KICK(Command):
    id: Id | None = None


class KILL(Command):
    id: Id | None = None


class CHATRR(Command):
    """CHATTR, as the control port spells it."""

    id: Id | None = None
    health: int | None = None
    adrenaline: int | None = None


class CONFGAME(Command):
    """`time_limit` is in minutes."""

    restart: bool | None = None
    game_message: str | None = None
    game_message_time: float | None = None
    weapon_stay: bool | None = None
    weapon_throwing: bool | None = None
    goal_score: int | None = None
    time_limit: int | None = None
    max_lives: int | None = None


class SETGAMESPEED(Command):
    speed: float | None = None


class SETPASS(Command):
    password: str | None = None


class SETLOCK(Command):
    bot_server: bool | None = None
    control_server: bool | None = None


class SPAWNACTOR(Command):
    location: Vec | None = None
    rotation: Rotator | None = None
    type: str | None = None


class DRAWLINES(Command):
    vectors: str | None = None
    color: Vec | None = None
    clear_all: bool | None = None


class CLEAR(Command): ...


class CONSOLE(Command):
    command: str | None = None
    id: Id | None = None
