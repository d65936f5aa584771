"""Find what cannot be reached on a map, and measure its character."""

import math
import random
from typing import NamedTuple

import numpy as np

from fireteam.common.errors import Place
from fireteam.geometry.vec import Vec
from fireteam.levels.catalogue import Map
from fireteam.physics.movement import LinkKind
from fireteam.physics.state import HAZARD, LIFT

_SIGHT_SAMPLES = 4000  # pairs of nodes


class Problem(NamedTuple):
    place: Place
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


def find_problems(map: Map, speed_share: float = 1.0) -> list[Problem]:
    """Landmarks that cannot be reached or left, and devices that no link uses."""
    layout, level = map
    routes = level.routes(speed_share)
    spawns = [level.anchor(spawn.position).node for spawn in level.spawns]
    # Measure from the best-connected spawn, so that one bad spawn is not blamed on everything else.
    hub = max(spawns, key=lambda node: sum(math.isfinite(routes.distance(other, node)) for other in spawns))
    problems = []
    for label, position, place in layout.landmarks:
        node = level.anchor(position).node
        if label != "spawn" and all(math.isinf(routes.distance(spawn, node)) for spawn in spawns):
            problems.append(Problem(place, f"the {label} at {position} cannot be reached"))
        elif math.isinf(routes.distance(node, hub)):
            problems.append(Problem(place, f"there is no way back from the {label} at {position}"))
    used = [link.via for link in level.graph.links if link.kind >= LIFT]
    for device in layout.stage.devices:
        low, high = device.bounds.grown(2 * layout.stage.movement.half_height)
        if device.kind != HAZARD and not any(np.all(np.clip(via, low, high) == via) for via in used):
            cause = f"no route can use the {LinkKind(device.kind).name.lower()} at {Vec(*device.bounds.low)}"
            problems.append(Problem(Place(layout.landmarks[0].place.file), cause))
    return problems


def measure(map: Map) -> dict[str, object]:
    layout, level = map
    graph = level.graph
    routes = level.routes()
    start = level.anchor(level.spawns[0].position).node
    eye = layout.stage.movement.eye_height
    eyes = [
        node.raised(eye) for index, node in enumerate(graph.nodes) if routes.distance(start, index) < math.inf
    ]
    dice = random.Random(0)
    in_sight = sum(bool(level.can_see(dice.choice(eyes), dice.choice(eyes))) for _ in range(_SIGHT_SAMPLES))
    facts: dict[str, object] = {
        "extent": np.ptp(np.array(eyes), axis=0).round().astype(int).tolist(),
        "brushes": len(layout.brushes),
        "nodes": len(graph.nodes),
        "links": {kind.name.lower(): int(np.sum(graph.kinds == kind)) for kind in LinkKind},
        "item_spots": len(level.spots),
        "pairs_in_sight": round(in_sight / _SIGHT_SAMPLES, 2),
    }
    if level.bases:
        red, blue = level.bases["red"], level.bases["blue"]
        ways = level.distance(red, blue), level.distance(blue, red)
        facts["flag_to_flag"] = round(red.distance(blue))
        facts["route_flag_to_flag"] = [round(way) if math.isfinite(way) else None for way in ways]
    return facts
