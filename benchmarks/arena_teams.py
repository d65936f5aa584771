"""The yardstick in the arena: 5v5 capture the flag, 20 minutes, on the three maps.

    python benchmarks/arena_teams.py [yardstick] [skill] [printed=FILE.lap]
    python benchmarks/arena_teams.py yardstick [--map NAME]... [--seeds FIRST LAST]

`fireteam study ctf` plays `posh` and `posh-thesis`.
Teams were tuned on seeds from 100 up. Everything here uses seeds below 100.
"""

import argparse
import statistics

from scipy import stats

import fireteam as ft
from fireteam.isolation.workers import cores, run_all
from fireteam.stats import intervals

MAPS = ("ramparts", "boilerworks", "badlands")


def stuck_share(results):
    seconds = sum(player.stuck_seconds for result in results for player in result.players)
    return seconds / sum(result.game_seconds * len(result.players) for result in results)


def mirror_match(job):
    return ft.play("stock", "stock", map=job[0], seed=job[1])


def yardstick(maps, first, last, jobs):
    """One team on both sides would repeat itself in a series' pairs, so each match has its own seed."""
    for name in maps:
        results = list(run_all(mirror_match, [(name, seed) for seed in range(first, last + 1)], jobs))
        red, blue = (sum(result.winner == side for result in results) for side in ("red", "blue"))
        captures = intervals.mean([sum(result.score.values()) for result in results])
        lead = intervals.mean([result.score["red"] - result.score["blue"] for result in results])
        print(
            f"{name}: captures {captures:.1f}; red {red}, blue {blue} wins "
            f"(p = {stats.binomtest(red, red + blue).pvalue:.2f}); red's lead {lead:+.1f}; "
            f"stuck {stuck_share(results):.2%}",
            flush=True,
        )


def report(series):
    print(f"{series}; stuck {stuck_share([match.result for match in series.matches]):.2%}")
    for name in dict.fromkeys(match.result.map for match in series.matches):
        part = ft.Series([match for match in series.matches if match.result.map == name])
        scored = statistics.fmean(match.result.score[match.side] for match in part.matches)
        score = f"{scored:.1f} : {scored - part.mean_lead.value:.1f}"
        print(f"    {name}: {part.wins}-{part.draws}-{part.losses}, mean score {score}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("studies", nargs="*", default=["yardstick", "skill"])
    parser.add_argument("--map", action="append", help="of the yardstick")
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 19), help="of the yardstick")
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    common = {"maps": MAPS, "jobs": options.jobs}
    for study in options.studies:
        if study == "yardstick":
            yardstick(options.map or MAPS, *options.seeds, options.jobs)
        elif study == "skill":
            report(ft.play_series("stock@5", "stock@3", seeds=10, **common))
        elif study.startswith("printed="):
            report(ft.play_series(study.partition("=")[2], "stock", seeds=3, **common))
        else:
            parser.error(f"unknown part {study!r}")


if __name__ == "__main__":
    main()
