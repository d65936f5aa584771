"""Score the built-in learned senses on fresh matches, or make their models again.

python benchmarks/learned_senses.py arena|openarena [--matches 36]
python benchmarks/learned_senses.py arena|openarena --learn FOLDER

To ship new models, copy the .json files to src/fireteam/bots/plans/library/models/WORLD.
"""

import argparse
import itertools
from pathlib import Path

import numpy as np

import fireteam as ft
from fireteam.isolation.workers import cores, run_all
from fireteam.lab.series import arrange
from fireteam.stats import intervals
from fireteam.training.senses.sampling import MatchToSample, Question, sample_match

AROUND = ["enemy_distance", "players_near(enemy, 3)", "players_near(our, 3)"]
QUESTIONS = {
    "fight_odds": {
        "inputs": ["health", "armor", "extra_weapons_number", *AROUND, "my_bot_holds_enemy_flag"],
        "when": "see_player(enemy)",
        "outcome": "frag",
        "seconds": 8,
        "minutes": 3,
    },
    "capture_odds": {
        "inputs": ["health", "armor", "base_distance(our)", "flag_state(our, home)", *AROUND],
        "when": "my_bot_holds_enemy_flag",
        "outcome": "flag_captured",
        "seconds": 60,
        "minutes": 5,
    },
}
PLAY = {
    "arena": {"opponents": ["posh", "loners", "stock"], "maps": ["ramparts", "boilerworks", "badlands"]},
    "openarena": {"opponents": ["native@5"], "maps": ["ps37ctf", "oasago1"]},
}
MATCHES = {"arena": (18, 72), "openarena": (10, 20)}


def learn(world, folder):
    for (name, question), matches in zip(QUESTIONS.items(), MATCHES[world], strict=True):
        out = Path(folder, f"{name}.json")
        print(name, ft.learn_sense(out, world=world, matches=matches, force=True, **question, **PLAY[world]))


def fresh_matches(name, world, count):
    """Learning takes seeds from 1000. The sense itself is the only thing sampled."""
    asked = QUESTIONS[name]
    question = Question([name], asked["outcome"], asked["seconds"], [asked["when"]], [])
    grid = itertools.cycle(itertools.product(PLAY[world]["opponents"], PLAY[world]["maps"], (0, 1)))
    for seed, (opponent, level, side) in enumerate(itertools.islice(grid, count)):
        settings = {"world": world, "map": level, "minutes": asked["minutes"], "seed": seed}
        fixture = arrange("posh", opponent, settings)[side]
        yield MatchToSample(question, fixture.side, fixture.teams, fixture.settings)


def score(name, world, count):
    """The constant guess is the best there is: the outcome's share in these very matches."""
    played = run_all(sample_match, list(fresh_matches(name, world, count)), cores())
    matches = [(each.inputs[:, 0], each.outcomes) for each in played]
    odds, came = map(np.concatenate, zip(*matches, strict=True))
    rate = came.mean()
    # Samples of one match go together, so the interval takes each match's sum as one.
    gains = [np.sum((rate - true) ** 2 - (given - true) ** 2) for given, true in matches]
    gain = intervals.mean([float(each) * count / len(came) for each in gains])
    tenths = np.array_split(np.argsort(odds, kind="stable"), 10)
    gap = np.mean([abs(odds[rows].mean() - came[rows].mean()) for rows in tenths])
    errors = f"{np.mean((odds - came) ** 2):.3f} | {rate * (1 - rate):.3f} | {gain:+.3f}"
    print(f"| `{name}` | {world} | {len(came):,} | {rate:.0%} | {errors} | {100 * gap:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("world", choices=PLAY)
    parser.add_argument("--matches", type=int, default=36, help="to score each sense on")
    parser.add_argument("--learn", metavar="FOLDER")
    options = parser.parse_args()
    if options.learn:
        return learn(options.world, options.learn)
    for name in QUESTIONS:
        score(name, options.world, options.matches)
    return None


if __name__ == "__main__":
    main()
