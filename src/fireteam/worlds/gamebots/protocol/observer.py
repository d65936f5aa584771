"""The observer port, where some names mean other things than on the bot port."""

import msgspec

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol.codec import UT2004, Dialect, form
from fireteam.worlds.gamebots.protocol.values import Command, Id, Line, Message

# These two break the rule that a line's name is one word.
UNKNOWN_PLAYER, LOST_CHILD = b"UNKNOWN PLAYER\r\n", b"LOST CHILD\r\n"


class HELLO_OBSERVER(Message): ...


class ERROR(Message):
    """That player cannot be observed."""


class MYINV(Message):
    """A weapon that the player has."""

    id: Id | None = None
    type: str | None = None
    current_ammo: int | None = None
    current_alt_ammo: int | None = None


class DOM(Message):
    id: Id | None = None
    location: Vec | None = None
    visible: bool | None = None
    controller: int | None = None


class ADG(Message):
    """Adrenaline gained."""

    amount: int | None = None


class SHOOT(Message):
    alt: bool | None = None


class STOPSHOOT(Message):
    alt: bool | None = None


class JUMP(Message):
    double_jump: bool | None = None


class COMBO(Message):
    type: str | None = None


class INIT(Command):
    id: Id | None = None
    name: str | None = None


class CONF(Command):
    update_time: float | None = None
    update: float | None = None  # another name for it
    game: bool | None = None
    self_: bool | None = msgspec.field(default=None, name="Self")
    see: bool | None = None
    special: bool | None = None
    all: bool | None = None
    async_: bool | None = msgspec.field(default=None, name="Async")


class DISC(Command): ...


class GAME(Command): ...


class SELF(Command): ...


class SEE(Command): ...


class SPECIAL(Command): ...


class ALL(Command): ...


_MESSAGES: tuple[type[Line], ...] = HELLO_OBSERVER, ERROR, MYINV, DOM, ADG, SHOOT, STOPSHOOT, JUMP, COMBO
_COMMANDS: tuple[type[Line], ...] = INIT, CONF, DISC, GAME, SELF, SEE, SPECIAL, ALL
_SHARED = c.READY, c.PASSWORD, c.PING, c.QUIT, c.GETPLRS, c.GETNAVS, c.GETINVS, c.GETITC
OBSERVER = Dialect(
    UT2004.name,
    [
        *(each for each in UT2004.forms.values() if each.line.from_server),
        *map(form, _MESSAGES + _COMMANDS + _SHARED),
    ],
)
