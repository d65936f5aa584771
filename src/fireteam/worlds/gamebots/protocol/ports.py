"""How our server tells its control port, for which the protocol has no attribute.

Pogamut warns of an attribute that it does not know, but takes a mutator of any name.
"""

import re
from typing import NamedTuple

from fireteam.worlds.gamebots.protocol.messages import MUT

BOT_PORT, CONTROL_PORT, OBSERVER_PORT = 3000, 3001, 3002  # the usual ones
LAST_PORT = 65535

_NAME = re.compile(r"FireteamPorts_([1-9][0-9]{0,4})_([1-9][0-9]{0,4})")


class Ports(NamedTuple):
    bot: int
    control: int


def as_mutator(ports: Ports, level: str) -> MUT:
    return MUT(id=f"{level}.FireteamPorts", name=f"FireteamPorts_{ports.bot}_{ports.control}")


def read_ports(mutator: MUT) -> Ports | None:
    found = _NAME.fullmatch(mutator.name or "")
    return Ports(int(found[1]), int(found[2])) if found and int(found[2]) <= LAST_PORT else None
