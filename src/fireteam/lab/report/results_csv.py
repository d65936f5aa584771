"""`results.csv`, and the command that plays a match again."""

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
    """To run in the tournament file's folder; "" if the match cannot be repeated."""
    world = WORLDS.get(row.settings.get("world", Settings().world))
    if not (row.result.digest if row.result else world and world.capabilities.repeatable):
        return ""
    settings = row.settings | ({"timeout_seconds": None} if row.result else {})
    return match_command(row.red.team, row.blue.team, settings, variables_of(row.red, row.blue))


def as_line(row: Row, command: str) -> list[object]:
    result = row.result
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
