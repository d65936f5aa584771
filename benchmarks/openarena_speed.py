"""Game seconds per CPU second in OpenArena, the server included, and the most memory used."""

import argparse
import re
import resource
import time
from pathlib import Path

from fireteam.match.match import Match

MAPS = ["ps37ctf", "oasago1", "oa_bases3"]


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", nargs="+", default=MAPS)
    parser.add_argument("--team", default="posh")
    parser.add_argument("--minutes", type=float, default=10)
    given = parser.parse_args()
    print("| Map | Game s | Python CPU s | Server CPU s | Game s per CPU s | Python MB | Server MB |")
    print("|---|---|---|---|---|---|---|")
    for name in given.maps:
        settings = {"world": "openarena", "map": name, "minutes": given.minutes}
        with Match(given.team, "native@5", settings) as match:
            world = match.world
            match.tick()  # loads the kernels
            start = world.time, time.process_time(), world.other_cpu_seconds()
            match.play()
            end = world.time, time.process_time(), world.other_cpu_seconds()
            game, ours, server = (after - before for before, after in zip(start, end, strict=True))
            memory = (
                resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
                peak_megabytes(world.server.pid),
            )
        cells = [f"{figure:.1f}" for figure in (game, ours, server, game / (ours + server), *memory)]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
