"""`gamebots://HOST[:PORT][?OPTION=VALUE&...]`, and the same with `gamebots99`."""

import os
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from fireteam.common.errors import InputError, choose
from fireteam.game.settings import PASSWORD_VARIABLE
from fireteam.worlds.gamebots.client.connection.protocols import GAMEBOTS99, GAMEBOTS2004, Protocol
from fireteam.worlds.gamebots.protocol.ports import BOT_PORT, LAST_PORT
from fireteam.worlds.gamebots.protocol.units import FASTEST, SLOWEST
from fireteam.worlds.gamebots.protocol.values import clean_text


class Address(NamedTuple):
    host: str
    port: int
    control: int | None  # the control port; None to do without
    control_named: bool = False  # if not, it is a guess, and may be absent
    speed: float | None = None  # None leaves the server's
    guests: int = 8  # seats on each side for players who join later
    pause: bool = False  # the game stands still while the teams think
    links: str = ""  # a file of links to add and remove
    new_chart: bool = False  # the level is charted even if the cache has it
    protocol: Protocol = GAMEBOTS2004


def parse_address(world: str) -> Address:
    protocol = GAMEBOTS99 if world.strip().lower().startswith(GAMEBOTS99.scheme) else GAMEBOTS2004
    try:
        parts = urlsplit(world.strip())
        host, port = parts.hostname, BOT_PORT if parts.port is None else parts.port
        (host or "").encode("idna")
    except ValueError:
        host, port = None, 0
    if not host or not port or parts.path.strip("/") or parts.fragment:
        cure = f"Write {protocol.scheme}://HOST or {protocol.scheme}://HOST:PORT"
        raise InputError(f"{world!r} is not the address of a server", cure=cure)
    has_control = "control" in protocol.options and port < LAST_PORT
    address = Address(host, port, port + 1 if has_control else None, protocol=protocol)
    for given, text in parse_qsl(parts.query, keep_blank_values=True):
        match choose("option of the address", given, protocol.options):
            case "control" if text.lower() == "none":
                address = address._replace(control=None)
            case "control":
                control = int(_number(given, text, 1, LAST_PORT))
                address = address._replace(control=control, control_named=True)
            case "speed":
                address = address._replace(speed=_number(given, text, SLOWEST, FASTEST))
            case "guests":
                address = address._replace(guests=int(_number(given, text, 0, 16)))
            case "pause":
                address = address._replace(pause=choose("value of pause", text, ["true", "false"]) == "true")
            case "chart":
                is_new = choose("value of chart", text, ["cached", "new"]) == "new"
                address = address._replace(new_chart=is_new)
            case "links" if not text:
                raise InputError("the address's links is empty", cure="Give the path of a TOML file")
            case "links":
                address = address._replace(links=text)
    return address


def _number(option: str, text: str, least: float, most: float) -> float:
    """Whole, if `least` is."""
    try:
        if least <= (number := type(least)(text)) <= most:
            return number
    except ValueError:
        pass
    cure = f"Give a number from {least:g} to {most:g}"
    raise InputError(f"the address's {option} cannot be {text!r}", cure=cure)


def read_password() -> str:
    password = os.environ.get(PASSWORD_VARIABLE, "")
    if clean_text(password) != password:
        cause = f"{PASSWORD_VARIABLE} holds a character that GameBots cannot carry"
        raise InputError(cause, cure="Use printable ASCII without braces")
    return password
