"""The handshake, and the lists in it that can be asked for again."""

from collections.abc import Iterator
from typing import Any

from fireteam.game.joinable_world import Lift
from fireteam.game.percept import LooseItem, Player
from fireteam.game.settings import MAX_TEAM_SIZE, SIDES
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import GAME_TYPES, PICKUPS, WEAPONS, item_of
from fireteam.worlds.gamebots.protocol.codec import encode
from fireteam.worlds.gamebots.protocol.ports import Ports, as_mutator
from fireteam.worlds.gamebots.protocol.units import NO_TEAM, TEAMS, ZERO, rotator
from fireteam.worlds.gamebots.protocol.values import Message
from fireteam.worlds.gamebots.server.item_classes import amount, item_classes
from fireteam.worlds.gamebots.server.served_match import ServedMatch, ServedPlayer

ENDLESS = 100_000.0  # minutes that stand for no time limit


def handshake(served: ServedMatch, info: m.NFO, ports: Ports, for_control: bool) -> bytes:
    return (
        encode([m.SHS(), info, m.SMUT(), as_mutator(ports, served.nav_graph.title), m.EMUT()])
        + encode([m.SITC(), *item_classes(served.rules), m.EITC()])
        + (b"" if for_control else navigation_points(served))
        + encode([m.SMOV(), *_movers(served), m.EMOV()])
        + pickups(served)
        + players(served, with_bodies=for_control)
        + encode([m.EHS()])
    )


def game_info(served: ServedMatch) -> m.NFO:
    settings, level = served.settings, served.level
    title = served.nav_graph.title
    info = m.NFO(gametype=GAME_TYPES[settings.mode], level=title, weapon_stay=settings.weapons_stay)
    limited = settings.minutes < ENDLESS
    if not served.has_teams:
        info.time_limit, info.frag_limit = settings.minutes * limited, settings.score_limit
        return info
    info.time_limit = max(0.0, settings.seconds - served.world.time) * limited
    info.goal_team_score, info.max_teams, info.max_team_size = settings.score_limit, len(SIDES), MAX_TEAM_SIZE
    if settings.traits.objectives == "flags":
        info.red_base_location, info.blue_base_location = level.bases["red"], level.bases["blue"]
    elif settings.traits.objectives == "points":
        info.first_dom_point_location, info.second_dom_point_location = level.points.values()
    return info


def item_class(served: ServedMatch, pickup_class: str | None) -> bytes:
    wanted = PICKUPS.get(item_of(pickup_class))
    return encode(line for line in item_classes(served.rules) if line.pickup_type == wanted)


def navigation_points(served: ServedMatch) -> bytes:
    nav_graph = served.nav_graph
    changes = {point: {"item_spawned": True} for point in nav_graph.spots}
    changes |= {nav_graph.spots[spot]: {"item_spawned": False} for spot in served.overview.empty_spots}
    owners = {
        nav_graph.dom_points[name]: {"dom_point_controller": TEAMS.get(point.owner or "", NO_TEAM)}
        for name, point in served.overview.points.items()
    }
    parts = [encode([m.SNAV()])]
    for point in nav_graph.points:
        kind: dict[str, Any] = point.kind | changes.get(point, {}) | owners.get(point, {})
        line = m.NAV(id=point.id, location=point.position, visible=False, **kind)
        parts += encode([line]), nav_graph.links[point]
    return b"".join([*parts, encode([m.ENAV()])])


def pickups(served: ServedMatch) -> bytes:
    lines: list[Message] = [m.SINV()]
    for spot in served.level.spots:
        lines.append(line := spot_item(served, spot.id, visible=False))
        line.nav_point_id = served.nav_graph.spots[spot.id].id
    return encode([*lines, m.EINV()])


def players(served: ServedMatch, with_bodies: bool) -> bytes:
    lines = (
        player(served, each, served.world.body(each.seat.id) if with_bodies else None)
        for each in served.players.values()
    )
    return encode([m.SPLR(), *lines, m.EPLR()])


def player(served: ServedMatch, who: ServedPlayer, look: Player | None) -> m.PLR:
    line = m.PLR(id=who.id, spectator=False, name=who.name, team=served.team_of(who))
    if look:
        line.location, line.velocity, line.rotation = look.position, look.velocity, rotator(look.yaw)
        line.weapon, line.crouched = WEAPONS[look.weapon], False
        line.firing = served.firing_mode(look)
    return line


def spot_item(served: ServedMatch, spot: int, visible: bool) -> m.INV:
    _, kind, position = served.level.spots[spot]
    return _item(served, served.nav_graph.item_ids[spot], kind, position, visible, dropped=False)


def loose_item(served: ServedMatch, item: LooseItem) -> m.INV:
    return _item(served, served.loose_id(item.id), item.type, item.position, visible=True, dropped=True)


def mover(id: str, lift: Lift, visible: bool) -> m.MOV:
    return m.MOV(
        id=id,
        location=lift.rest.raised(lift.height),
        visible=visible,
        damage_trig=False,
        type="Engine.Mover",
        is_moving=lift.speed != 0.0,
        velocity=Vec(0.0, 0.0, lift.speed),
        move_time=lift.travel_seconds,
        open_time=lift.wait_seconds,
        state="StandOpenTimed",
    )


def _item(served: ServedMatch, id: str, kind: str, position: Vec, visible: bool, dropped: bool) -> m.INV:
    size = amount(served.rules, kind)
    return m.INV(id=id, location=position, amount=size, visible=visible, dropped=dropped, type=PICKUPS[kind])


def _movers(served: ServedMatch) -> Iterator[m.MOV]:
    nav_graph, lifts = served.nav_graph, served.world.lifts()
    for id, lift, centre in zip(nav_graph.mover_ids, lifts, nav_graph.lift_centres, strict=True):
        line = mover(id, lift, visible=False)
        line.base_pos, line.base_rot, line.nav_point_marker = lift.rest, ZERO, centre.id
        yield line
