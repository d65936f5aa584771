"""The versions of the protocol that the server speaks."""

from collections.abc import Collection
from typing import NamedTuple

from fireteam.worlds.gamebots.protocol import classes
from fireteam.worlds.gamebots.protocol.codec import UT2004, Dialect
from fireteam.worlds.gamebots.protocol.ut99 import classes as ut99_classes
from fireteam.worlds.gamebots.protocol.ut99.dialect import UT99
from fireteam.worlds.gamebots.server.bot_session import BotSession
from fireteam.worlds.gamebots.server.ut99.session import Ut99Session


class Protocol(NamedTuple):
    dialect: Dialect
    modes: Collection[str]
    session: type[BotSession]
    has_control: bool  # a control port, an observer port and a password
    sends_points: bool  # to a client that has not found them
    vanishing_weapons: Collection[str] = ()  # the modes in which weapons do not stay, unless that is set


PROTOCOLS = {
    "ut2004": Protocol(
        UT2004, classes.GAME_TYPES, BotSession, has_control=True, sends_points=True, vanishing_weapons=["dm"]
    ),
    "ut99": Protocol(UT99, ut99_classes.GAME_TYPES, Ut99Session, has_control=False, sends_points=False),
}
