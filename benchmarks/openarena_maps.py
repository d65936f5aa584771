"""Measure on which of OpenArena's maps a lone bot gets about, in the real game and in the arena.

python benchmarks/openarena_maps.py [MAP ...] [--world arena|openarena] [--mode ctf|dm] [--save] [--plots DIR]

In CTF one unopposed bot must capture as red and as blue. In deathmatch it must run to every weapon spot
that a route leads to and back from. `--save` writes the results into the table that `fireteam maps` shows.
"""

import argparse
import math
from pathlib import Path

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.lab.match import Match
from fireteam.levels.quake.library import summarise_game
from fireteam.levels.quake.measured import WORLDS, load_measured, save_measured

MINUTES = 4  # of game time, for one run


class Runner(ft.Bot):
    def think(self):
        self.go_to(
            self.our_flag.base if self.me.has_flag else self.enemy_flag.position or self.enemy_flag.base
        )


def tourist(left):
    """A bot that strikes off the places in `left` as it comes to them."""

    class Tourist(ft.Bot):
        def think(self):
            reach = 3 * self.rules.movement.radius
            left[:] = [place for place in left if self.position.distance(place) > reach]
            any(self.go_to(place) for place in sorted(left, key=self.route_length))

    return Tourist


def weapon_spots(briefing):
    level = briefing.level
    spots = [spot.position for spot in level.spots if briefing.rules.items[spot.type].category == "weapon"]
    starts = [spawn.position for spawn in level.spawns]
    return [spot for spot in spots if any(level.distance(each, spot) < math.inf for each in starts)], len(
        spots
    )


def run(world, name, mode, side, plots):
    """The game seconds that the task took, or None; and a line about it."""
    left, path = [], []
    team = Runner if mode == "ctf" else tourist(left)
    size = "1:0" if side == "red" else "0:1"
    with Match(
        team, team, {"world": world, "map": name, "mode": mode, "size": size, "minutes": MINUTES}
    ) as match:
        game = match.world
        left[:], spots = weapon_spots(game.briefing)
        enough = mode == "ctf" or len(left) >= max(1, 0.75 * spots)
        done = False
        while enough and not (done or game.over):
            match.tick()
            path += [percept.me.position for percept in game.percepts().values()]
            done = game.scores[side] > 0 if mode == "ctf" else not left
        player = match.result().players[0]
    if plots:
        plot(game.briefing.level, path, plots / f"{name}-{world}-{mode}-{side}.png")
    outcome = f"{game.time:5.1f} s" if done else " failed"
    return (
        game.time if done else None,
        f"{side} {outcome}, stuck {player.stuck_seconds:4.1f} s, died {player.deaths:2}",
    )


def plot(level, path, out):
    from matplotlib.collections import LineCollection
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 12), layout="constrained")
    axes = figure.add_subplot(aspect="equal", title=out.stem)
    lines = [(link.start[:2], link.via[:2], link.end[:2]) for link in level.graph.links]
    colours = [f"C{link.kind}" if link.kind else "#00000020" for link in level.graph.links]
    axes.add_collection(LineCollection(lines, colors=colours, linewidths=0.6))
    axes.scatter(*level.graph.points[:, :2].T, c=level.graph.points[:, 2], s=8)
    axes.plot([point.x for point in path], [point.y for point in path], "r.-", linewidth=0.8, markersize=3)
    out.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(out, dpi=90)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="*", metavar="MAP")
    parser.add_argument("--world", choices=WORLDS)
    parser.add_argument("--mode", choices=("ctf", "dm"), default="ctf")
    parser.add_argument("--save", action="store_true")
    parser.add_argument("--plots", type=Path, metavar="DIR")
    options = parser.parse_args()
    mode = options.mode
    names = options.maps or [entry.name for entry in summarise_game() if mode in entry.modes]
    for world in [options.world] if options.world else WORLDS:
        results = {}
        for name in names:
            try:
                sides = ("red", "blue") if mode == "ctf" else ("red",)
                times, notes = zip(
                    *(run(world, name, mode, side, options.plots) for side in sides), strict=True
                )
            except InputError as error:
                times, notes = (None,), (error.cause,)
            results[name] = None if None in times else round(max(times))
            print(f"{world:<10}{name:<18}{'   '.join(notes)}", flush=True)
        working = sum(each is not None for each in results.values())
        print(f"{world}: {working} of {len(names)} maps work in {mode}")
        if options.save:
            table = load_measured()
            for name, seconds in results.items():
                table.setdefault(name, {})[f"{world} {mode}"] = seconds
            save_measured(table)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        raise SystemExit(f"error: {error}") from None
