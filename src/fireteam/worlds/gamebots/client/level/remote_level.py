"""A level with no geometry: the server's links stand for walks, and its traces for sight."""

from collections.abc import Mapping, Sequence

from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.graph import Graph
from fireteam.levels.layout import Spawn, Spot
from fireteam.levels.level import Level
from fireteam.levels.rays import Ray
from fireteam.worlds.gamebots.client.level.traces import Traces


class TracedLevel(Level):
    """Sight is unknown until the server has answered. A walk is known only along a link."""

    def __init__(
        self,
        name: str,
        graph: Graph,
        spawns: Sequence[Spawn],
        spots: Sequence[Spot],
        bases: Mapping[str, Vec],
        posts: Mapping[str, Sequence[Vec]],
        points: Sequence[Vec],
        traces: Traces,
    ) -> None:
        super().__init__(name, graph, spawns, spots, bases, posts, None, points)
        self._traces = traces

    def can_see(self, start: Triple, end: Triple) -> bool | None:
        answer = self._traces.ask(as_point(start), as_point(end))
        return None if answer is None else not answer.result

    def ray(self, start: Triple, end: Triple) -> Ray | None:
        start, end = as_point(start), as_point(end)
        if (answer := self._traces.ask(start, end)) is None:
            return None
        stop = answer.hit_location if answer.result else end
        normal = (answer.result and answer.hit_normal) or Vec(0.0, 0.0, 0.0)
        return Ray(bool(answer.result), stop, start.distance(stop), normal) if stop else None
