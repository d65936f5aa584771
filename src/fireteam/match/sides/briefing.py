"""Send a briefing to a team's process."""

import io
import pickle
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter
from typing import Any, cast

from fireteam.common.read_only import ReadOnlyDict, ReadOnlyList
from fireteam.geometry.places import as_point
from fireteam.geometry.solid import Solid, make_solid
from fireteam.geometry.vec import Triple
from fireteam.levels.graph import Graph
from fireteam.levels.level import Level
from fireteam.levels.rays import Ray
from fireteam.match.sides.messages import Question


def dumps_read_only(value: object) -> bytes:
    """An ordinary pickle would give a copy that can be changed, or that refers to our memory."""
    buffer = io.BytesIO()
    _Pickler(buffer, pickle.HIGHEST_PROTOCOL).dump(value)
    return buffer.getvalue()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ReadOnlyDict | ReadOnlyList):
            return type(value), (value.copy(),)
        if isinstance(value, Solid):
            return make_solid, tuple(value)
        if isinstance(value, Graph):
            return Graph, tuple(getattr(value, each.name) for each in fields(Graph))
        if isinstance(value, Level):
            parts = attrgetter("name", "graph", "spawns", "spots", "bases", "posts", "terrain")(value)
            return _level, (type(value) is not Level, parts, value.marks, value.points)
        return NotImplemented


def _level(is_remote: bool, parts: tuple[Any, ...], marks: Any, points: Any) -> Level:
    level = (AskingLevel if is_remote else Level)(*parts, marks=marks)  # type: ignore[misc]
    return level.with_points(points)


class AskingLevel(Level):
    """In a team's process, for a level that is not all data."""

    ask: Callable[[Question], Any]

    def can_see(self, start: Triple, end: Triple) -> bool | None:
        return cast(bool | None, AskingLevel.ask(Question("can_see", as_point(start), as_point(end))))

    def ray(self, start: Triple, end: Triple) -> Ray | None:
        return cast(Ray | None, AskingLevel.ask(Question("ray", as_point(start), as_point(end))))
