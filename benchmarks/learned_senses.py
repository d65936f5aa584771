"""Make the models of the built-in learned senses again, and print their rows for the manual.

python benchmarks/learned_senses.py arena|openarena FOLDER

To ship them, copy the .json files to src/fireteam/bots/plans/library/models/WORLD.
"""

import sys
from pathlib import Path

import fireteam as ft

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


def main(world, folder):
    for (name, question), matches in zip(QUESTIONS.items(), MATCHES[world], strict=True):
        out = Path(folder, f"{name}.json")
        fit = ft.learn_sense(out, world=world, matches=matches, force=True, **question, **PLAY[world])
        gap = sum(abs(given - came) for given, came in fit.calibration) / len(fit.calibration)
        sizes = f"{fit.matches} | {fit.samples:,} | {fit.rate:.0%}"
        print(
            f"| `{name}` | {world} | {sizes} | {fit.error:.3f} | {fit.constant_error:.3f} | {100 * gap:.0f} |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
