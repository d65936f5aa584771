"""Step 4: why does the strategy lose? Record a match, and ask who guards the points.

python examples/4_why.py                          # 3_strategy.shop
python examples/4_why.py examples/5_guard.shop
fireteam studio why.ftrec
"""

import math
import sys
from collections import Counter, defaultdict
from pathlib import Path

import fireteam as ft

TEAM = Path(__file__).with_name("3_strategy.shop")
NEAR = 500  # units from a point, within which a player guards it


def rows(recording: ft.Recording, table: str, columns: str):
    found = recording.table(table)
    return zip(*(found[name] for name in columns.split()), strict=True)


def main(team: str | Path = TEAM, minutes: float = 10) -> None:
    result = ft.play(team, "dom-improved", mode="dom", minutes=minutes, record="why.ftrec")
    recording = ft.Recording("why.ftrec")

    side_of = {player.name: player.side for player in result.players}
    places = defaultdict(list)
    for time, player, *place in rows(recording, "positions", "time player x y z"):
        places[time, side_of[player]].append(place)

    held, guarded = Counter(), Counter()  # in ticks
    for time, owner, *point in rows(recording, "points", "time owner x y z"):
        held[owner] += 1
        guarded[owner] += any(math.dist(point, place) < NEAR for place in places[time, owner])

    for side, name in result.teams.items():
        players = [player for player in result.players if player.side == side]
        frags = sum(player.frags for player in players)
        taken = sum(player.points_taken for player in players)
        seconds = held[side] * recording.settings["tick"]
        print(
            f"{name}: score {result.score[side]}, {frags} frags; "
            f"took {taken} points, kept each for {seconds / max(taken, 1):.1f} s, "
            f"and guarded them {guarded[side] / max(held[side], 1):.0%} of that time"
        )


if __name__ == "__main__":
    main(*sys.argv[1:2])
