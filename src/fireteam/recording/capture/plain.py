"""Make the game's values, and whatever a user's code gives, into plain ones of a bounded size."""

import enum
import numbers
import reprlib
from collections.abc import Sequence
from math import floor

from fireteam.posh.values import EnumValue, spell
from fireteam.recording.head import Xyz
from fireteam.recording.records import Value

MAX_TEXT = 200  # characters

_brief = reprlib.Repr()
_brief.maxlevel, _brief.maxdict, _brief.maxstring, _brief.maxother = 3, 8, MAX_TEXT, MAX_TEXT


def xyz(point: Sequence[float]) -> Xyz:
    x, y, z = point
    return floor(x + 0.5), floor(y + 0.5), floor(z + 0.5)  # in half the time of round()


def maybe_xyz(point: Sequence[float] | None) -> Xyz | None:
    return None if point is None else xyz(point)


def as_text(value: object) -> str:
    try:
        text = str.__str__(value) if isinstance(value, str) else _brief.repr(value)
    except Exception:  # a user's __repr__ must not end a match that would go on unrecorded
        text = f"<{type(value).__name__}>"
    return text if len(text) <= MAX_TEXT else text[: MAX_TEXT - 1] + "…"


def as_value(value: object) -> Value:
    if value is None or value is True or value is False:
        return value
    if isinstance(value, enum.Enum | EnumValue):
        return spell(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, numbers.Integral) and abs(int(value)) < 2**63:
        return int(value)
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        plain = value.item()  # type: ignore[attr-defined]
        return plain if isinstance(plain, bool | float) else as_text(plain)
    return as_text(value)
