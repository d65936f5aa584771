"""What isolation adds to a match of two users' teams, by the clock. Run it on a quiet Linux machine.

python benchmarks/isolation.py [ROUNDS]

The teams are copies of built-in ones. The levels take turns, and each figure is a median with its range.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import fireteam as ft
from fireteam.teams.catalogue import SHIPPED

LEVELS = ("none", "process", "sandbox")
ONE_TICK = 0.004  # minutes
PAIRS = (("posh", "stock"), ("rush", "rush"))  # the default match, and teams that think very little


def copy_of(name, folder):
    path = SHIPPED[name].path
    if path.parent.name != "teams":
        return shutil.copytree(path.parent, folder) / path.name
    folder.mkdir()
    return shutil.copy(path, folder)


def timed(work, *arguments, **keywords):
    began = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - began


def command(red, blue, level):
    words = ["match", "--red", red, "--blue", blue, "--minutes", str(ONE_TICK), "--set", f"isolation={level}"]
    subprocess.run([sys.executable, "-m", "fireteam", *words], check=True, stdout=subprocess.DEVNULL)


def script(red, blue, level):
    code = f"import sys, fireteam; fireteam.play(*sys.argv[1:], minutes={ONE_TICK}, isolation={level!r})"
    subprocess.run([sys.executable, "-c", code, red, blue], check=True)


def main(rounds=5):
    seconds = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        pairs = {
            pair: [copy_of(name, Path(folder, f"{pair[0]}-{side}")) for side, name in enumerate(pair)]
            for pair in PAIRS
        }
        first = pairs[PAIRS[0]]
        for level in LEVELS:
            ft.play(*first, minutes=0.5, isolation=level)
        for level in LEVELS * rounds:
            seconds["One tick, the whole command"][level].append(timed(command, *first, level))
            seconds["One tick, the first in a script"][level].append(timed(script, *first, level))
            later = timed(ft.play, *first, minutes=ONE_TICK, isolation=level)
            seconds["One tick, a later match"][level].append(later)
            for pair, teams in pairs.items():
                whole = timed(ft.play, *teams, isolation=level)
                seconds[f"20 minutes, {pair[0]} against {pair[1]}"][level].append(whole)
    for what, levels in seconds.items():
        cells = (
            f"{statistics.median(each):.2f} s ({min(each):.2f} to {max(each):.2f})"
            for each in levels.values()
        )
        print(f"| {what} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
