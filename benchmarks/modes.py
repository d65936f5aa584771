"""The modes lms, assault, tag, hide-and-seek and collect, each with its default settings.

    python benchmarks/modes.py [wanderer] [sides] [strategy] [--modes NAME ...]

Teams and maps were tuned on seeds from 100 up. Everything here uses seeds below 100.
"""

import argparse
import statistics

import fireteam as ft
from fireteam.isolation.workers import cores, run_all
from fireteam.stats import intervals

MODES = ("lms", "assault", "tag", "hide-and-seek", "collect")
SIZES = {"collect": {"size": 3}}  # so that there is another side to compare with


class Wanderer(ft.Bot):
    """Runs to random places, and shoots what it sees if it has a gun."""

    def think(self):
        if self.me.weapons and (enemy := self.enemies.visible.nearest()):
            self.shoot(enemy)
        if not self.destination:
            self.go_to(self.random.choice(self.level.graph.nodes))


def report(mode, series):
    ours = statistics.fmean(match.result.score[match.side] for match in series.matches)
    print(f"{mode}: {series}; mean score {ours:.1f} : {ours - series.mean_lead.value:.1f}", flush=True)


def mirror_match(job):
    return ft.play("stock", "stock", mode=job[0], seed=job[1], **SIZES.get(job[0], {}))


def sides(mode, seeds, jobs):
    """One team on both sides would repeat itself in a series' pairs, so each match has its own seed."""
    results = list(run_all(mirror_match, [(mode, seed) for seed in seeds], jobs))
    red, blue = (sum(result.winner == side for result in results) for side in ("red", "blue"))
    lead = intervals.mean([result.score["red"] - result.score["blue"] for result in results])
    seconds = statistics.fmean(result.game_seconds for result in results)
    print(
        f"{mode}: red won {red}, drew {len(results) - red - blue}, lost {blue}; share of the decided "
        f"{intervals.share(red, red + blue):.0%}; red's lead {lead:+.1f}; a match lasts {seconds:.0f} s",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=["wanderer", "sides", "strategy"])
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    for part in options.parts:
        if part == "wanderer":
            for mode in options.modes:
                settings = {"mode": mode, "jobs": options.jobs, **SIZES.get(mode, {})}
                report(mode, ft.play_series("stock", Wanderer, seeds=10, **settings))
        elif part == "sides":
            for mode in options.modes:
                sides(mode, range(40), options.jobs)
        elif part == "strategy":
            report(
                "assault", ft.play_series("htn-assault", "stock", mode="assault", seeds=20, jobs=options.jobs)
            )
        else:
            parser.error(f"unknown part {part!r}")


if __name__ == "__main__":
    main()
