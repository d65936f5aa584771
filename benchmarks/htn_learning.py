"""Learn a domain from each of some teams, and play it against `dom-improved` on other seeds and maps.

python benchmarks/htn_learning.py [TEACHER ...] [--maps NAME ...] [--size N] [--seeds N] [--keep DIR]

`native` is watched in OpenArena. `none` is the domain with no rules.
"""

import argparse
import tempfile
from pathlib import Path

import fireteam as ft
from fireteam.stats.intervals import spell
from fireteam.training.strategy.shop_domain import Evidence, write_domain

OPPONENT = "dom-improved"
WATCHED_SEEDS = range(100, 108)


def learn(teacher, folder, settings):
    out = folder / f"{teacher}.shop"
    if teacher == "none":
        out.write_text(write_domain([], [Evidence(0, 0)], "Nothing was learned."))
        return out, ""
    where = {"world": "openarena", "map": "czest1dm"} if teacher == "native" else {}
    for seed in WATCHED_SEEDS:
        if not (path := folder / teacher / f"{seed}.ftrec").exists():
            path.parent.mkdir(exist_ok=True)
            rival = "native" if teacher == "native" else OPPONENT
            ft.play(teacher, rival, seed=seed, record=path, **settings, **where)
    found = ft.learn_strategy(folder / teacher, out, team="red", force=True)
    return out, f"{found.agreement:.0%} ({found.baseline:.0%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("teachers", nargs="*", default=["htn-dynamic", "htn-half", "dom-improved", "none"])
    parser.add_argument("--maps", nargs="+", default=["depot"], help="to play on; it watches depot")
    parser.add_argument("--size", type=int, default=2)
    parser.add_argument("--seeds", type=int, default=15, help="each is played from both sides")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--also-teachers", action="store_true", help="play them too, for comparison")
    parser.add_argument("--keep", type=Path, help="a folder for the recordings and the domains")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    settings = {"mode": "dom", "size": options.size, "minutes": 5}
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    print(f"| Team | Explains | Map | Won, drawn, lost | Win rate | Mean lead |\n|{'---|' * 6}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)) / f"size-{options.size}"
        folder.mkdir(parents=True, exist_ok=True)
        for teacher in options.teachers:
            teams = {f"Learned from `{teacher}`": learn(teacher, folder, settings)}
            if options.also_teachers and teacher not in ("none", "native", OPPONENT):
                teams[f"`{teacher}` itself"] = teacher, ""
            for label, (team, explains) in teams.items():
                for name in options.maps:
                    series = ft.play_series(
                        team, OPPONENT, maps=name, seeds=seeds, jobs=options.jobs, **settings
                    )
                    tally = f"{series.wins}, {series.draws}, {series.losses}"
                    cells = (
                        label,
                        explains,
                        f"`{name}`",
                        tally,
                        f"{series.win_rate:.0%}",
                        spell(series.mean_lead, "+.1f"),
                    )
                    print(f"| {' | '.join(cells)} |", *series.warnings[:1], flush=True)


if __name__ == "__main__":
    main()
