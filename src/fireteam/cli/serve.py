"""`fireteam serve`."""

import contextlib
import json
import os
import signal
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from fireteam.cli.shared.options import Changes, Map, ScoreLimit, SideVariables, match_settings, one_of, pairs
from fireteam.cli.shared.output import output_to_stderr, tell
from fireteam.common.errors import InputError
from fireteam.common.files import refuse_to_replace
from fireteam.common.shell import command_line
from fireteam.game.modes.catalogue import GAME_MODES
from fireteam.game.modes.lookup import class_of
from fireteam.game.settings import Settings
from fireteam.worlds.gamebots.protocol.classes import GAME_TYPES
from fireteam.worlds.gamebots.protocol.ut99.classes import GAME_TYPES as UT99_GAME_TYPES

_MODES = [mode for mode in GAME_MODES if mode in GAME_TYPES | UT99_GAME_TYPES]
_TEAM_HELP = (
    "Our bots on this side: a built-in team or a team's file. Add @K to set its skill. [default: none]"
)


def serve(
    mode: Annotated[str, Option(help=one_of(_MODES))] = "ctf",
    map: Map = None,
    red: Annotated[str | None, Option(metavar="TEAM", help=_TEAM_HELP)] = None,
    blue: Annotated[str | None, Option(metavar="TEAM", help="The blue team, as for --red.")] = None,
    size: Annotated[
        str | None, Option(metavar="N|RED:BLUE", help="Bots in each of those teams. [default: 5]")
    ] = None,
    skill: Annotated[str, Option(metavar="K", help="Our bots' skill, from 0 to 7.")] = "5",
    minutes: Annotated[
        float | None, Option(metavar="M", help="A match's length in game time. [default: no limit]")
    ] = None,
    score_limit: ScoreLimit = 0,
    seed: Annotated[int, Option(metavar="S", help="The seed of the arena and our bots.")] = 0,
    changes: Changes = None,
    variables: SideVariables = None,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="The address to listen on. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(metavar="P", help="The bot port; 0 takes any free one.")] = 3000,
    control_port: Annotated[int, Option(metavar="P", help="The control port, or 0.")] = 3001,
    speed: Annotated[float, Option(metavar="X", help="From 0.1 to 50; 1 is UT2004's pace.")] = 1.0,
    password: Annotated[
        str, Option(metavar="TEXT", envvar="FIRETEAM_GAMEBOTS_PASSWORD", help="A password for all ports.")
    ] = "",
    cheats: Annotated[
        bool, Option(help="Let bots give themselves items and health, choose where to spawn, and pause.")
    ] = True,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Record the match, for the studio or for Python.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the recording if it exists.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print the ports as one JSON object.")] = False,
    protocol: Annotated[
        str, Option(metavar="NAME", help="ut2004, which has no mode dom, or ut99, which has no ddom.")
    ] = "ut2004",
    wait_for: Annotated[
        int, Option(metavar="N", help="Begin each match once N clients' bots have joined.")
    ] = 0,
    observer_port: Annotated[
        int | None, Option(metavar="P", help="The observer port, or 0. [default: 3002 beside 3000]")
    ] = None,
) -> None:
    """Serve the arena to GameBots clients, such as Pogamut's bots or Javabot, until Ctrl-C."""
    options: dict[str, object] = {"mode": mode, "map": map, "size": size, "skill": skill}
    options |= {"minutes": minutes, "score_limit": score_limit, "seed": seed}
    settings = match_settings(options, changes)
    if "port" in settings:
        raise InputError("a server has no use for the setting port", cure="Use --port")
    own: dict[str, Any] = {"host": host, "port": port, "control_port": control_port, "speed": speed}
    own |= {
        "password": password,
        "cheats": cheats,
        "record": record,
        "protocol": protocol,
        "wait_for": wait_for,
        "observer_port": observer_port,
    }
    own |= {"variables": pairs("--var", variables), "log": tell}
    refuse_to_replace(record, force=force)
    from fireteam.running.serving.serve import serve

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        open(os.dup(1), "w", encoding="utf-8") as output,
        output_to_stderr(),
        contextlib.suppress(KeyboardInterrupt),
        serve(red, blue, **settings, **own) as server,
    ):
        ports = {"host": server.host, "port": server.port, "control_port": server.control_port}
        ports["observer_port"] = server.observer_port
        control = f" and control on {host}:{server.control_port}" if server.control_port else ""
        words = f"Serving bots on {host}:{server.port}{control}."
        if server.observer_port:
            words += f" Observers use port {server.observer_port}."
            name = settings.get("map") or class_of(Settings().changed(settings).mode).default_map
            export = command_line("fireteam", "maps", "export", name, "--pogamut", "THEIR_FOLDER")
            tell(f"Pogamut's bots need this map's files: {export}")
        print(json.dumps(ports) if as_json else f"{words} Stop with Ctrl-C.", file=output, flush=True)
        server.wait()
