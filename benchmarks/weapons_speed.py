"""The time that collecting, the paper's training and a decision take, and training beside scikit-learn's.

python benchmarks/weapons_speed.py collect|train|peer SAMPLES.csv
python benchmarks/weapons_speed.py decide

`collect` makes the file, which must not exist. The others read it.
"""

import argparse
import csv
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
import timeit
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np

from fireteam.bots.combat.weapons import Choice
from fireteam.match.match import Match
from fireteam.training.weapons import methods
from fireteam.training.weapons.samples import read_samples

HITS = 30_000


def timed(*arguments):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "fireteam", "weapons", *map(str, arguments)], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{time.perf_counter() - began:.0f} s on {os.cpu_count()} cores, "
        f"{used.ru_utime + used.ru_stime:.0f} CPU s, {used.ru_maxrss / 1024:.0f} MB in the largest process"
    )


def collect(path):
    if path.exists():
        sys.exit(f"{path} exists, so only what it lacks would be timed")
    timed("collect", "--primary", "--skill", 5, "--opponent", "stock@6", "--out", path)


def train(path):
    """Hits are drawn again and again up to the paper's number, on which alone the time depends."""
    hits, dice = defaultdict(list), random.Random(0)
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            if row["hit"] == "1" and row["mode"] == "primary":
                hits[row["weapon"]].append(row)
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "hits.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(row))
            writer.writeheader()
            for rows in hits.values():
                writer.writerows(dice.choices(rows, k=HITS))
        timed("train", file.name, "--method", "paper", "--out", Path(folder, "model.json"))


def peer(path, epochs=100):
    """One core each, 3-50-1 with tanh, and the same samples. The error is on the last fifth of the hits."""
    from sklearn.neural_network import MLPRegressor

    warnings.simplefilter("ignore")  # that it stopped at the number of epochs it was given
    shots = read_samples(path).shots[Choice("flak_cannon")]
    xs, ys = methods.paper_data(shots.where(shots.damage > 0))
    cut = len(ys) * 4 // 5
    print(f"The flak cannon's hits: {cut:,} to learn from and {len(ys) - cut:,} held out.")
    print("| Trainer | Epochs | CPU µs a sample and epoch | Error in damage |\n|---|---|---|---|")

    def report(name, epochs, fit):
        began = time.process_time()
        predict = fit()
        each = (time.process_time() - began) / epochs / cut * 1e6
        error = 100 * np.sqrt(np.mean((predict(xs[cut:]) - ys[cut:]) ** 2))
        print(f"| {name} | {epochs} | {each:.2f} | {error:.1f} |", flush=True)

    def ours(epochs):
        lesson = methods.paper_lesson(xs[:cut], ys[:cut], epochs, np.random.default_rng(0))
        list(lesson.fitting)
        return lesson.finish()[0].predict

    def theirs(epochs, **options):
        network = MLPRegressor(
            hidden_layer_sizes=50,
            activation="tanh",
            max_iter=epochs,
            n_iter_no_change=epochs,
            random_state=0,
            **options,
        )
        return network.fit(xs[:cut], ys[:cut]).predict

    ours(1)  # loads the kernels
    by_sample = {"solver": "sgd", "batch_size": 1, "learning_rate_init": 0.01, "momentum": 0.0}
    report("Ours, by the paper's method", epochs, lambda: ours(epochs))
    report("MLPRegressor, sample by sample at rate 0.01", 3, lambda: theirs(3, **by_sample))
    report("MLPRegressor, Adam in batches of 200", epochs, lambda: theirs(epochs))
    print(f"| Constant guess | | | {100 * np.sqrt(np.mean((ys[:cut].mean() - ys[cut:]) ** 2)):.1f} |")


def decide(_):
    """With every weapon loaded and an enemy in sight, which is the most work."""
    for team in ("random-weapon", "neural-paper", "neural"):
        with Match(team, "stock", {"mode": "dm"}) as match:
            (bot,) = match.squads["red"].bots
            match.world.drill(bot.id)
            match.tick()
            while not bot.target:
                match.tick()
            times = timeit.repeat(
                "choose(800.0)", timer=time.process_time, number=5_000, globals={"choose": bot.choose_weapon}
            )
        print(f"{team}: {min(times) / 5_000 * 1e6:.1f} µs a decision")


if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in (collect, train, peer, decide)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("samples", type=Path, nargs="?", default=Path("primary.csv"))
    options = parser.parse_args()
    benchmarks[options.benchmark](options.samples)
