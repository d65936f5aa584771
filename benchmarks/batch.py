"""The batch environment beside ViZDoom, with a new random action for every agent on every step.

    python benchmarks/batch.py [--rounds 5]

Each run has a process of its own, and plays whole episodes of two minutes with their resets. Actions are
drawn evenly among those that the mask allows. The time that takes is the learner's, and is left out.
"""

import argparse
import json
import statistics
import sys
import time

import numpy as np
from match_speed import run, vizdoom

PLAYERS, TICK, STEPS = 10, 0.25, 481  # an episode, and the reset after it


def draw(dice, masks, sizes):
    parts = np.split(dice.random(masks.shape, np.float32) + masks, np.cumsum(sizes)[:-1], axis=1)
    return np.stack([part.argmax(axis=1) for part in parts], axis=1)


def measure(matches, jobs, seed):
    """Agent steps for each second: of the processor with one job, and of the clock with more."""
    from fireteam import rl

    env, dice = rl.batch_env(matches, mode="ctf", minutes=2, jobs=jobs), np.random.default_rng(seed)
    clock = time.process_time if jobs == 1 else time.perf_counter
    _, info = env.reset(seed=1000 * seed)
    spent = 0.0
    for _ in range(STEPS):
        actions = draw(dice, info["action_mask"], env.single_action_space.nvec)
        began = clock()
        *_, info = env.step(actions)
        spent += clock() - began
    env.close()
    return STEPS * env.num_envs / spent


def apart(matches, jobs, seed):
    output, _, megabytes = run([sys.executable, __file__, "--run", str(matches), str(jobs), str(seed)])
    return json.loads(output), megabytes


def spread(values, digits=0):
    return f"{statistics.median(values):,.{digits}f} ({min(values):,.{digits}f} to {max(values):,.{digits}f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--large", type=int, default=640, help="matches in the large batch, or 0 for none")
    parser.add_argument("--run", type=int, nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.run:
        return print(measure(*options.run))
    apart(2, 1, 0)  # compiles
    cases = {"64 matches": (64, 1), "64 matches, two jobs": (64, 2)}
    cases |= {f"{options.large} matches": (options.large, 1)} if options.large else {}
    doom, runs = [], {name: [] for name in cases}
    for seed in range(options.rounds):
        doom.append(vizdoom())
        for name, case in cases.items():
            runs[name].append(apart(*case, seed))
    print(f"ViZDoom: {spread(doom)} game s per CPU s")
    first = [rate for rate, _ in runs["64 matches"]]
    for name, (rates, megabytes) in ((name, zip(*each, strict=True)) for name, each in runs.items()):
        times = [rate / PLAYERS * TICK / theirs for rate, theirs in zip(rates, doom, strict=True)]
        print(f"{name}: {spread(rates)} agent steps a second, {max(megabytes):.0f} MB")
        print(f"    {spread(times, 2)} times ViZDoom's rate")
        gains = [rate / one for rate, one in zip(rates, first, strict=True)]
        print(f"    {spread(gains, 2)} times the first case's")
    return None


if __name__ == "__main__":
    main()
