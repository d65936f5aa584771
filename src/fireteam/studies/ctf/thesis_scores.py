"""The scores of the yaPOSH thesis, from its tables 6.1 to 6.7."""

from fireteam.game.settings import SIDES
from fireteam.lab.results.team_records import Game, Record

MAPS = ("Citadel", "Geothermal", "Lostfaith")
OPPONENTS = ("the game's own bots", "Tuma's bots")
SKILLS = (5, 6, 7)
MINUTES, LONG_MINUTES = 20.0, 480.0

# A table for each opponent and map: a line for red and for blue, with the matches at each skill in turn.
_TABLES = (
    "17:0 15:0 20:0  14:2 13:0 13:1  18:0 20:0 12:1",
    "12:4 11:4 11:4  7:2 6:2 8:3  7:1 7:1 10:0",
    "12:2 10:2 10:3  10:3 10:2 9:2  8:4 6:1 6:1",
    "13:2 12:1 10:2  7:1 8:1 8:1  7:0 3:1 6:0",
    "6:2 6:1 7:1  4:1 3:0 3:1  3:0 3:0 3:0",
    "7:2 6:1 5:1  3:0 3:0 4:1  1:0 2:0 5:1",
    "18:0 15:1 13:2  11:0 12:0 11:1  6:1 4:0 5:0",
    "10:1 12:0 5:0  8:0 7:0 8:0  4:0 3:0 3:0",
    "11:0 12:0 8:0  4:0 3:0 6:1  0:0 4:0 2:0",
    "9:0 13:0 7:1  5:0 6:0 7:0  2:0 2:0 1:0",
    "2:0 3:0 2:0  2:0 6:0 2:0  0:0 0:0 0:0",
    "2:0 3:0 2:1  1:0 2:0 1:0  0:0 0:0 0:0",
)
_LONG = ("58:3  51:4  14:6", "48:6  32:4  7:3")


def _games(line: str, opponent: str, map: str, side: str) -> list[Game]:
    return [
        Game("thesis", opponent, side, map, skill, number, int(scored), int(conceded))
        for skill, cell in zip(SKILLS, line.split("  "), strict=True)
        for number, (scored, conceded) in enumerate(score.split(":") for score in cell.split())
    ]


_ORDER = [(opponent, map, side) for opponent in OPPONENTS for map in MAPS for side in SIDES]

MATCHES = Record([game for line, key in zip(_TABLES, _ORDER, strict=True) for game in _games(line, *key)])
LONG_MATCHES = Record(
    _games(_LONG[0], OPPONENTS[1], MAPS[2], "red") + _games(_LONG[1], OPPONENTS[1], MAPS[2], "blue")
)
