"""`fireteam match`."""

import contextlib
import gc
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from fireteam.cli.shared import options
from fireteam.cli.shared.guard import prepare_for
from fireteam.cli.shared.options import match_settings, pairs
from fireteam.cli.shared.output import output_to_stderr
from fireteam.cli.shared.scoreboard import print_result, score_line
from fireteam.common.errors import InputError, Place
from fireteam.common.files import refuse_to_replace
from fireteam.recording.times import clock

if TYPE_CHECKING:
    from fireteam.match.match import Match


def match(
    world: options.World = "arena",
    mode: options.Mode = "ctf",
    rules: options.Rules = None,
    map: options.Map = None,
    red: options.Red = None,
    blue: options.Blue = None,
    also: options.Also = None,
    size: Annotated[str | None, Option(metavar="N|RED:BLUE", help="Bots on a side. [default: 5]")] = None,
    skill: options.Skill = None,
    minutes: options.Minutes = None,
    score_limit: options.ScoreLimit = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same match.")] = 0,
    changes: options.Changes = None,
    variables: options.SideVariables = None,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Record the match, for the studio or for Python.")
    ] = None,
    decisions: Annotated[
        bool, Option("--decisions", help="Also record decision traces, beliefs and weapon scores.")
    ] = False,
    watch: Annotated[
        bool, Option("--watch", help="Watch it in the studio as it is played, and record it.")
    ] = False,
    demo: Annotated[Path | None, Option(metavar="FILE", help="Record a demo that OpenArena plays.")] = None,
    realtime: Annotated[bool, Option("--realtime", help="Play OpenArena in real time.")] = False,
    port: Annotated[int, Option(metavar="P", help="The port for joining a real-time match.")] = 0,
    log_wire: Annotated[
        Path | None, Option(metavar="FILE", help="Keep the traffic with a GameBots server.")
    ] = None,
    trace: options.Trace = None,
    account: options.Account = False,
    force: options.Force = False,
    as_json: options.AsJson = False,
) -> None:
    """Play one match."""
    given: dict[str, object] = {"world": world, "mode": mode, "map": map, "size": size, "skill": skill}
    given |= {"minutes": minutes, "score_limit": score_limit, "seed": seed, "rules": rules}
    given |= {"demo": demo, "realtime": realtime, "port": port, "log_wire": log_wire}
    settings = match_settings(given, changes)
    check_outputs([settings.get("demo"), settings.get("log_wire"), trace, record], force)
    if watch and account:
        cure = "Play the same seed again without --watch"
        raise InputError("--account does not go with --watch", cure=cure)
    if watch:
        watch_match(red, blue, also, settings, variables, record, trace, as_json)
        return
    prepare_for([red, blue, *(also or ())], settings)
    with output_to_stderr():
        with _loading():
            from fireteam.match.match import Match
            from fireteam.running.play import play_out

            game = Match(red, blue, settings, pairs("--var", variables), also or ())
        if account:
            game.keep_accounts()
        # The progress bar comes first, so that a recording sees what bots print before the bar does.
        with game, game.tracing(trace), _progress(game) as on_tick:
            result = play_out(game, on_tick, record, decisions)
    print_result(result, as_json)


def watch_match(
    red: str | None,
    blue: str | None,
    also: list[str] | None,
    settings: dict[str, Any],
    variables: list[str] | None,
    record: Path | None,
    trace: Path | None,
    as_json: bool,
    person: str | None = None,
) -> None:
    """Play it in the studio, with a seat for a person on the side `person`."""
    from fireteam.running.live.messages import MatchRequest
    from fireteam.studio.watched_match import watch

    request = MatchRequest(
        folder=os.getcwd(),
        record=str(record or ""),
        red=red,
        blue=blue,
        also=tuple(also or ()),
        settings=settings,
        variables=pairs("--var", variables),
        trace=str(trace) if trace else None,
        person=person,
    )
    watch(request, lambda result: print_result(result, as_json))


def check_outputs(files: list[str | Path | None], force: bool) -> None:
    paths = [Path(file) for file in files if file]
    for index, path in enumerate(paths):
        if path.resolve() in (other.resolve() for other in paths[:index]):
            raise InputError("two outputs would go to this file", Place(str(path)), "Give each its own")
        refuse_to_replace(path, force=force)


@contextlib.contextmanager
def _loading() -> Iterator[None]:
    """Loading makes a great many objects that last, so keep the garbage collector off them."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*usual)


@contextlib.contextmanager
def _progress(game: "Match") -> Iterator[Callable[[float, Mapping[str, int]], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    text = TextColumn("{task.description}", markup=False)
    with Progress(BarColumn(), text, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=game.settings.seconds)
        teams = {side: entrant.name for side, entrant in game.entrants.items()}

        def show(time: float, score: Mapping[str, int]) -> None:
            progress.update(task, completed=time, description=f"{clock(time)}  {score_line(teams, score)}")

        yield show
