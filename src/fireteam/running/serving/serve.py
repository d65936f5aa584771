"""`ft.serve`: the arena as a GameBots2004 server."""

import contextlib
import functools
import itertools
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from fireteam.common.errors import InputError
from fireteam.game.settings import SIDES, Settings
from fireteam.levels.lookup import read_shipped, shipped_maps, suits
from fireteam.loading.lineup import TeamSource, identify
from fireteam.match.match import split_by_side
from fireteam.running.serving.hosting import HostedMatch
from fireteam.worlds.gamebots.protocol.classes import GAME_TYPES
from fireteam.worlds.gamebots.protocol.ports import BOT_PORT, CONTROL_PORT
from fireteam.worlds.gamebots.protocol.units import FASTEST, SLOWEST
from fireteam.worlds.gamebots.protocol.values import clean_text
from fireteam.worlds.gamebots.server.game import ServedGame
from fireteam.worlds.gamebots.server.lists import ENDLESS
from fireteam.worlds.gamebots.server.server import Listener, Server

_NOT_FOR_SERVING = (
    "world",
    "further_skills",
    "points_known",
    "timeout_seconds",
    "realtime",
    "demo",
    "log_wire",
)


def serve(
    red: TeamSource | None = None,
    blue: TeamSource | None = None,
    *,
    host: str = "127.0.0.1",
    port: int = BOT_PORT,
    control_port: int = CONTROL_PORT,
    speed: float = 1.0,
    password: str = "",
    cheats: bool = True,
    variables: Mapping[str, object] | None = None,
    record: str | os.PathLike[str] | None = None,
    log: Callable[[str], object] | None = None,
    **settings: Any,
) -> Server:
    """Start a server in the background. It has `port`, `control_port`, `wait()` and `close()`.

    A side has bots of ours only if its team is given. Further keywords are the match's settings, as for
    `play`; with no `minutes` it has no time limit. A port of 0 takes any free one. `log` gets a line for
    each player who comes or goes. `record` is a file for the first match; later ones go beside it.
    """
    matches = _Host(red, blue, settings, variables or {}, None if record is None else Path(record))
    game = functools.partial(_game, matches, speed, password, cheats, log)
    return Server(Listener(game, host, port, control_port))


def open_listener(
    red: TeamSource | None = None,
    blue: TeamSource | None = None,
    *,
    password: str = "",
    cheats: bool = True,
    record: Path | None = None,
    log: Callable[[str], object] | None = None,
    **settings: Any,
) -> Listener:
    """A server on free ports of loopback that its caller turns by hand, as tests and benchmarks do."""
    game = functools.partial(_game, _Host(red, blue, settings, {}, record), 1.0, password, cheats, log)
    return Listener(game, "127.0.0.1", 0, 0)


def _game(
    host: "_Host", speed: float, password: str, cheats: bool, log: Callable[[str], object] | None
) -> ServedGame:
    if not SLOWEST <= speed <= FASTEST:
        raise InputError(f"speed cannot be {speed!r}", cure=f"Give a number from {SLOWEST} to {FASTEST:g}")
    if clean_text(password) != password:
        raise InputError("no client could send this password", cure="Use printable ASCII, with no braces")
    return ServedGame(host, speed, password, cheats, log or (lambda _: None))


class _Host:
    def __init__(
        self,
        red: TeamSource | None,
        blue: TeamSource | None,
        changes: Mapping[str, Any],
        variables: Mapping[str, object],
        record: Path | None,
    ) -> None:
        self._recordings = _numbered(record) if record else None
        settings = _checked(changes)
        sources = {side: source for side, source in zip(SIDES, (red, blue), strict=True) if source}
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


def _checked(changes: Mapping[str, Any]) -> Settings:
    settings, usual = Settings(minutes=ENDLESS).changed(changes), Settings()
    if settings.mode not in GAME_TYPES:
        raise InputError(
            f"GameBots2004 has no mode {settings.mode}", cure=f"Choose from: {', '.join(GAME_TYPES)}"
        )
    for name in (*_NOT_FOR_SERVING, "port"):
        if getattr(settings, name) != getattr(usual, name):
            raise InputError(f"a server has no use for the setting {name}", cure="Leave it out")
    return settings
