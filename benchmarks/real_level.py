"""The thesis's matches on CTF-Lostfaith, and how well that level loads and plays.

python benchmarks/real_level.py CTF-Lostfaith.obj [level] [speed] [alone] [posh] [posh-thesis]

`level` makes the graph afresh. A team plays the thesis's 36 matches, or 18 with `--against`.
"""

import argparse
import json
import math
import resource
import tempfile
import time
from pathlib import Path

import fireteam as ft
from fireteam.geometry.vec import Vec
from fireteam.lab.report.formatting import mean_score, tally
from fireteam.lab.results.team_records import Game, Record
from fireteam.levels.loading import catalogue
from fireteam.levels.reading import cache
from fireteam.match.arena_maps import arena_map
from fireteam.studies.ctf import thesis_scores as thesis
from fireteam.studies.ctf.setting import SETTINGS
from fireteam.studies.evidence import summary

STANDS_FOR = dict(zip(("stock", "loners"), thesis.OPPONENTS, strict=True))
RAISED = 50.0  # units; the server's table also counts a pair that is clear with both ends this much higher


def level(path):
    with tempfile.TemporaryDirectory() as folder:
        usual, cache.cache_folder = cache.cache_folder, lambda: Path(folder)
        for name in ("first", "later"):
            catalogue._load.cache_clear()
            catalogue._load_playable.cache_clear()
            start = time.process_time()
            level = arena_map(path).level
            print(f"{name} load: {time.process_time() - start:.1f} CPU s")
        cache.cache_folder = usual
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    file = json.loads(Path(path).with_suffix(".json").read_text())
    routes, home = level.routes(), level.anchor(level.bases["red"]).node
    nodes = [level.anchor(point.position).node for point in level.nav_points]
    reached = sum(routes.distance(home, node) + routes.distance(node, home) < math.inf for node in nodes)
    print(f"{reached} of {len(file['navpoints'])} nav points can be reached and left")
    if rows := [int(row, 16) for row in file.get("line_of_sight", ())]:
        points = [Vec(*position) for _, *position in file["navpoints"]]
        pairs = [
            (bool(rows[i] >> j & 1), any(level.can_see(a.raised(up), b.raised(up)) for up in (0.0, RAISED)))
            for i, a in enumerate(points)
            for j, b in enumerate(points[:i])
        ]
        agreed, seen = sum(real == ours for real, ours in pairs), sum(real for real, _ in pairs)
        print(f"sight agrees on {agreed / len(pairs):.1%} of {len(pairs)} pairs; ", end="")
        print(f"{pairs.count((True, False))} of the {seen} visible ones are blocked")


def speed(path):
    """In turns, so that a busy machine slows both alike."""
    seconds = {"ramparts": 0.0, path: 0.0}
    for seed in range(3):
        for name in seconds:
            seconds[name] += ft.play("posh", "stock", map=name, minutes=5, seed=seed).cpu_seconds
    for name, spent in seconds.items():
        print(f"{name}: {3 * 300 / spent:.0f} game seconds a CPU second")


def alone(path):
    """With nobody in the way, captures show whether the routes work."""
    for team in ("stock", "posh"):
        for side, size in (("red", "5:0"), ("blue", "0:5")):
            result = ft.play(team, team, map=path, size=size, minutes=5)
            print(f"{team} alone as {side}: {result.score[side]} captures in 5 minutes")


def matches(path, team, opponents):
    for opponent in opponents:
        games, stuck = [], {team: [], opponent: []}
        for skill, seed, side in (
            (k, n, s) for k in thesis.SKILLS for n in range(3) for s in ("red", "blue")
        ):
            other = "blue" if side == "red" else "red"
            teams = {side: team, other: opponent}
            result = ft.play(**teams, map=path, skill=skill, seed=seed, minutes=thesis.MINUTES, **SETTINGS)
            games.append(
                Game(team, opponent, side, path, skill, seed, result.score[side], result.score[other])
            )
            for each, name in teams.items():
                seconds = [player.stuck_seconds for player in result.players if player.side == each]
                stuck[name].append(sum(seconds) / len(seconds) / result.game_seconds)
        ours, theirs = Record(games), thesis.MATCHES.where(map="Lostfaith", opponent=STANDS_FOR[opponent])
        print(f"{team} against {opponent}: {summary(ours.pairs)}")
        print(f"    the thesis: {summary(theirs.pairs, intervals=False)}")
        for part in ({}, *({"skill": skill} for skill in thesis.SKILLS), {"side": "red"}, {"side": "blue"}):
            cells = (
                f"{tally(each.where(**part))}, {mean_score(each.where(**part))}" for each in (ours, theirs)
            )
            print("   ", *part.values(), *cells, sep=" | ")
        for name, shares in stuck.items():
            print(f"    {name} stuck {sum(shares) / len(shares):.2%}, at most {max(shares):.2%}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path")
    parser.add_argument("parts", nargs="*", default=["level", "speed", "alone", "posh", "posh-thesis"])
    parser.add_argument("--against", choices=STANDS_FOR)
    options = parser.parse_args()
    measures = {"level": level, "speed": speed, "alone": alone}
    for part in options.parts:
        if part in measures:
            measures[part](options.path)
        else:
            matches(options.path, part, [options.against] if options.against else STANDS_FOR)
