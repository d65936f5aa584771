"""`ft.serve`: the arena as a GameBots server."""

import contextlib
import functools
import itertools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, choose
from fireteam.game.settings import PASSWORD_VARIABLE, SIDES, Settings
from fireteam.levels.loading.lookup import read_shipped, shipped_maps, suits
from fireteam.loading.lineup import TeamSource, identify
from fireteam.match.match import split_by_side
from fireteam.running.serving.hosting import HostedMatch
from fireteam.worlds.gamebots.protocol.ports import BOT_PORT, CONTROL_PORT
from fireteam.worlds.gamebots.protocol.units import FASTEST, SLOWEST
from fireteam.worlds.gamebots.protocol.values import clean_text
from fireteam.worlds.gamebots.server.game import MOST_BOTS, ServedGame
from fireteam.worlds.gamebots.server.lists import ENDLESS
from fireteam.worlds.gamebots.server.protocols import PROTOCOLS, Protocol
from fireteam.worlds.gamebots.server.server import Listener, Server

_NOT_FOR_SERVING = ("world", "further_skills", "timeout_seconds", "realtime", "demo", "log_wire", "port")


@checked
def serve(
    red: TeamSource | None = None,
    blue: TeamSource | None = None,
    *,
    protocol: str = "ut2004",
    host: str = "127.0.0.1",
    port: int = BOT_PORT,
    control_port: int = CONTROL_PORT,
    observer_port: int | None = None,
    speed: float = 1.0,
    password: str = "",
    cheats: bool = True,
    wait_for: int = 0,
    variables: Mapping[str, object] | None = None,
    record: str | os.PathLike[str] | None = None,
    log: Callable[[str], object] | None = None,
    **settings: Any,
) -> Server:
    """Start a background server. It has `port`, `control_port`, `observer_port`, `wait()` and `close()`.

    A side has bots of ours only if its team is given. Further keywords are the match's settings, as for
    `play`; with no `minutes` it has no time limit. A port of 0 takes any free one. `log` gets a line for
    each player who comes or goes. `record` is a file for the first match; later ones go beside it.
    `protocol` is "ut2004", or "ut99", which has only the bot port. A match begins once `wait_for` clients'
    bots have joined. Unless it is given, the observer port is 3002 beside bot port 3000, or any free one.
    """
    spoken = _protocol(protocol, password, control_port, observer_port)
    matches = _Host(red, blue, _checked(settings, spoken), settings, variables or {}, record)
    _check_game(speed, password, wait_for)
    game = functools.partial(ServedGame, matches, speed, password, cheats, log or (lambda _: None), wait_for)
    return Server(Listener(game, spoken, host, port, control_port, observer_port))


def _protocol(name: str, password: str, control_port: int, observer_port: int | None) -> Protocol:
    protocol = PROTOCOLS[choose("protocol", name, PROTOCOLS)]
    if not protocol.has_control and password:
        cure = f"Leave out --password, and unset {PASSWORD_VARIABLE}"
        raise InputError(f"{protocol.dialect.name} has no password", cure=cure)
    if not protocol.has_control and control_port not in (0, CONTROL_PORT):
        raise InputError(f"{protocol.dialect.name} has no control port", cure="Leave out --control-port")
    if not protocol.has_control and observer_port:
        raise InputError(f"{protocol.dialect.name} has no observer port", cure="Leave out --observer-port")
    return protocol


def _check_game(speed: float, password: str, wait_for: int) -> None:
    if wait_for not in range(MOST_BOTS + 1):
        cure = f"Give a whole number from 0 to {MOST_BOTS}"
        raise InputError(f"a server cannot wait for {wait_for!r} clients", cure=cure)
    if not SLOWEST <= speed <= FASTEST:
        raise InputError(f"speed cannot be {speed!r}", cure=f"Give a number from {SLOWEST} to {FASTEST:g}")
    if clean_text(password) != password:
        raise InputError("no client could send this password", cure="Use printable ASCII, with no braces")


class _Host:
    def __init__(
        self,
        red: TeamSource | None,
        blue: TeamSource | None,
        settings: Settings,
        changes: Mapping[str, Any],
        variables: Mapping[str, object],
        record: str | os.PathLike[str] | None,
    ) -> None:
        self._recordings = None if record is None else _numbered(Path(record))
        sources = {
            side: source for side, source in zip(SIDES, (red, blue), strict=True) if source is not None
        }
        self._entrants = {side: identify(source, settings.mode) for side, source in sources.items()}
        for side, entrant in self._entrants.items():
            if entrant.source is None:
                raise InputError("the arena has no native bots", cure="Choose the team stock")
            if entrant.skill is not None:
                settings = settings.changed({f"{side}_skill": entrant.skill})
        self._variables = split_by_side(variables, SIDES)
        for side in SIDES:
            if side not in sources and self._variables[side]:
                raise InputError(
                    f"{side} has no team, so it has no variables", cure=f"Name one with --{side}"
                )
        if not sources and changes.keys() & {"size", "red_size", "blue_size"}:
            raise InputError(
                "the size is that of our own teams, and there is none", cure="Add --red or --blue"
            )
        empty = {f"{side}_size": 0 for side in SIDES if side not in sources}
        self.settings = msgspec.structs.replace(settings, **empty)
        self.maps: Sequence[str] = [
            name for name in shipped_maps() if suits(read_shipped(name), settings.traits.objectives)
        ]

    def open(self, settings: Settings) -> HostedMatch:
        match = HostedMatch(settings, self._entrants, self._variables)
        if self._recordings:
            from fireteam.running.serving.hosted_recording import record

            with contextlib.ExitStack() as on_failure:
                on_failure.callback(match.close)
                record(match, next(self._recordings))
                on_failure.pop_all()
        return match


def _numbered(path: Path) -> Iterator[Path]:
    """The file itself, and then names beside it that are free."""
    yield path
    for number in itertools.count(2):
        if not (other := path.with_stem(f"{path.stem}-{number}")).exists():
            yield other


def _checked(changes: Mapping[str, Any], protocol: Protocol) -> Settings:
    settings, usual = Settings(minutes=ENDLESS).changed(changes), Settings()
    if settings.mode not in protocol.modes:
        others = [f"--protocol {name}" for name, each in PROTOCOLS.items() if settings.mode in each.modes]
        cure = ", or use ".join([f"Choose from: {', '.join(protocol.modes)}", *others])
        raise InputError(f"{protocol.dialect.name} has no mode {settings.mode}", cure=cure)
    if settings.rules:
        cause = f"a client of {protocol.dialect.name} expects that game's own rules"
        raise InputError(cause, cure="Leave out the setting rules")
    for name in (*_NOT_FOR_SERVING, *["points_known"] * protocol.sends_points):
        if getattr(settings, name) != getattr(usual, name):
            raise InputError(f"a server has no use for the setting {name}", cure="Leave it out")
    if settings.mode in protocol.vanishing_weapons:
        return Settings(minutes=ENDLESS, weapons_stay=False).changed(changes)
    return settings
