"""`results.csv`, and the command that plays a match again."""

import csv
import io
from collections.abc import Iterable

from fireteam.game.settings import SIDES, Settings
from fireteam.lab.results.bot_totals import COUNTS
from fireteam.lab.results.rows import Row, variables_of
from fireteam.match.command_line import match_command
from fireteam.worlds.catalogue import WORLDS

COLUMNS = (
    *("red", "blue", "map", "skill", "seed", "red_score", "blue_score", "status", "winner", "blamed"),
    *("game_seconds", *(f"{side}_{count}" for count in COUNTS for side in SIDES)),
    *("digest", "repeatable", "command", "recording", "message"),
)


def replay_command(row: Row) -> str:
    """For a POSIX shell in the tournament file's folder; "" if the match cannot be repeated."""
    world = WORLDS.get(row.settings.get("world", Settings().world))
    if not (row.result.digest if row.result else world and world.capabilities.repeatable):
        return ""
    settings = row.settings | ({"timeout_seconds": None} if row.result else {})
    return match_command(row.red.team, row.blue.team, settings, variables_of(row.red, row.blue))


def as_line(row: Row) -> list[object]:
    result, command = row.result, replay_command(row)
    scores = [result.score[side] if result else None for side in SIDES]
    totals = [
        round(sum(getattr(each, count) for each in result.players if each.side == side), 2)
        if result
        else None
        for count in COUNTS
        for side in SIDES
    ]
    return [
        *(row.red.name, row.blue.name, row.map, row.skill, row.seed, *scores, row.status, row.winner),
        *(row.blamed, result and result.game_seconds, *totals, result and result.digest),
        *("yes" if command else "no", command, row.recording, row.message),
    ]


def as_csv(columns: Iterable[str], lines: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, columns))
    writer.writerows(map(_inert, line) for line in lines)
    return text.getvalue().encode(errors="replace")


def _inert(value: object) -> object:
    """A spreadsheet would run text that begins like a formula; an apostrophe keeps it text."""
    is_formula = isinstance(value, str) and (
        value.startswith(("\t", "\r")) or value.lstrip().startswith(("=", "+", "-", "@"))
    )
    return f"'{value}" if is_formula else value
