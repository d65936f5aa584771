"""OpenArena's overview against the game's own counts, what it costs, and the speed of a drill."""

import argparse
import time
from collections import Counter

from fireteam.game.overview import Died, Hurt
from fireteam.match.match import Match

MAPS = ["aggressor", "oa_dm1", "ps37ctf"]


class Audit:
    def __init__(self):
        self.counts, self._last = Counter(), {}

    def observe(self, overview, orders):
        for each in overview.happenings:
            if isinstance(each, Hurt):
                self._last[each.victim] = each.time, each.attacker, each.cause
                if each.attacker is not None and each.cause not in ("fall", "telefrag"):
                    self.counts.update(wounds=1, tied=each.shot is not None)
            elif isinstance(each, Died) and each.cause != "suicide":
                logged = each.time, each.killer, each.cause
                self.counts.update(deaths=1, agreed=self._last.get(each.victim) == logged)


def speed(blue, settings, audit=None, drill=False):
    """Game seconds per CPU second, the server's included."""
    with Match("stock", blue, {"world": "openarena"} | settings) as match:
        world = match.world
        match.observers += [audit] if audit else []
        if drill:
            world.drill(0)
        while world.time < 10:  # loads the kernels
            match.tick()
        began = world.time, time.process_time() + world.other_cpu_seconds()
        match.play()
        return (world.time - began[0]) / (time.process_time() + world.other_cpu_seconds() - began[1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=3)
    minutes = parser.parse_args().minutes
    print("| Map | Wounds tied to a shot | Deaths as logged | Speed | With an overview |")
    print("|---|---|---|---|---|")
    for name in MAPS:
        settings, audit = {"mode": "tdm", "map": name, "minutes": minutes}, Audit()
        plain, watched, count = speed("native", settings), speed("native", settings, audit), audit.counts
        shares = f"{count['tied']} of {count['wounds']} | {count['agreed']} of {count['deaths']}"
        print(f"| {name} | {shares} | {plain:.0f} | {watched:.0f} |", flush=True)
    for blue in ("native", "stock"):
        drilled = speed(blue, {"mode": "dm", "minutes": minutes}, Audit(), drill=True)
        print(f"A drill against {blue}: {drilled:.0f} game seconds per CPU second")


if __name__ == "__main__":
    main()
