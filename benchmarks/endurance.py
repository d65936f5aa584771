"""One very long match: is any bot stuck for good, and does memory stay flat?

    python benchmarks/endurance.py [--hours 12] [--map ramparts]

Beside the time stuck, it reports the longest that any bot stayed in one place for whatever reason, and the
fewest deaths of any bot in the last hour, since a bot that is out of play for good stops dying.
"""

import argparse
import os
from pathlib import Path

from fireteam.match.match import Match

ONE_PLACE = 200  # units


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hours", type=int, default=12)
    parser.add_argument("--map", default="ramparts")
    options = parser.parse_args()
    stays, longest = {}, 0.0
    with Match("posh", "stock", {"map": options.map, "minutes": 60 * options.hours}) as match:
        world, deaths = match.world, [0] * 10
        for hour in range(1, options.hours + 1):
            while world.time < 3600 * hour:
                for id, percept in world.percepts().items():
                    if id not in stays or stays[id][0].distance(percept.me.position) > ONE_PLACE:
                        stays[id] = percept.me.position, world.time
                    longest = max(longest, world.time - stays[id][1])
                match.tick()
            before, deaths = deaths, [tally.deaths for tally in world.tallies()]
            print(
                f"hour {hour}: {resident_megabytes():.0f} MB, score {dict(world.scores)}, "
                f"stuck {sum(match.stuck.seconds) / (10 * world.time):.3%}, "
                f"longest spell {match.stuck.longest:.1f} s, longest in one place {longest:.0f} s, "
                f"fewest deaths {min(now - then for now, then in zip(deaths, before, strict=True))}",
                flush=True,
            )


if __name__ == "__main__":
    main()
