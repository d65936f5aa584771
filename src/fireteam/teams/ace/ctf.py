"""What the commander knows in capture the flag, beyond the facts that every domain has."""

import functools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

import fireteam as ft

_HOME_GROUND = 1.5  # how many times further from the enemy's spawns than from ours the rally is, at least
_FORWARD = 0.5  # seconds of detour that it is worth to gather a second nearer the enemy
_HIDDEN = 4.0  # seconds of detour that it is worth to be hidden from the whole of the enemy's way in
_EYES = 24  # places on that way
_LAIR = 6.0  # seconds of running from its base within which a thief waits for its own flag
_LOOK = 5.0  # seconds spent on each place where it may be waiting

_sightings: dict[str, tuple[ft.Vec, float]] = {}  # by flag: place and time. Each match runs this file afresh


@ft.fact("place")
def rallying_place(team: ft.TeamState) -> Iterator[str]:
    """Where a wave gathers."""
    body = team.rules.movement
    team.places["rally"] = _rally(team.level, team.side, body.run_speed, body.eye_height)
    yield "rally"


@ft.fact("place")
def hiding_place(team: ft.TeamState) -> Iterator[str]:
    """Where our carrier waits while it cannot score."""
    team.places.pop("hideout", None)  # every place costs distances in every plan
    if team.flags["our"].state == "taken":
        body = team.rules.movement
        team.places["hideout"] = _hideout(team.level, team.side, body.run_speed, body.eye_height)
        yield "hideout"


@ft.fact("place")
def thief_place(team: ft.TeamState) -> Iterator[str]:
    """Where our flag would be by now, had it gone the shortest way since it was last seen."""
    flag = team.flags["our"]
    if flag.position is not None:
        _sightings["our"] = flag.position, flag.known_at
    if flag.state == "home":
        team.places.pop("thief", None)
        return
    place, time = _sightings.get("our", (flag.base, flag.since))
    team.places["thief"] = _reckon(team, place, (team.time if flag.state == "taken" else flag.since) - time)
    yield "thief"


def _reckon(team: ft.TeamState, start: ft.Vec, seconds: float) -> ft.Vec:
    level, home, speed = team.level, team.places["enemy-base"], team.rules.movement.run_speed
    routes, goal = level.routes(), level.anchor(home).node
    for number in routes.links(level.anchor(start).node, goal):
        if (seconds := seconds - routes.costs.item(number) / speed) < 0:
            return level.graph.links[number].start
    # It has got home and not scored, so it waits nearby. Look by one item after another.
    near = [node for node in level.spot_nodes if routes.distance(node, goal) < _LAIR * speed]
    return level.graph.nodes[[goal, *near][int(seconds / _LOOK) % (len(near) + 1)]]


@functools.cache
def _rally(level: ft.Level, side: str, speed: float, eye_height: float) -> ft.Vec:
    """A place on our side of the way to the enemy, well forward, and hidden from their way in."""
    routes, nodes = level.routes(), level.graph.nodes
    outward = routes.reversed()
    home, goal = (level.anchor(level.bases[each]).node for each in (side, ft.other_side(side)))

    def from_spawns(owner: str) -> NDArray[np.float32]:
        starts = [spawn.position for spawn in level.spawns if spawn.side == owner] or [level.bases[owner]]
        return np.median([outward.distances_to(level.anchor(start).node) for start in starts], axis=0)

    ours, theirs, onward = from_spawns(side), from_spawns(ft.other_side(side)), routes.distances_to(goal)
    way_in = _way_in(level, side)

    def seconds(node: int) -> float:
        seen = _share_in_sight(level, nodes[node], way_in, eye_height)
        return float(ours[node] + (1 + _FORWARD) * onward[node]) / speed + _HIDDEN * seen

    fit = np.flatnonzero(np.isfinite(ours + onward) & (theirs >= _HOME_GROUND * ours))
    return nodes[min(fit.tolist(), key=seconds, default=home)]


@functools.cache
def _hideout(level: ft.Level, side: str, speed: float, eye_height: float) -> ft.Vec:
    """A place near our base that is hidden from it, from the enemy's way in, and from the items nearby."""
    routes, nodes, base = level.routes(), level.graph.nodes, level.bases[side]
    home = level.anchor(base).node
    back, out = routes.distances_to(home) / speed, routes.reversed().distances_to(home) / speed
    lookouts = [base], _way_in(level, side), [nodes[node] for node in level.spot_nodes if back[node] < _LAIR]

    def seconds(node: int) -> float:
        seen = sum(_share_in_sight(level, nodes[node], each, eye_height) for each in lookouts)
        return float(back[node]) + _HIDDEN * seen

    return nodes[min(np.flatnonzero((back < _HIDDEN) & (out < _LAIR)).tolist(), key=seconds)]


def _way_in(level: ft.Level, side: str) -> list[ft.Vec]:
    """Places along the shortest route from the enemy's base to ours."""
    start, goal = (level.anchor(level.bases[each]).node for each in (ft.other_side(side), side))
    links = level.routes().links(start, goal)
    return [level.graph.links[number].end for number in links[:: len(links) // _EYES + 1]]


def _share_in_sight(level: ft.Level, place: ft.Vec, lookouts: list[ft.Vec], eye_height: float) -> float:
    """0 with no geometry, where each question of sight would be a request to the server."""
    if not (level.terrain and lookouts):
        return 0.0
    return sum(bool(level.can_see(each.raised(eye_height), place)) for each in lookouts) / len(lookouts)
