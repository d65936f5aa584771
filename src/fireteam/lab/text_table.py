"""Tables as text: in columns for a terminal, or as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence


def in_columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_csv(columns: Iterable[str], lines: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_never_a_formula, columns))
    writer.writerows(map(_never_a_formula, line) for line in lines)
    return text.getvalue().encode(errors="replace")


def _never_a_formula(value: object) -> object:
    """A spreadsheet would run text that begins like a formula; an apostrophe keeps it text."""
    is_formula = isinstance(value, str) and (
        value.startswith(("\t", "\r")) or value.lstrip().startswith(("=", "+", "-", "@"))
    )
    return f"'{value}" if is_formula else value
