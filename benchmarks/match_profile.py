"""Where the time of the default match goes, by sampling.

    python benchmarks/match_profile.py [--matches 3]

A sample counts for the innermost call that belongs to one of the parts below.
"""

import argparse
import linecache
import re
import signal
from collections import Counter

import fireteam as ft

# Each pattern is looked for in a frame's file, function and line of code, joined by spaces.
PARTS = {
    "Compiled: moving, shooting and projectiles": r"arena/world.py \S+ .*_play_until\(",
    "Compiled: sight, hearing and percepts": r"arena/world.py \S+ .*(_sense|_write_percepts)\(",
    "Compiled: bots' memory, radio, routes and hands": r"bots/squad.py \S+ .*(_take_in|_give_orders)\(",
    "Views of the records, for bots' own code": r"game/flat/reading|bots/(memory/|knowledge)",
    "Orders, events, pickups, deaths, flags and the digest": r"worlds/arena/|game/",
    "The plan engine": r"fireteam/posh/|^<plan>",
    "`posh`'s senses and actions": r"bots/(plans|skills)/",
    "`stock`'s decisions": r"teams/stock",
    "Bots' commands, such as `go_to` and `shoot`": r"bots/(navigation/|combat/|bot.py)",
    "Running each bot and its hooks": r"fireteam/bots/",
    "The match loop, timing the teams and measuring stuck time": r"fireteam/(match|isolation)/",
}


def part_of(frame):
    while frame:
        file = frame.f_code.co_filename
        place = f"{file} {frame.f_code.co_qualname} {linecache.getline(file, frame.f_lineno or 0)}"
        for part, pattern in PARTS.items():
            if re.search(pattern, place):
                return part
        frame = frame.f_back
    return "Other"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=3)
    options = parser.parse_args()
    ft.play(minutes=0.5)
    samples = Counter()
    signal.signal(signal.SIGPROF, lambda _, frame: samples.update([part_of(frame)]))
    signal.setitimer(signal.ITIMER_PROF, 0.004, 0.004)
    for seed in range(options.matches):
        ft.play(seed=seed)
    signal.setitimer(signal.ITIMER_PROF, 0)
    for part, count in samples.most_common():
        print(f"{count / samples.total():4.0%}  {part}")
    print(f"{samples.total()} samples")


if __name__ == "__main__":
    main()
