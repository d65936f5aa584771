"""Turn rows into records, and records into the words of a verdict."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from fireteam.lab.report.formatting import p_equals, tally
from fireteam.lab.results.rows import Row
from fireteam.lab.results.team_records import Game, Record, games_of
from fireteam.stats.intervals import Estimate, grouped_share, spell
from fireteam.stats.significance import Tested, paired
from fireteam.studies.study import Outcome

Samples = Sequence[Sequence[Game]]

_FEWEST = 6  # samples; fewer could all go one way by chance more often than once in 20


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


def singly(record: Record) -> Samples:
    """Each match as a sample of its own, where there are no pairs or a pair's matches share nothing."""
    return [[game] for game in record.games]


def win_share(samples: Samples) -> Estimate:
    """A draw is half a win."""
    return grouped_share([[game.points for game in sample] for sample in samples])


def beats(ours: Samples, paper: Samples = ()) -> Outcome:
    """As `above_zero`, for a win share above a half."""
    if len(ours) < _FEWEST:
        return "undecided" if ours else "not tested"
    _, low, high = win_share(ours)
    return "holds" if low > 0.5 else "does not hold" if high < max(0.5, win_share(paper).low) else "undecided"


def mean_lead(samples: Samples) -> Estimate:
    return paired([sum(game.lead for game in sample) / len(sample) for sample in samples]).estimate


def summary(samples: Samples, *, intervals: bool = True) -> str:
    if not samples:
        return "No pair of matches ended"
    share, lead = win_share(samples), mean_lead(samples)
    counts = tally(Record([game for sample in samples for game in sample]))
    if intervals:
        return f"{counts}, win share {spell(share, '.0%')}, lead {spell(lead, '+.1f')}"
    return f"{counts}, lead {lead.value:+.1f}"
