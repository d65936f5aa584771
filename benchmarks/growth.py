"""How the cost of a match grows with its bots, its map and its length.

    python benchmarks/growth.py [--minutes 20] [bots] [map] [length]

The matches take turns, a hundredth of each at a time, so that all meet the same load. The large map is ten
copies of ramparts side by side, with spawns on every copy so that bots run all over it.
"""

import argparse
import contextlib
import json
import tempfile
import time
import tomllib
from pathlib import Path

from fireteam.levels.loading.lookup import find_map
from fireteam.match.match import Match

TURNS = 100
WIDTH = 6400  # units, of ramparts


def moved(row, shift):
    def point(at):
        return [at[0] + shift, *at[1:]]

    changed = {key: point(row[key]) for key in ("min", "max", "at", "to") if key in row}
    return row | changed | ({"outline": [point(at) for at in row["outline"]]} if "outline" in row else {})


def side_by_side(copies, folder):
    source = tomllib.loads(find_map("ramparts").read_text())
    shifts = [WIDTH * (number - copies // 2) for number in range(copies)]
    # Without the rows of pills and vials, ten copies stay within the limit of item spots.
    source["items"] = [row for row in source["items"] if row.get("count", 1) < 3]
    (valley,) = source["rooms"]
    source["rooms"] = [{"min": moved(valley, shifts[0])["min"], "max": moved(valley, shifts[-1])["max"]}]
    for key in ("boxes", "holes", "ramps", "prisms", "pads", "spawns", "items"):
        source[key] = [moved(row, shift) for shift in shifts for row in source[key]]
    path = Path(folder, f"ramparts{copies}.toml")
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in source.items())
    path.write_text(text.replace('":', '" ='))  # JSON's objects as TOML's inline tables
    return str(path)


def compare(cases):
    """`cases` has the settings of each match, by its name."""
    with contextlib.ExitStack() as stack:
        matches = {name: stack.enter_context(Match("posh", "stock", each)) for name, each in cases.items()}
        seconds = dict.fromkeys(cases, 0.0)
        for turn in range(1, TURNS + 1):
            for name, match in matches.items():
                began = time.process_time()
                while not match.world.over and match.world.time < match.settings.seconds * turn / TURNS:
                    match.tick()
                seconds[name] += time.process_time() - began
    for name, match in matches.items():
        played, (settings, _, level, roster) = match.world.time, match.world.briefing
        print(
            f"{name}: {seconds[name]:.2f} CPU s, {played / seconds[name]:.0f} game s per CPU s, "
            f"{1e6 * seconds[name] * settings.tick / played / len(roster):.0f} µs a bot and tick "
            f"({len(level.graph.nodes)} nodes, {len(level.spots)} item spots)",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", nargs="*", default=["bots", "map", "length"])
    parser.add_argument("--minutes", type=float, default=20)
    options = parser.parse_args()
    with Match("posh", "stock", {"map": "boilerworks", "minutes": 0.5}) as match:
        match.play()  # which loads the kernels, and leaves ramparts' routes to be found
    cases = {"the default match": {}}
    with tempfile.TemporaryDirectory() as folder:
        if "bots" in options.what:
            cases |= {f"{2 * size} bots": {"size": size} for size in (1, 16)}
        if "map" in options.what:
            cases |= {f"{copies} x the map": {"map": side_by_side(copies, folder)} for copies in (1, 10)}
        if "length" in options.what:
            cases["10 x the length"] = {"minutes": 10 * options.minutes}
        compare({name: {"minutes": options.minutes} | each for name, each in cases.items()})


if __name__ == "__main__":
    main()
