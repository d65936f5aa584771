"""Turn rows into records, and records into the words of a verdict."""

from collections.abc import Callable, Hashable, Iterable

from fireteam.lab.report.verdicts import p_equals, tally
from fireteam.lab.statistics.records import Game, Record, games_of
from fireteam.lab.statistics.significance import Tested, paired
from fireteam.lab.statistics.standings import spell
from fireteam.lab.tournament.rows import Row


def record_of(team: str, rows: Iterable[Row]) -> Record:
    return Record([game for row in rows for game in games_of(row) if game.team == team])


def contrast(
    one: Record, other: Record, alike: Callable[[Game], Hashable], measure: Callable[[Game], float]
) -> Tested:
    """How much more a measure is in one record than in the other, over pairs of matches that are `alike`."""
    ones, others = (
        {alike(pair[0]): sum(map(measure, pair)) / 2 for pair in record.pairs} for record in (one, other)
    )
    return paired([ones[key] - others[key] for key in ones if key in others])


def tested(test: Tested) -> str:
    text = spell(test.estimate, "+.1f")
    return f"{text}, {p_equals(test.p)}" if test.samples > 1 else text


def summary(record: Record) -> str:
    return f"{tally(record)}, lead {tested(record.lead)}" if record else "No match ended"
