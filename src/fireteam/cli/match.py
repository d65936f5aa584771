"""`fireteam match`."""

import contextlib
import gc
import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from fireteam.cli.shared import options
from fireteam.cli.shared.guard import prepare_for
from fireteam.cli.shared.options import match_settings, pairs
from fireteam.cli.shared.output import output_to_stderr, warn
from fireteam.common.errors import InputError, Place
from fireteam.common.files import refuse_to_replace
from fireteam.game.modes.lookup import traits_of

if TYPE_CHECKING:
    from fireteam.match.match import Match
    from fireteam.match.result import MatchResult

_OBJECTIVE_COLUMNS: dict[str | None, tuple[str, ...]] = {
    "flags": ("flags_taken", "flags_returned", "flags_captured"),
    "points": ("points_taken",),
    None: (),
}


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
        raise InputError(
            "--account does not go with --watch", cure="Play the same seed again without --watch"
        )
    if watch:
        from fireteam.running.live.messages import MatchRequest
        from fireteam.studio.watched_match import watch as play_in_studio

        request = MatchRequest(
            folder=os.getcwd(),
            record=str(record or ""),
            red=red,
            blue=blue,
            also=tuple(also or ()),
            settings=settings,
            variables=pairs("--var", variables),
            trace=str(trace) if trace else None,
        )
        play_in_studio(request, lambda result: print_result(result, as_json))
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


def print_result(result: "MatchResult", as_json: bool) -> None:
    table = None
    if result.accounts:
        from fireteam.lab.results.side_by_side import side_by_side

        table = side_by_side(result)
    if as_json:
        fields = {key: value for key, value in result.as_dict().items() if key != "accounts"}
        print(json.dumps(fields | ({"account": table.as_dict()} if table else {})))
    else:
        _print_scoreboard(result)
        print(f"\n{table}\n" if table else "", end="")
    sys.stdout.flush()
    warn(result.warnings)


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

        def show(time: float, score: Any) -> None:
            clock = f"{int(time) // 60}:{int(time) % 60:02}"
            progress.update(task, completed=time, description=f"{clock}  {_score_line(teams, score)}")

        yield show


def _score_line(teams: Mapping[str, str], score: Mapping[str, int]) -> str:
    if len(teams) == 2:
        return f"{teams['red']} {score['red']} : {score['blue']} {teams['blue']}"
    return ", ".join(f"{teams[side]} {score[side]}" for side in sorted(teams, key=lambda side: -score[side]))


def _print_scoreboard(result: "MatchResult") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table("bot", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    objectives = _OBJECTIVE_COLUMNS[traits_of(result.mode).objectives]
    objectives += ("score",) * any(player.score for player in result.players)
    columns = ("frags", "deaths", "shots", "hits", *objectives, "stuck_seconds")
    for column in columns:
        table.add_column(column.replace("_", "\n"), justify="right")
    for player in result.players:
        table.add_row(
            Text(player.name, player.side if len(result.score) == 2 else ""),
            *(f"{getattr(player, column):g}" for column in columns),
        )
    teams = {side: f"{name} ({side})" for side, name in result.teams.items()}
    verdict = f"{result.winner.capitalize()} wins." if result.winner else "A draw."
    print(f"{_score_line(teams, result.score)}. {verdict}")
    Console().print(table)
    for side, each in result.commanders.items():
        print(
            f"{side.capitalize()} was under orders {each.share_under_orders:.0%} of the time: "
            f"{each.replans} replans ({each.no_plan + each.over_budget} gave no plan), "
            f"{each.orders} orders ({each.orders_failed} failed)."
        )
    minutes = f"{result.game_seconds / 60:.3g}"
    print(
        f"{minutes} minute{'s' * (minutes != '1')} of {result.mode} on {result.map} with seed {result.seed}, "
        f"played in {result.cpu_seconds:.1f} s."
    )
