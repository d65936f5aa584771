"""`learned` against four shipped teams, on the maps that it trained on and on maps that it never saw.

    python benchmarks/learned_team.py [OPPONENT ...] [--team FILE] [--seeds N] [--world openarena] [--jobs N]

Matches last 10 minutes, five a side at skill 5, and every seed is played from both sides.
The held-out maps are all of OpenArena's that work in the arena, were not trained on, and are no variant
of another.
"""

import argparse

from ace import HELD_OUT, row

import fireteam as ft

TRAINED = ("ramparts", "boilerworks", "badlands")
# Those that are held out from `ace` showed how the training was going. These were only played at its end.
UNSEEN = ("am_mckinleyish2", "am_thornish", "ctf_inyard", "czest3ctf", "islandctf", "oa_bases5")
FIRST_SEED = 10  # the same goes for the seeds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("opponents", nargs="*", default=["stock", "rush", "posh", "ace"])
    parser.add_argument("--team", default="learned")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--world", default="arena")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    maps = TRAINED + HELD_OUT["ctf"] + UNSEEN if options.world == "arena" else HELD_OUT["ctf"]
    seeds = range(FIRST_SEED, FIRST_SEED + options.seeds)
    settings = {"maps": maps, "seeds": seeds, "world": options.world, "jobs": options.jobs}
    groups = {"all": maps, "held out": HELD_OUT["ctf"] + UNSEEN, "unseen": UNSEEN}
    for opponent in options.opponents:
        matches = ft.play_series(options.team, opponent, minutes=10, **settings).matches
        for name, among in (groups | {it: [it] for it in maps}).items():
            if chosen := [match for match in matches if match.result.map in among]:
                row(f"{opponent} | {name}", chosen)


if __name__ == "__main__":
    main()
