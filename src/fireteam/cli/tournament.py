"""`fireteam tournament`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from fireteam.cli.shared.options import AsJson, Cluster, Jobs
from fireteam.cli.shared.output import interruptible, progress_bar, tell
from fireteam.common.errors import InputError

if TYPE_CHECKING:
    from fireteam.lab.results.rows import Row
    from fireteam.lab.tournament.forecast import Forecast
    from fireteam.lab.tournament.runner import OnResult, Results


def tournament(
    file: Annotated[Path, Argument(metavar="FILE.toml", help="The teams, maps and settings.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The folder for results. Run again to resume.")
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Check the teams, count the matches and estimate the time.")
    ] = False,
    forfeit_broken: Annotated[
        bool, Option("--forfeit-broken", help="Let a team that cannot be loaded forfeit, and go on.")
    ] = False,
    replay_forfeits: Annotated[
        bool, Option("--replay-forfeits", help="Play the matches that were forfeited again.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Take over another tournament's folder.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play a tournament, on this machine or a cluster."""
    options: dict[str, Any] = {"jobs": jobs, "cluster": cluster, "force": force}
    options |= {"forfeit_broken": forfeit_broken, "replay_forfeits": replay_forfeits}
    if dry_run:
        from fireteam.lab.tournament.forecast import forecast

        _print_forecast(forecast(file, out, **options), as_json)
        return
    if out is None:
        raise InputError("the results need a folder", cure="Pass --out DIR")
    from fireteam.lab.tournament.runner import run_tournament

    with interruptible("The results so far are kept, and the same command goes on."), progress_bar() as show:
        results = run_tournament(file, out, on_progress=show, on_result=_tell_of_failures(), **options)
    _print_results(results, as_json)


def _tell_of_failures() -> "OnResult":
    told = set()

    def tell_once(row: "Row") -> None:
        trouble = f"{row.entry(row.blamed).name} forfeits" if row.blamed else "A match failed"
        if row.status != "ok" and trouble not in told:  # the report has them all
            told.add(trouble)
            tell(f"{trouble}: {row.message}")

    return tell_once


def _print_results(results: "Results", as_json: bool) -> None:
    count = results.rows.count()
    table, report = results.folder / "results.csv", results.folder / "report.html"
    if as_json:
        summary = {"matches": count.total(), "played": results.played}
        summary |= {status: count[status] for status in ("ok", "forfeit", "error")}
        places = results.standings.as_dicts() if results.standings else []
        print(json.dumps(summary | {"standings": places, "results": str(table), "report": str(report)}))
        return
    print(results.standings, end="\n\n")
    total, forfeits = count.total(), count["forfeit"]
    print(f"{total:,} matches, {results.played:,} of them in this run; {forfeits:,} forfeited.")
    if count["error"]:
        print(f"{count['error']:,} failed through no team's fault. The same command tries them again.")
    print(f"See {report} and {table}.")


def _print_forecast(forecast: "Forecast", as_json: bool) -> None:
    import msgspec

    if as_json:
        print(json.dumps(msgspec.to_builtins(forecast)))
        return
    print(f"{len(forecast.teams)} teams: {', '.join(forecast.teams)}.")
    print(f"{forecast.matches:,} matches, {forecast.to_play:,} of them still to play.")
    if forecast.notice:
        print(forecast.notice)
    if forecast.seconds is None:
        print("No trial match came to its end, so there is no estimate of the time.")
    elif forecast.to_play:
        print(f"About {_in_words(forecast.seconds)}, playing {forecast.workers} at a time.")


def _in_words(seconds: float) -> str:
    if seconds < 100:
        return f"{max(1, seconds):.0f} s"
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:.1f} hours"
