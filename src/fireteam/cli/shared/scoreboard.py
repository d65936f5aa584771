"""Print the result of one match."""

import json
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from fireteam.cli.shared.output import warn
from fireteam.game.modes.lookup import traits_of

if TYPE_CHECKING:
    from fireteam.match.result import MatchResult

_OBJECTIVE_COLUMNS: dict[str | None, tuple[str, ...]] = {
    "flags": ("flags_taken", "flags_returned", "flags_captured"),
    "points": ("points_taken",),
    None: (),
}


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


def score_line(teams: Mapping[str, str], score: Mapping[str, int]) -> str:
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
    print(f"{score_line(teams, result.score)}. {verdict}")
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
