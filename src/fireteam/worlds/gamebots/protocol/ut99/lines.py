"""The lines that only UT99 has, and those to which it adds an attribute."""

from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import commands as c
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.values import Command, Id, Message, Waypoint


class GAM(Message):
    """The scores, and the team that owns each point. The last two are true if they are there at all."""

    player_scores: dict[str, float] | None = None
    team_scores: dict[str, float] | None = None
    dom_points: dict[str, int] | None = None
    have_flag: str | None = None
    enemy_has_flag: str | None = None


class PLR(m.PLR):
    """`reachable`, here and below, says that the bot can run straight there."""

    reachable: bool | None = None
    alt_firing: bool | None = None


class SEE(PLR):
    """A player has come into view."""


class NAV(m.NAV):
    reachable: bool | None = None


class DOM(Message):
    """A point of Domination. `controller` is a team."""

    id: Id | None = None
    location: Vec | None = None
    reachable: bool | None = None
    controller: int | None = None


class FLG(m.FLG):
    reachable: bool | None = None


class INV(m.INV):
    reachable: bool | None = None


class MOV(m.MOV):
    reachable: bool | None = None


class PTH(Message):
    """The answer to GETPATH."""

    id: str | None = None
    points: list[Waypoint] | None = None


class VMG(Message):
    """A canned voice message."""

    sender: Id | None = None
    type: str | None = None
    id: str | None = None


class ZCF(m.ZCB):
    """The bot's feet entered another zone."""


class ZCH(m.ZCB):
    """Its head did."""


class RUNTO(Command):
    target: Id | None = None
    location: Vec | None = None


class STRAFE(Command):
    """Run to `location`, facing `target`."""

    location: Vec | None = None
    target: Id | None = None


class MESSAGE(c.MESSAGE):
    string: str | None = None  # what some builds of Javabot call the text
