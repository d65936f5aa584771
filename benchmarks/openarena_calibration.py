"""Is our skill 5 an even match for OpenArena's own bots at skill 5, without better aim than theirs?

`stock` plays five against five in team deathmatch. Each map and seed is played in both colours, and the
parity of the seed says which colour joins first. Aim errors are tuned with `--tuning`, and judged without.
"""

import argparse
import itertools
import sys
from collections import Counter

import numpy as np

from fireteam.game.settings import SIDES
from fireteam.match.match import Match
from fireteam.stats.intervals import Estimate

TUNING_MAPS = ["aggressor", "oa_rpg3dm2", "sleekgrinder", "ps37ctf", "am_thornish"]
REPORT_MAPS = ["czest1dm", "mlca1", "oa_dm1", "oasago1", "oa_bases3"]
TUNING_SEEDS, REPORT_SEEDS = [0, 1], [100, 101]
RESAMPLES = 4000


def play(team, opponent, side, **settings):
    """One match's counts, by ("ours" or "theirs", "frags" or "shots" or "hits", weapon)."""
    teams = (team, opponent) if side == "red" else (opponent, team)
    with Match(*teams, {"world": "openarena", "mode": "tdm", **settings}) as match:
        match.play()
        world, counts = match.world, Counter()
        for seat, tally, tracker in zip(world.briefing.roster, world.tallies(), world.trackers, strict=True):
            who = "ours" if seat.side == side else "theirs"
            counts[who, "frags", "all"] += tally.frags
            for what, by_weapon in (("shots", tracker.shots), ("hits", tracker.hits)):
                counts.update({(who, what, weapon): count for weapon, count in by_weapon.items()})
                counts[who, what, "all"] += by_weapon.total()
        return counts


def estimate(matches, figure):
    """A figure of the summed counts, with the 95% interval from resampling whole matches."""
    picks = np.random.default_rng(0).integers(len(matches), size=(RESAMPLES, len(matches)))

    def column(*key):
        return np.array([match[key] for match in matches], float)

    with np.errstate(all="ignore"):
        value = figure(lambda *key: column(*key).sum())
        samples = figure(lambda *key: column(*key)[picks].sum(axis=1))
        return Estimate(value, *np.nanpercentile(samples, [2.5, 97.5]))


def frag_ratio(total):
    return total("ours", "frags", "all") / total("theirs", "frags", "all")


def report(played):
    print("| Matches | Count | Our frags | Theirs | Ratio |\n|---|---|---|---|---|")
    for group in dict.fromkeys(
        label for column in zip(*(labels for labels, _ in played), strict=True) for label in column
    ):
        matches = [counts for labels, counts in played if group in labels]
        ours, theirs = (sum(match[who, "frags", "all"] for match in matches) for who in ("ours", "theirs"))
        print(f"| {group} | {len(matches)} | {ours} | {theirs} | {estimate(matches, frag_ratio)} |")
    matches = [counts for _, counts in played]
    totals = sum(matches, Counter())
    print("\n| Weapon | Our shots | Our hits | Their shots | Their hits | Ours minus theirs, in points |")
    print("|---|---|---|---|---|---|")
    for weapon in sorted({weapon for _, what, weapon in totals if what == "shots"}):

        def rate(total, who, weapon=weapon):
            return 100 * total(who, "hits", weapon) / total(who, "shots", weapon)

        shots = {who: totals[who, "shots", weapon] for who in ("ours", "theirs")}
        cells = [
            f"{count} | {totals[who, 'hits', weapon] / count:.1%}" if count else "0 | "
            for who, count in shots.items()
        ]
        gap = ""
        if all(shots.values()):
            gap = f"{estimate(matches, lambda total: rate(total, 'ours') - rate(total, 'theirs')):+.1f}"
        print(f"| {weapon} | {' | '.join(cells)} | {gap} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the maps and seeds meant for tuning")
    parser.add_argument("--maps", nargs="+")
    parser.add_argument("--seeds", nargs="+", type=int)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--team", default="stock@5")
    parser.add_argument("--opponent", default="native@5")
    given = parser.parse_args()
    maps = given.maps or (TUNING_MAPS if given.tuning else REPORT_MAPS)
    seeds = given.seeds or (TUNING_SEEDS if given.tuning else REPORT_SEEDS)
    played = []
    for name, seed, side in itertools.product(maps, seeds, SIDES):
        counts = play(given.team, given.opponent, side, map=name, seed=seed, minutes=given.minutes)
        order = "joining first" if SIDES[seed % 2] == side else "joining second"
        played.append((("all", name, f"as {side}", order), counts))
        frags = ":".join(str(counts[who, "frags", "all"]) for who in ("ours", "theirs"))
        print(f"{name}, seed {seed}, as {side}: {frags}", file=sys.stderr)
    report(played)


if __name__ == "__main__":
    main()
