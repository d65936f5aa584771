"""Records and numbers as the pages spell them."""

from fireteam.lab.report.page import Cell
from fireteam.lab.results.team_records import Record

RECORD_COLUMNS = ("Won-drawn-lost", "Win rate", "Mean score", "Mean lead")


def record_cells(record: Record) -> list[str | Cell]:
    rate, lead = Cell.of(record.rate(1), ".0%"), Cell.of(record.lead.estimate, "+.1f")
    return [tally(record), rate, mean_score(record), lead]


def mean_score(record: Record) -> str:
    return "{:.1f} : {:.1f}".format(*record.score) if record.played else "-"


def tally(record: Record) -> str:
    return "-".join(map(str, record.tally))


def spell_p(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}" if p < 0.1 else f"{p:.2f}"


def p_equals(p: float) -> str:
    return f"p {'' if p < 0.001 else '= '}{spell_p(p)}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('ch') else 's'}"
