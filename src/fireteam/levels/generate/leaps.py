"""Links that leave the floor: drops, jumps, lifts, jump pads and teleporters, and those added by hand."""

import math
from collections import defaultdict

import msgspec
import numpy as np
from scipy import spatial
from scipy.sparse import csgraph

from fireteam.common.errors import InputError
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.levels.generate.draft import Draft, DraftLink
from fireteam.levels.generate.prover import Proof, Prover
from fireteam.levels.graph import Indices
from fireteam.levels.layout import LinkEdit
from fireteam.levels.terrain import Terrain
from fireteam.physics.movement import Movement
from fireteam.physics.stage import Device, Stage
from fireteam.physics.state import DOUBLE_JUMP, DROP, JUMP, LIFT, PAD, TELEPORT, WALK

LONGEST_LEAP = 1.7  # seconds of running between the two waypoints of a leap
_DEVICE_REACH = 1.1  # seconds of running from a waypoint to a device
_FURTHER = 2.0  # times as far, if no waypoint within that reach will do
_SHORTCUT = 1.5  # a leap is tried where the walk is this many times as long
_LEAPS_A_NODE = 2
_HARDEST_LANDING = 1.5  # times the speed that does not hurt, which costs 50 health
_DEVICE_ENDS = 4  # waypoints on each side of a device
_EXITS_TRIED = 6
# Seconds added to a link's cost, for the control that it gives up or the wait that it may bring.
_RISK = {WALK: 0.0, DROP: 0.2, JUMP: 0.4, DOUBLE_JUMP: 0.7, LIFT: 1.0, PAD: 0.3, TELEPORT: 0.1}


def highest_leap(rules: Movement) -> float:
    return (rules.jump_speed**2 + rules.double_jump_speed**2) / (2 * rules.gravity) + 2 * rules.step_height


def _deepest_fall(rules: Movement) -> float:
    return rules.safe_fall_speed**2 / (2 * rules.gravity)


def _within_a_leap(points: Table, rules: Movement) -> Indices:
    """Pairs of points, seen from above, in both orders."""
    pairs = spatial.KDTree(points[:, :2]).query_pairs(LONGEST_LEAP * rules.run_speed, output_type="ndarray")
    return np.concatenate([pairs, pairs[:, ::-1]])


def add_leaps(draft: Draft, prover: Prover) -> None:
    rules, points = prover.movement, draft.points
    pairs = _within_a_leap(points, rules)
    offsets = points[pairs[:, 1]] - points[pairs[:, 0]]
    highest, deepest = highest_leap(rules), _deepest_fall(rules)
    worthwhile = _SHORTCUT * np.linalg.norm(offsets, axis=1) + rules.run_speed
    walks = draft.distances(pairs[:, 0], pairs[:, 1], float(worthwhile.max(initial=0.0)))
    pairs = pairs[(walks > worthwhile) & (offsets[:, 2] < highest) & (offsets[:, 2] > -deepest)]
    _add(draft, prover, pairs, prover.prove_leaps(points[pairs[:, 0]], points[pairs[:, 1]]), _LEAPS_A_NODE)


def add_falls(draft: Draft, stage: Stage, landmarks: int) -> None:
    """Falls that hurt, from any of the first `landmarks` nodes that has no other way to most of them."""
    matrix, points, safe = draft.matrix(), draft.points, stage.movement
    parts = csgraph.connected_components(matrix, connection="strong")[1]
    main = np.flatnonzero(parts == np.bincount(parts[:landmarks]).argmax())
    leads_back = np.isfinite(csgraph.dijkstra(matrix.T, indices=main, min_only=True))
    if not len(stranded := np.flatnonzero(~leads_back[:landmarks])):
        return
    near_stranded = np.isfinite(csgraph.dijkstra(matrix, indices=stranded, min_only=True))
    hardy = msgspec.structs.replace(safe, safe_fall_speed=_HARDEST_LANDING * safe.safe_fall_speed)
    pairs = _within_a_leap(points, safe)
    starts, ends = pairs.T
    depths = points[starts, 2] - points[ends, 2]
    hurts = (depths > _deepest_fall(safe) - highest_leap(safe)) & (depths < _deepest_fall(hardy))
    pairs = pairs[near_stranded[starts] & leads_back[ends] & hurts]
    prover = Prover(stage._replace(movement=hardy))
    _add(draft, prover, pairs, prover.prove_leaps(points[pairs[:, 0]], points[pairs[:, 1]]), _LEAPS_A_NODE)


def add_likely(draft: Draft, prover: Prover, links: list[tuple[Vec, Vec]]) -> None:
    """Those of a real game's links that shorten a route and that our own movement can follow, either way."""
    pairs = spatial.KDTree(draft.points).query(np.array(links))[1]
    pairs = np.unique(np.concatenate([pairs, pairs[:, ::-1]]), axis=0)
    starts, ends = draft.points[pairs[:, 0]], draft.points[pairs[:, 1]]
    worthwhile = _SHORTCUT * np.linalg.norm(ends - starts, axis=1) + prover.movement.run_speed
    pairs = pairs[draft.distances(pairs[:, 0], pairs[:, 1], float(worthwhile.max())) > worthwhile]
    proof = _prove_any(prover, draft.points[pairs[:, 0]], draft.points[pairs[:, 1]])
    _add(draft, prover, pairs, proof, len(pairs))


def add_devices(draft: Draft, prover: Prover, stage: Stage) -> None:
    rules, terrain = prover.movement, Terrain(stage)
    for device in stage.devices:
        if device.kind not in (LIFT, PAD, TELEPORT):
            continue
        (x0, y0, _), (x1, y1, z1) = device.bounds
        reach = _DEVICE_REACH * rules.run_speed + math.hypot(x1 - x0, y1 - y0) / 2
        if device.kind == LIFT:
            via = Vec((x0 + x1) / 2, (y0 + y1) / 2, z1 + rules.half_height)
            top = via.raised(device.rise)
            ends = _around(draft, top, reach, rules.half_height)
            ends = ends or _around(draft, top, reach, device.rise / 2)  # it may pass its landing
        else:
            via = terrain.entry_of(device.bounds)
            ends = _exits(draft, prover, device, via)
        # The second try is for a device down a slope, in a pit or up some stairs.
        highest = device.rise / 2 if device.kind == LIFT else reach
        for far, high in ((reach, 2 * rules.half_height), (_FURTHER * reach, highest)):
            starts = _around(draft, via, far, high)
            pairs = np.array([(a, b) for a in starts for b in ends if a != b], dtype=np.int64).reshape(-1, 2)
            vias = np.tile(via, (len(pairs), 1))
            proof = prover.prove(device.kind, draft.points[pairs[:, 0]], draft.points[pairs[:, 1]], vias)
            _add(draft, prover, pairs, proof, _DEVICE_ENDS)
            if np.isfinite(proof.seconds).any():
                break


def add_by_hand(draft: Draft, prover: Prover, edit: LinkEdit) -> None:
    pair = np.array([[draft.node_at(edit.start), draft.node_at(edit.end)]], dtype=np.int64)
    proof = _prove_any(prover, draft.points[pair[:, 0]], draft.points[pair[:, 1]])
    if np.isinf(proof.seconds[0]):
        cause = f"no walk, drop or jump leads straight from {edit.start} to {edit.end}"
        raise InputError(cause, edit.place, "Move its ends, or take the link out")
    _add(draft, prover, pair, proof, 1)


def remove_by_hand(draft: Draft, edit: LinkEdit) -> bool:
    """Whether there was any such link."""
    starts = np.linalg.norm(draft.points - edit.start, axis=1) <= edit.within
    ends = np.linalg.norm(draft.points - edit.end, axis=1) <= edit.within
    doomed = [pair for pair in draft.links if starts[pair[0]] and ends[pair[1]]]
    for pair in doomed:
        del draft.links[pair]
    return bool(doomed)


def _prove_any(prover: Prover, starts: Table, ends: Table) -> Proof:
    """A walk, or failing that a leap."""
    proof, walks = prover.prove_leaps(starts, ends), prover.can_walk(starts, ends)
    proof.kinds[walks], proof.vias[walks], proof.speeds[walks] = WALK, starts[walks], 0.0
    proof.seconds[walks] = prover.seconds(WALK, starts[walks], ends[walks])
    return proof


def _exits(draft: Draft, prover: Prover, device: Device, entry: Vec) -> list[int]:
    """The waypoint at a device's target; failing that, those near where a body lands or could steer to."""
    gaps = np.linalg.norm(draft.points - device.target, axis=1)
    if gaps.min() < 1.0:
        return [int(gaps.argmin())]
    gaps[draft.points[:, 2] > device.target.z + prover.movement.step_height] = np.inf
    ends = np.argsort(gaps)[:_EXITS_TRIED].tolist()
    for landing in prover.landings(np.array([entry])):
        ends += np.argsort(np.linalg.norm(draft.points - landing, axis=1))[:_EXITS_TRIED].tolist()
    return list(dict.fromkeys(ends))


def _around(draft: Draft, point: Vec, reach: float, height: float) -> list[int]:
    offsets = draft.points - point
    near = (np.linalg.norm(offsets, axis=1) < reach) & (np.abs(offsets[:, 2]) < height)
    return [int(node) for node in np.flatnonzero(near)]


def _add(draft: Draft, prover: Prover, pairs: Indices, proof: Proof, most: int) -> None:
    """Add the cheapest of the proved links: `most` from a node to each height.

    Links that tie for the last place are all added, so that both halves of a mirrored map get the same.
    """
    seconds = proof.seconds + np.array([_RISK[int(kind)] for kind in proof.kinds])
    lengths = np.linalg.norm(draft.points[pairs[:, 1]] - draft.points[pairs[:, 0]], axis=1)
    ranks = list(zip(seconds.round(3).tolist(), lengths.round(2).tolist(), strict=True))
    taken: defaultdict[tuple[int, int], list[tuple[float, float]]] = defaultdict(list)
    for row in sorted(range(len(ranks)), key=ranks.__getitem__):
        start, end = pairs[row].tolist()
        group = start, round(draft.points[end, 2] / (2 * prover.movement.half_height))
        cost = float(seconds[row]) * prover.movement.run_speed + prover.movement.radius
        known = draft.links.get((start, end))
        wanted = len(taken[group]) < most or ranks[row] in taken[group]
        if wanted and cost < (known.cost if known else math.inf):
            taken[group].append(ranks[row])
            via = proof.vias[row].tolist()
            draft.links[start, end] = DraftLink(int(proof.kinds[row]), via, cost, float(proof.speeds[row]))
