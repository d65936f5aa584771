"""What figures cost a match, how long a large report takes, and how often intervals hold the truth.

python benchmarks/report.py figures|build|coverage [--teams N] [--matches N] [--out DIR]
"""

import argparse
import itertools
import random
import tempfile
import time
from pathlib import Path

import msgspec
import numpy as np
from scipy import special

from fireteam.lab.report.write import write_report
from fireteam.lab.results.rows import Entry, Row
from fireteam.match.match import Match
from fireteam.match.metrics import MetricsObserver
from fireteam.stats import intervals
from fireteam.stats.ratings import ELO, Meeting, rate

MAPS = ("ramparts", "boilerworks", "badlands")


def play(settings):
    """The result, its figures, and the processor time of the match and of keeping those."""
    with Match("posh", "stock", settings) as match:
        start = time.process_time()
        keeper = MetricsObserver(match)
        match.observers.append(keeper)
        spent, show = [time.process_time() - start], match._show

        def timed(orders):
            before = time.process_time()
            show(orders)
            spent.append(time.process_time() - before)

        match._show = timed
        result, ended = match.play(), time.process_time()
        kept = keeper.figures()
        now = time.process_time()
    return result, kept, now - start, sum(spent) + now - ended


def figures(_):
    play({"minutes": 0.1})  # draws the floor plan, which a process does once for a map
    for minutes in (1 / 60, 20):
        _, kept, whole, spent = play({"minutes": minutes})
        print(
            f"{60 * minutes:.0f} s of play: {1000 * spent:.1f} ms for figures and overviews, "
            f"{spent / (whole - spent):.1%} of the match's own; {len(msgspec.json.encode(kept)):,} bytes"
        )


def build(options):
    """Three real matches are dealt out under made-up names and scores, and decoded as stored rows are."""
    real = {name: play({"map": name, "minutes": 5})[:2] for name in MAPS}
    dice, stored = random.Random(0), []
    teams = {f"team-{number:02}": dice.uniform(1, 6) for number in range(options.teams)}
    grid = (
        (seed, name, *sides)
        for seed in itertools.count()
        for name in MAPS
        for pair in itertools.combinations(teams, 2)
        for sides in (pair, pair[::-1])
    )
    for seed, name, red, blue in itertools.islice(grid, options.matches):
        result, kept = real[name]
        score = {
            side: round(dice.uniform(0, 2) * teams[team]) for side, team in (("red", red), ("blue", blue))
        }
        winner = max(score, key=score.get) if score["red"] != score["blue"] else None
        result = msgspec.structs.replace(result, score=score, winner=winner)
        row = {"map": name, "skill": 5, "seed": seed}
        red, blue = (Entry(team, f"entries/{team}.py") for team in (red, blue))
        row = Row(red=red, blue=blue, **row, settings=row, status="ok", result=result, figures=kept)
        stored.append(msgspec.json.encode(row))
    with tempfile.TemporaryDirectory() as scratch:
        folder, start = Path(options.out or scratch), time.process_time()
        write_report(folder, "Made-up results", map(msgspec.json.Decoder(Row).decode, stored))
        sizes = ", ".join(f"{path.name} {path.stat().st_size / 1e6:.1f} MB" for path in folder.glob("re*"))
        print(f"{len(stored):,} matches of {len(teams)} teams: {time.process_time() - start:.1f} s; {sizes}")


def coverage(_):
    """`alike` is the chance that a seed's second match ends as its first did."""
    dice = np.random.default_rng(0)
    print("| Seeds | Alike | Win rate | Win rate, if independent | Rating, of 6 teams |\n" + "|---" * 5 + "|")
    for seeds, alike in itertools.product((3, 10, 50), (0.0, 0.5, 1.0)):

        def pairs(chance, seeds=seeds, alike=alike):
            wins = dice.random((seeds, 2)) < chance
            return np.where(dice.random((seeds, 1)) < alike, wins[:, :1], wins)

        ours, naive, rated = [], [], []
        for chance in dice.uniform(0.02, 0.98, 4000):
            wins = pairs(chance)
            ours.append(holds(intervals.grouped_share(wins.tolist()), chance))
            naive.append(holds(intervals.share(wins.sum(), wins.size), chance))
        for strengths in dice.normal(0, 1, (400, 6)):
            meetings = [
                Meeting(str(a), str(b), points, 2)
                for a, b in itertools.combinations(range(6), 2)
                for points in pairs(special.expit(strengths[a] - strengths[b])).sum(axis=1)
            ]
            truth = ELO * (strengths - strengths.mean())
            rated += [holds(rating.estimate, truth[int(name)]) for name, rating in rate(meetings).items()]
        shares = " | ".join(f"{np.mean(each):.1%}" for each in (ours, naive, rated))
        print(f"| {seeds} | {alike:.0%} | {shares} |")


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def main():
    parts = {part.__name__: part for part in (figures, build, coverage)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--teams", type=int, default=30)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--out", help="keep the report in this folder")
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
