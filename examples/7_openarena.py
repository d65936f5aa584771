"""Step 7: the same files in the real game, against its own bots. OpenArena must be installed.

python examples/7_openarena.py
"""

import sys
from pathlib import Path

import fireteam as ft

MODES = {"1_bot.py": "ctf", "2_plan.lap": "ctf", "5_guard.shop": "dom"}


def main(minutes: float = 5) -> None:
    for name, mode in MODES.items():
        team = Path(__file__).with_name(name)
        result = ft.play(team, "native@3", world="openarena", mode=mode, minutes=minutes)
        print(f"{name} {result.score['red']} : {result.score['blue']} native@3, in {mode} on {result.map}")


if __name__ == "__main__":
    try:
        main()
    except ft.InputError as error:  # such as that the game is missing
        sys.exit(str(error))
