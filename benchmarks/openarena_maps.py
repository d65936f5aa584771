"""Measure on which of OpenArena's maps a lone bot gets about, in the real game and in the arena.

python benchmarks/openarena_maps.py [MAP ...] [--world WORLD] [--mode ctf|dom|dm] [--save] [--plots DIR]

In CTF one unopposed bot must capture as red and as blue. In Domination it must run to every point, and in
deathmatch to every weapon that a route leads to. `--save` writes the table that `fireteam maps` shows.
"""

import argparse
import math
from pathlib import Path

import fireteam as ft
from fireteam.common.errors import InputError
from fireteam.levels.quake.game_maps import summarise_game
from fireteam.levels.quake.measured import MEASURED_MODES, WORLDS, load_measured, save_measured
from fireteam.match.match import Match

MINUTES = 4  # of game time, for one run
LEAST_WEAPONS = 0.75  # share of a map's weapon spots to which routes must lead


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


def sights(briefing):
    """The places of a tour, and whether routes lead to enough of them."""
    level, items = briefing.level, briefing.rules.items
    if briefing.settings.mode == "dom":
        return list(level.points.values()), True
    spots = [spot.position for spot in level.spots if items[spot.type].category == "weapon"]
    starts = [spawn.position for spawn in level.spawns]
    routed = [spot for spot in spots if any(level.distance(each, spot) < math.inf for each in starts)]
    return routed, len(routed) >= max(1, LEAST_WEAPONS * len(spots))


def run(world, name, mode, side, plots):
    """The game seconds that the task took, or None; and a line about it."""
    left, path, done = [], [], False
    team, size = Runner if mode == "ctf" else tourist(left), "1:0" if side == "red" else "0:1"
    settings = {"world": world, "map": name, "mode": mode, "size": size, "minutes": MINUTES}
    with Match(team, team, settings) as match:
        game = match.world
        left[:], enough = sights(game.briefing)
        while (enough or mode == "ctf") and not (done or game.over):
            match.tick()
            path += [percept.me.position for percept in game.percepts().values()]
            done = game.scores[side] > 0 if mode == "ctf" else not left
        player = match.result().players[0]
    if plots:
        plot(game.briefing.level, path, plots / f"{name}-{world}-{mode}-{side}.png")
    outcome = f"{game.time:5.1f} s" if done else " failed"
    note = f"{side} {outcome}, stuck {player.stuck_seconds:4.1f} s, died {player.deaths:2}"
    return game.time if done else None, note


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
    parser.add_argument("--mode", choices=MEASURED_MODES, default="ctf")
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
