"""`ft.note` and `ft.draw_*`: how a bot explains itself to a recording.

As with `print`, they belong to whichever bot is deciding. They are no members of `Bot`, so they take no name
from its authors. They never raise, since a match must play the same whether or not it is recorded.
"""

from collections.abc import Iterable, Mapping
from typing import Protocol

from fireteam.bots.knowledge import Where

Heat = Mapping[Where, float] | Iterable[tuple[Where, float]]


class Listener(Protocol):
    def note(self, text: object, value: object) -> None: ...

    def draw(
        self, kind: str, places: object, label: object, color: object, radius: object, seconds: object
    ) -> None: ...


listeners: list[Listener] = []  # one for each team whose decisions are being recorded


def note(text: str, value: object = ...) -> None:
    """Record a reason, or a name and its value, among this tick's calls. It needs `--decisions`."""
    for listener in listeners:
        listener.note(text, value)


def draw_point(
    place: Where, label: str = "", *, color: str = "", radius: float = 0.0, seconds: float = 0.0
) -> None:
    """Mark a place on the map, or a circle round it, for this tick or for so many `seconds`."""
    for listener in listeners:
        listener.draw("point", [place], label, color, radius, seconds)


def draw_line(places: Iterable[Where], label: str = "", *, color: str = "", seconds: float = 0.0) -> None:
    """Draw a line through some places on the map, for this tick or for so many `seconds`."""
    for listener in listeners:
        listener.draw("line", places, label, color, 0.0, seconds)


def draw_heat(values: Heat, label: str = "", *, radius: float = 0.0, seconds: float = 0.0) -> None:
    """Colour places by their values, given as a dict or as pairs. It replaces the bot's earlier heat."""
    for listener in listeners:
        listener.draw("heat", values, label, "", radius, seconds)
