"""The head and the level."""

import math

import msgspec

from fireteam.common.release import release
from fireteam.game.rules import Rules
from fireteam.game.world import Briefing
from fireteam.match.match import Match
from fireteam.physics.movement import LinkKind
from fireteam.physics.stage import Device
from fireteam.physics.state import HAZARD, LIFT, PAD, TELEPORT
from fireteam.recording import head
from fireteam.recording.capture.faces import faces_in_sight, faces_of
from fireteam.recording.capture.plain import xyz

_DEVICES = {LIFT: "lift", PAD: "pad", TELEPORT: "teleport", HAZARD: "hazard"}


def head_of(match: Match, decisions: bool) -> head.Head:
    briefing = match.world.briefing
    return head.Head(
        fireteam=release(),
        settings=msgspec.to_builtins(match.settings),
        map=briefing.level.name,
        teams=teams_of(match),
        roster=seats_of(briefing),
        rules=_rules(briefing.rules),
        commanded=match.commanded,
        decisions=decisions,
        mode_title=match.settings.traits.title,
    )


def teams_of(match: Match) -> dict[str, str]:
    """A side on which we field no bots goes by its colour, since whoever plays there is not our team."""
    ours = {side: name for side, name in match.team_names.items() if match.settings.size(side)}
    return {side: ours.get(side, side) for side in match.settings.sides}


def seats_of(briefing: Briefing) -> list[head.Seat]:
    return [head.Seat(each.id, each.name, each.side, each.skill, each.driver) for each in briefing.roster]


def _rules(rules: Rules) -> head.Rules:
    body = rules.movement
    return head.Rules(
        name=rules.name,
        radius=body.radius,
        half_height=body.half_height,
        eye_height=body.eye_height,
        run_speed=body.run_speed,
        sight_range=rules.sight_range,
        view_angles=[2 * math.acos(max(-1.0, skill.view_cosine)) for skill in rules.skills],
        max_health=rules.max_health,
        max_armor=rules.max_armor,
        max_adrenaline=rules.max_adrenaline,
        weapons={
            name: [head.FireMode(it.kind, it.damage, it.range, it.speed, it.splash) for it in weapon.modes]
            for name, weapon in rules.weapons.items()
        },
        items={name: item.category for name, item in rules.items.items()},
    )


def level_of(briefing: Briefing) -> head.Level:
    level = briefing.level
    graph, stage = level.graph, level.terrain.stage if level.terrain else None
    kinds = [LinkKind(kind).name.lower() for kind in graph.kinds.tolist()]
    if level.terrain and level.triangles is not None:
        faces = list(faces_in_sight(level.triangles, level.terrain, graph))
    else:
        faces = faces_of(stage, graph) if stage else []
    return head.Level(
        name=level.name,
        faces=faces,
        devices=[_device(each) for each in stage.devices] if stage else [],
        nodes=[xyz(node) for node in graph.nodes],
        links=list(zip(graph.starts.tolist(), graph.ends.tolist(), kinds, strict=True)),
        regions={name: sorted(nodes) for name, nodes in level.regions.items()},
        spots=[head.Spot(spot.id, spot.type, xyz(spot.position)) for spot in level.spots],
        spawns=[head.Spawn(spawn.side, xyz(spawn.position)) for spawn in level.spawns],
        bases={side: xyz(base) for side, base in level.bases.items()},
        points={name: xyz(point) for name, point in level.points.items()},
        is_mesh=level.triangles is not None,
    )


def _device(device: Device) -> head.Device:
    target = xyz(device.target) if device.kind in (PAD, TELEPORT) else None
    low, high = device.bounds
    return head.Device(_DEVICES[device.kind], xyz(low), xyz(high), target, float(device.rise))
