"""Write a bot's calls as its author thinks of them: `go_to(blue flag)`, and not a record of nine fields."""

from collections.abc import Callable, Mapping, Sequence
from types import FunctionType, MethodType
from typing import Any

from fireteam.bots.memory.contacts import Contact
from fireteam.bots.memory.flags import FlagBelief
from fireteam.bots.memory.level_tables import Item
from fireteam.bots.memory.points import PointBelief
from fireteam.game.percept import Projectile
from fireteam.geometry.vec import Vec
from fireteam.recording.capture.plain import as_text, as_value
from fireteam.recording.records import Value


def _number(number: float) -> str:
    return f"{number:.0f}" if 100 <= abs(number) < 1e9 else f"{number + 0.0:.3g}"


def _vector(vector: Vec) -> str:
    x, y, z = vector
    is_direction = abs(x) + abs(y) + abs(z) < 10
    return f"({x:.2g}, {y:.2g}, {z:.2g})" if is_direction else f"({x:z.0f}, {y:z.0f}, {z:z.0f})"


_SPELLINGS: dict[type, Callable[[Any], str]] = {
    Vec: _vector,
    float: _number,
    str: lambda text: repr(as_text(text)),
    Contact: lambda contact: contact.name,
    Item: lambda item: item.type,
    FlagBelief: lambda flag: f"{flag.side} flag",
    PointBelief: lambda point: f"point {point.name}",
    Projectile: lambda projectile: f"{projectile.weapon} projectile",
    FunctionType: lambda function: function.__name__,
    MethodType: lambda method: method.__name__,
}


def spell(value: object) -> str:
    try:
        return as_text(_SPELLINGS.get(type(value), as_text)(value))
    except Exception:  # a Vec or an Item holds whatever its maker put in it
        return as_text(value)


def spell_call(
    method: Callable[..., Any], arguments: Sequence[object], keywords: Mapping[str, object]
) -> str:
    given = [*map(spell, arguments), *(f"{name}={spell(value)}" for name, value in keywords.items())]
    owner = "taboo." if method.__qualname__.startswith("Taboo.") else ""
    return as_text(f"{owner}{method.__name__}({', '.join(given)})")


def as_result(value: object) -> Value:
    """Numbers stay numbers, so that a table can plot them."""
    return (
        spell(value) if type(value) in _SPELLINGS and not isinstance(value, float | str) else as_value(value)
    )
