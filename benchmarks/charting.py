"""How well the UT99 client's scouts chart a level, on Fireteam's own server, against the arena's graph."""

import random
import statistics
import sys
import tempfile
from pathlib import Path

from fireteam.match.match import Match
from fireteam.worlds.gamebots.client.ut99 import chart

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.served_arena import served_arena, truth  # which is as fast as the machine, not real time

MAPS = {"depot": "dom", "crucible": "tdm", "boilerworks": "ctf", "ramparts": "ctf"}
PAIRS = 300
NEAR = 8.0  # units between a node and the chart's point for it


def row(name, mode):
    with (
        served_arena(protocol="ut99", mode=mode, map=name) as address,
        Match("stock", "stock", {"world": address, "mode": mode, "size": 1}) as match,
    ):
        arena, _ = truth(address)
        charted, level, seconds = match.world.briefing.level, arena.briefing.level, arena.time
    nodes, dice = level.graph.nodes, random.Random(0)
    found = sum(min(map(node.distance, charted.graph.nodes)) < NEAR for node in nodes)
    pairs = [dice.sample(nodes, 2) for _ in range(PAIRS)]
    ratios = [charted.distance(*pair) / level.distance(*pair) for pair in pairs]
    print(
        f"| `{name}` | {seconds:.0f} | {found} of {len(nodes)} | {len(charted.spots)} of {len(level.spots)} "
        f"| {statistics.median(ratios):.2f}, {statistics.quantiles(ratios, n=20)[-1]:.2f} |"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        chart.cache_folder = lambda: Path(folder)  # or a kept chart would be used
        for name, mode in MAPS.items():
            row(name, mode)
