"""Find what cannot be reached on a map, and measure its character."""

import itertools
import math
import random
from typing import NamedTuple

import numpy as np

from fireteam.common.errors import InputError, Place
from fireteam.geometry.vec import Vec
from fireteam.levels.layout import Landmark
from fireteam.levels.level import Map
from fireteam.levels.trenchbroom.reader import DrawnLayout
from fireteam.levels.variant import Objectives
from fireteam.physics.movement import LinkKind
from fireteam.physics.state import HAZARD, LIFT, PAD, TELEPORT

_SIGHT_SAMPLES = 4000  # pairs of nodes
_DEVICE_NAMES = {LIFT: "lift", PAD: "jump pad", TELEPORT: "teleporter"}


class Problem(NamedTuple):
    place: Place
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


def find_problems(map: Map, speed_share: float = 1.0) -> list[Problem]:
    """Landmarks that cannot be reached or left, and devices that no link uses."""
    marks = [*map.layout.landmarks, *map.layout.points]
    return _named(map, _lost_landmarks(map, speed_share, marks) + _unused_devices(map))


def _lost_landmarks(map: Map, speed_share: float, marks: list[Landmark]) -> list[Problem]:
    layout, level = map
    routes = level.routes(speed_share)
    spawns = [level.anchor(spawn.position).node for spawn in level.spawns]
    # Measure from the place that most spawns lead to, so that one bad spawn is not blamed on everything
    # else. Where every spawn is in a room with no way in, that is an item.
    hub = max(
        [*spawns, *level.spot_nodes],
        key=lambda node: sum(math.isfinite(routes.distance(other, node)) for other in spawns),
    )
    problems = []
    for label, position, place in marks:
        node, walkable, _ = level.anchor(position)
        # An item may lie in a spawn room with no way in, but everybody needs to get to a flag or point.
        sources = [hub] if position in layout.bases.values() or label == "point" else spawns
        cut_off = all(math.isinf(routes.distance(source, node)) for source in sources)
        if (label != "spawn" and cut_off) or (label == "point" and not walkable):
            problems.append(Problem(place, f"the {label} at {position} cannot be reached"))
        elif math.isinf(routes.distance(node, hub)):
            problems.append(Problem(place, f"there is no way back from the {label} at {position}"))
    return problems


def _unused_devices(map: Map) -> list[Problem]:
    (layout, level), problems = map, []
    for index, (device, place) in enumerate(zip(layout.stage.devices, layout.device_places, strict=True)):
        low, high = device.bounds.grown(2 * layout.stage.movement.half_height)
        vias = level.graph.vias[level.graph.kinds == device.kind]
        is_entered = np.all((low <= vias) & (vias <= high), axis=1).any()
        if device.kind != HAZARD and not is_entered and not _is_in_a_chain(map, index):
            middle = (Vec(*low) + high) * 0.5
            problems.append(Problem(place, f"no route can use the {_DEVICE_NAMES[device.kind]} at {middle}"))
    return problems


def _is_in_a_chain(map: Map, index: int) -> bool:
    """Whether a link that begins with another pad or teleporter goes differently without this device."""
    from fireteam.levels.generate.prover import Prover

    stage, graph = map.layout.stage, map.level.graph
    without = stage._replace(devices=stage.devices[:index] + stage.devices[index + 1 :])
    for kind in (PAD, TELEPORT):
        rows = graph.kinds == kind
        links = graph.points[graph.starts[rows]], graph.points[graph.ends[rows]], graph.vias[rows]
        if np.any(Prover(stage).seconds(kind, *links) != Prover(without).seconds(kind, *links)):
            return True
    return False


def _named(map: Map, problems: list[Problem]) -> list[Problem]:
    if isinstance(map.layout, DrawnLayout):
        return [Problem(place, f"{map.layout.culprits[place]}: {cause}") for place, cause in problems]
    return problems


def refuse_lost_objectives(map: Map, objectives: Objectives) -> None:
    """A match is not worth playing if a flag or a point that it is about cannot be reached or left."""
    layout = map.layout
    flags = [mark for mark in layout.landmarks if mark.label.endswith(" flag")]
    marks = {"flags": flags, "points": layout.points, None: []}[objectives]
    for place, cause in _named(map, _lost_landmarks(map, 1.0, marks)) if marks else ():
        raise InputError(cause, place, "Open a way; `fireteam maps show` draws where bots can go")


def find_slow_problems(map: Map, speed_share: float) -> list[Problem]:
    """Flags, points and spawns that only a faster body can reach or leave. An item may reward skill."""
    layout = map.layout
    vital = {*layout.bases.values(), *(spawn.position for spawn in layout.spawns)}
    marks = [*(mark for mark in layout.landmarks if mark.position in vital), *layout.points]
    known, slow = (_named(map, _lost_landmarks(map, share, marks)) for share in (1.0, speed_share))
    return [
        Problem(problem.place, f"at {speed_share:.0%} of the run speed, {problem.cause}")
        for problem in slow
        if problem not in known
    ]


def measure(map: Map) -> dict[str, object]:
    layout, level = map
    graph = level.graph
    routes = level.routes()
    start = level.anchor(level.spawns[0].position).node
    eye = layout.stage.movement.eye_height
    eyes = [node.raised(eye) for at, node in enumerate(graph.nodes) if routes.distance(start, at) < math.inf]
    dice = random.Random(0)
    in_sight = sum(bool(level.can_see(dice.choice(eyes), dice.choice(eyes))) for _ in range(_SIGHT_SAMPLES))
    facts: dict[str, object] = {
        "extent": np.ptp(np.array(eyes), axis=0).round().astype(int).tolist(),
        "brushes": (len(layout.stage.solid.tree) + 1) // 2,  # the leaves of the tree
        "nodes": len(graph.nodes),
        "links": {kind.name.lower(): int(np.sum(graph.kinds == kind)) for kind in LinkKind},
        "item_spots": len(level.spots),
        "pairs_in_sight": round(in_sight / _SIGHT_SAMPLES, 2),
    }
    if isinstance(layout, DrawnLayout):
        facts["scale"] = round(layout.scale, 3)
    if level.bases:
        red, blue = level.bases["red"], level.bases["blue"]
        ways = level.distance(red, blue), level.distance(blue, red)
        facts["flag_to_flag"] = round(red.distance(blue))
        facts["route_flag_to_flag"] = [round(way) if math.isfinite(way) else None for way in ways]
    if len(level.points) > 1:
        legs = (level.distance(*pair) for pair in itertools.combinations(level.points.values(), 2))
        facts["route_point_to_point"] = [round(leg) if math.isfinite(leg) else None for leg in legs]
    return facts
