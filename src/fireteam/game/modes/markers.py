"""Zones, targets and plain markers: what a mode puts on the map."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from fireteam.game.modes.participant import Participant
from fireteam.game.overview import Drawn
from fireteam.geometry.places import FAR, as_number, as_point
from fireteam.geometry.vec import Vec

MAX_MARKERS = 256
MAX_TEXT = 200  # characters of a name, a label or an announcement

Kind = Literal["zone", "target", "marker"]


def as_text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{what} must be text, not {value!r}")
    if len(value) > MAX_TEXT:
        raise ValueError(f"{what} may have {MAX_TEXT} characters, and this has {len(value):,}")
    return str.__str__(value)


def within(value: object, what: str, least: float, most: float) -> float:
    if not least <= (number := as_number(value, what)) <= most:
        raise ValueError(f"{what} must be from {least:g} to {most:g}, not {value!r}")
    return number


class Marker:
    """A zone, a target or a sign, which only spectators see. All but its name and kind can be set."""

    __slots__ = (
        *("_full_health", "_place", "_players", "_sides", "health", "height"),
        *("kind", "label", "name", "progress", "radius", "side"),
    )

    name: str
    kind: Kind
    radius: float
    height: float  # above its position, and below
    side: str | None  # gives it its colour; a side cannot harm its own target
    label: str
    health: float  # of a target
    progress: float | None  # from 0 to 1, drawn as an arc; a target shows the health that it has lost

    def __init__(self, name: str, kind: Kind, players: Sequence[Participant], sides: Sequence[str]) -> None:
        self._players, self._sides, self._full_health = players, sides, 0.0
        self._place: Vec | Participant = Vec(0.0, 0.0, 0.0)
        self.name, self.kind = as_text(name, "a marker's name"), kind
        self.radius = self.height = self.health = 0.0
        self.side, self.label, self.progress = None, "", None

    @property
    def position(self) -> Vec:
        """Set it to a player, and the marker follows that player."""
        return self._place if isinstance(self._place, Vec) else self._place.position

    @position.setter
    def position(self, place: Any) -> None:
        self._place = place if any(place is each for each in self._players) else as_point(place)

    @property
    def players(self) -> list[Participant]:
        """The living players who are in it."""
        return [
            each for each in self._players if each.alive and self.is_crossed(each.position, each.position)
        ]

    @property
    def is_present(self) -> bool:
        """False while it follows a dead player."""
        return isinstance(self._place, Vec) or self._place.alive

    def is_crossed(self, start: Vec, end: Vec) -> bool:
        """Whether a straight run ends in it or passes its centre within it."""
        centre, run = self.position, end - start
        squared = run.x * run.x + run.y * run.y
        along = ((centre.x - start.x) * run.x + (centre.y - start.y) * run.y) / squared if squared else 1.0
        return self.is_present and any(
            math.dist(point[:2], centre[:2]) <= self.radius and abs(point.z - centre.z) <= self.height
            for point in ((end, start + run * along) if 0.0 < along < 1.0 else (end,))
        )

    def drawn(self) -> Drawn:
        progress = self.progress
        if progress is None and self.kind == "target" and self._full_health:
            progress = 1.0 - self.health / self._full_health
        player = None if isinstance(self._place, Vec) else self._place.id
        return Drawn(
            self.name, self.kind, self.position, self.radius, self.side, self.label, progress, player
        )

    def __setattr__(self, key: str, value: Any) -> None:
        """Checked here, so that an error shows the mode's own line."""
        if key in ("name", "kind") and hasattr(self, key):
            raise AttributeError(f"a marker's {key} cannot change. Add another marker")
        if key in ("radius", "height", "health"):
            value = within(value, key, 0.0, FAR)
        elif key == "progress" and value is not None:
            value = min(max(within(value, key, -FAR, FAR), 0.0), 1.0)
        elif key == "label":
            value = as_text(value, "a label")
        elif key == "side" and value is not None and value not in self._sides:
            raise ValueError(f"there is no side {value!r}. Choose from: {', '.join(self._sides)}")
        if key == "health":
            self._full_health = max(self._full_health, value)
        object.__setattr__(self, key, value)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name!r} at {self.position}>"
