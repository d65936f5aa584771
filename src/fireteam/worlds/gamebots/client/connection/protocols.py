"""How a connection differs between the two games."""

from typing import NamedTuple

from fireteam.worlds.gamebots.protocol.codec import UT2004, Dialect
from fireteam.worlds.gamebots.protocol.ut99.dialect import UT99


class Protocol(NamedTuple):
    scheme: str
    server: str  # what an error calls it
    serve: str  # the command that starts one
    dialect: Dialect
    options: tuple[str, ...]  # of an address
    greets: bool  # if not, NFO is the whole handshake, and there is no QUIT


GAMEBOTS2004 = Protocol(
    "gamebots",
    "a GameBots2004 server",
    "fireteam serve",
    UT2004,
    ("control", "speed", "guests", "pause", "links"),
    greets=True,
)
GAMEBOTS99 = Protocol(
    "gamebots99",
    "a UT99 Gamebots server",
    "fireteam serve --protocol ut99",
    UT99,
    ("guests", "links", "chart"),
    greets=False,
)
