"""What Hoang's findings depend on, `htn-dynamic` against OpenArena's own bots, and the time of a replan.

python benchmarks/domination.py depends|openarena|replan [--seeds N] [--jobs N] [--team TEAM] [--points-known]
"""

import argparse
import shutil
import statistics
import tempfile
import time
import tomllib
from pathlib import Path

import fireteam as ft
from fireteam.match.match import Match
from fireteam.stats.intervals import spell
from fireteam.teams.catalogue import SHIPPED

STRATEGIES = ("htn-half", "htn-all", "htn-dynamic")
OPENARENA_MAPS = ("am_lavaarena", "czest1dm", "mlca1")
CHANGES = {  # the strategies that each is tried with, and the arguments of `changed`
    "A patrol sends the nearest bot": (["half"], {"edit": ("(last-visit ?bot", "(distance ?bot")}),
    "Our orders": (["half", "all"], {"his_orders": False}),
    "Points known": (["all"], {"points_known": True}),
    "dom-improved on both sides": (["half", "all"], {"bot": "dom-improved"}),
}


def row(team, map, series):
    """One line of a Markdown table."""
    ours = statistics.fmean(match.result.score[match.side] for match in series.matches)
    commanders = [each for match in series.matches for each in match.result.commanders.values()]
    under_orders = commanders and f"{statistics.fmean(each.share_under_orders for each in commanders):.0%}"
    cells = (
        f"`{team}`",
        f"`{map}`",
        f"{series.wins}, {series.draws}, {series.losses}",
        f"{series.win_rate:.0%}",
        f"{ours:.1f} to {ours - series.mean_lead.value:.1f}",
        spell(series.mean_lead, "+.1f"),
        under_orders or "",
    )
    print(f"| {' | '.join(cells)} |", *series.warnings[:1], flush=True)


def depends(options):
    """The study's first phase with one thing changed. Each row has the record and the mean lead."""
    print("| Change | Strategy | Record | Mean lead |\n|---|---|---|---|")
    for name, (strategies, change) in CHANGES.items():
        for strategy in strategies:
            with tempfile.TemporaryDirectory() as folder:
                series = changed(strategy, Path(folder), options, **change)
            record = f"{series.wins}-{series.draws}-{series.losses}"
            print(f"| {name} | {strategy} | {record} | {spell(series.mean_lead, '+.1f')} |", flush=True)


def changed(strategy, folder, options, *, edit=None, his_orders=True, bot="javabot", **change):
    """`edit` is a piece of his domain, and what replaces it."""
    shutil.copytree(SHIPPED[f"hoang-{strategy}"].path.parent, folder, dirs_exist_ok=True)
    team, domain = folder / f"{strategy}.toml", folder / "strategies.shop"
    keys = tomllib.loads(team.read_text())["commander"] | {"bot": bot}
    if not his_orders:
        keys |= {"domain": strategy, "task": "win"}
    team.write_text("[commander]\n" + "\n".join(f"{key} = {value!r}" for key, value in keys.items()))
    if edit:
        assert edit[0] in domain.read_text()
        domain.write_text(domain.read_text().replace(*edit))
    settings = {"mode": "dom", "size": 2, "score_limit": 50, "points_known": False} | change
    return ft.play_series(team, bot, seeds=options.seeds or 15, jobs=options.jobs, **settings)


def openarena(options):
    """The game's own bots know where the points are, so ours do too."""
    print("| Team | Map | Won, drawn, lost | Win rate | Mean score | Mean lead | Under orders |")
    print("|---" * 7 + "|")
    team = options.team or "htn-dynamic"
    for name in OPENARENA_MAPS:
        settings = {"world": "openarena", "mode": "dom", "size": 2, "minutes": 5}
        series = ft.play_series(
            team, "native@5", maps=name, seeds=options.seeds or 2, jobs=options.jobs, **settings
        )
        row(team, name, series)


def replan(options):
    """From gathering the facts to handing out the orders, in the course of 5v5 matches."""
    print(f"| Team | Replans | Median | Mean | 99th percentile | Longest | Most nodes |\n|{'---|' * 7}")
    for team in [options.team] if options.team else STRATEGIES:
        times, nodes = [], []
        for seed in range(options.seeds or 1):
            settings = {"mode": "dom", "minutes": 10, "seed": seed, "points_known": options.points_known}
            with Match(team, "dom-improved", settings) as match:
                commander = match.commanders["red"]
                commander.replan = timed(commander.replan, times)
                match.play()
                nodes += [decision.outcome.nodes for decision in commander.record.trace]
        slow = statistics.quantiles(times, n=100)[-1]
        figures = statistics.median(times), statistics.fmean(times), slow, max(times)
        print(
            f"| `{team}` | {len(times)} | {' | '.join(f'{each:.2f} ms' for each in figures)} | {max(nodes)} |"
        )


def timed(function, milliseconds):
    def run(*arguments):
        start = time.thread_time()
        function(*arguments)
        milliseconds.append(1000 * (time.thread_time() - start))

    return run


def main():
    parts = {part.__name__: part for part in (depends, openarena, replan)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--seeds", type=int, help="counted from 0; a series plays each from both sides")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--team", help="only this one")
    parser.add_argument("--points-known", action="store_true", help="in the arena; else bots must find them")
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
