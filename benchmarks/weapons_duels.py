"""Frag ratios in duels: of the choosers, of `stock` from skill to skill, and against OpenArena's own bot.

python benchmarks/weapons_duels.py choosers|ladder|openarena [--seeds N] [--first S] [--skill K] [--jobs N]
"""

import argparse
import time

import fireteam as ft
from fireteam.stats import intervals
from fireteam.studies.frag_ratio import frag_ratio, frags
from fireteam.teams.roamer import Roamer  # with the range preferences that every bot starts with


def duel(team, opponent, options, seeds, minutes=10, **settings):
    """Print a row of a Markdown table, and give each seed's frags for and against."""
    seeds = range(options.first, options.first + (options.seeds or seeds))
    series = ft.play_series(
        team,
        opponent,
        mode="dm",
        minutes=minutes,
        seeds=seeds,
        jobs=options.jobs,
        skill=options.skill,
        **settings,
    )
    games = [frags(match.result, match.side) for match in series.matches]
    pairs = [(red[0] + blue[0], red[1] + blue[1]) for red, blue in zip(games[::2], games[1::2], strict=True)]
    ours, theirs = map(sum, zip(*pairs, strict=True))
    names = " | ".join(getattr(each, "__name__", each) for each in (team, opponent))
    tally = f"{series.wins}, {series.draws}, {series.losses}"
    print(f"| {names} | {tally} | {ours} to {theirs} | {frag_ratio(pairs)} |", flush=True)
    return pairs


def choosers(options):
    for opponent in ("random-weapon", "neural-paper", Roamer):
        duel("neural", opponent, options, 40)


def ladder(options):
    for skill in range(7):
        duel(f"stock@{skill + 1}", f"stock@{skill}", options, 10)


def openarena(options):
    played = {
        team: duel(team, "native@5", options, 12, minutes=5, world="openarena")
        for team in ("neural", "random-weapon", "rush")
    }
    ours = played.pop("neural")
    for team, theirs in played.items():
        gains = [((a - b) - (c - d)) / 2 for (a, b), (c, d) in zip(ours, theirs, strict=True)]
        print(f"neural's lead in frags, less {team}'s, in a match: {intervals.mean(gains):+.1f}")


if __name__ == "__main__":
    experiments = {each.__name__: each for each in (choosers, ladder, openarena)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("experiment", choices=experiments)
    parser.add_argument("--seeds", type=int)
    parser.add_argument("--first", type=int, default=0, help="seed; tune from 100 up")
    parser.add_argument("--skill", type=int, default=5)
    parser.add_argument("--jobs", type=int)
    options, began = parser.parse_args(), time.time()
    print("| Team | Against | Won, drawn, lost | Frags | Frag ratio |\n|---|---|---|---|---|")
    experiments[options.experiment](options)
    print(f"{time.time() - began:.0f} s")
