"""Plot where bots ran in one match, where they died and where they were stuck.

python benchmarks/paths.py MAP OUT.png [--red TEAM] [--blue TEAM] [--mode ctf] [--minutes 5]
"""

import argparse
import math
from collections import defaultdict
from pathlib import Path

from fireteam.levels.tools.drawing import SIDE_COLOURS, draw_floor, save
from fireteam.match.arena_maps import arena_map
from fireteam.match.match import Match

LEAP = 400  # units in one tick, beyond which a bot has been teleported


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("map")
    parser.add_argument("out", type=Path)
    for name, default in (
        ("red", "stock"),
        ("blue", "stock"),
        ("mode", "ctf"),
        ("minutes", "5"),
        ("seed", "0"),
    ):
        parser.add_argument(f"--{name}", default=default)
    options = vars(parser.parse_args())
    out, red, blue = (options.pop(key) for key in ("out", "red", "blue"))
    trails, deaths, stuck, before, counted = defaultdict(list), [], [], {}, {}
    with Match(red, blue, options) as match:
        while not match.world.over:
            now = {id: percept.me for id, percept in match.world.percepts().items()}
            deaths += [me.position for id, me in before.items() if id not in now]
            for id, me in now.items():
                if id in before and me.position.distance(before[id].position) < LEAP:
                    trails[me.side, me.has_flag] += [before[id].position, me.position, (math.nan,) * 3]
            match.tick()
            stuck += [me.position for id, me in now.items() if match.stuck.seconds[id] > counted.get(id, 0)]
            before, counted = now, dict(enumerate(match.stuck.seconds))
    axes = draw_floor(arena_map(options["map"]))
    for (side, has_flag), points in trails.items():
        style = (
            {"linewidth": 1.8, "label": f"{side} with the flag"}
            if has_flag
            else {"linewidth": 0.4, "label": side}
        )
        axes.plot(*list(zip(*points, strict=True))[:2], color=SIDE_COLOURS[side], alpha=0.7, **style)
    for label, points, marker, colour in (("death", deaths, "x", "black"), ("stuck", stuck, "o", "gold")):
        axes.scatter(
            [p.x for p in points], [p.y for p in points], marker=marker, color=colour, label=label, zorder=3
        )
    axes.figure.legend(loc="outside right upper")
    save(axes, out, force=True)


if __name__ == "__main__":
    main()
