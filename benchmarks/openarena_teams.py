"""A team against OpenArena's own best bots: 5v5 capture the flag, 10 minutes, on three maps.

    python benchmarks/openarena_teams.py TEAM [--seeds 6] [--jobs N]

Each seed is played in both colours, and its parity says which side joins first.
Tuning used seeds from 100 up.
"""

import argparse

from arena_teams import report

import fireteam as ft

MAPS = ("ps37ctf", "oasago1", "oa_bases3")


def total(series, key, *, ours):
    players = (p for match in series.matches for p in match.result.players if (p.side == match.side) == ours)
    return sum(getattr(player, key) for player in players)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("team")
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    series = ft.play_series(
        options.team,
        "native@5",
        world="openarena",
        maps=MAPS,
        minutes=10,
        seeds=options.seeds,
        jobs=options.jobs,
        on_result=lambda match: print(match.result.map, match.side, match.result.score, flush=True),
    )
    report(series)
    for name, ours in ((options.team, True), ("native@5", False)):
        frags, hits, shots = (total(series, key, ours=ours) for key in ("frags", "hits", "shots"))
        print(f"{name}: {frags} frags, hit rate {hits / shots:.1%}")


if __name__ == "__main__":
    main()
