"""The handshake, and the lists in it that can be asked for again."""

from collections.abc import Iterator
from typing import Any

from fireteam.game.joinable_world import Lift
from fireteam.game.percept import LooseItem
from fireteam.game.percept import Player as Look
from fireteam.game.settings import MAX_TEAM_SIZE, SIDES
from fireteam.geometry.vec import Vec
from fireteam.worlds.gamebots.protocol import messages as m
from fireteam.worlds.gamebots.protocol.classes import GAME_TYPES, PICKUPS, WEAPONS, item_of
from fireteam.worlds.gamebots.protocol.codec import encode
from fireteam.worlds.gamebots.protocol.ports import Ports, as_mutator
from fireteam.worlds.gamebots.protocol.units import NO_TEAM, TEAMS, ZERO, rotator
from fireteam.worlds.gamebots.protocol.values import Message
from fireteam.worlds.gamebots.server.item_classes import amount, item_classes
from fireteam.worlds.gamebots.server.served_match import Hall, Player

ENDLESS = 100_000.0  # minutes that stand for no time limit


def handshake(hall: Hall, info: m.NFO, ports: Ports, for_control: bool) -> bytes:
    return b"".join(
        [
            encode([m.SHS(), info, m.SMUT(), as_mutator(ports, hall.chart.title), m.EMUT()]),
            encode([m.SITC(), *item_classes(hall.rules), m.EITC()]),
            b"" if for_control else navigation_points(hall),
            encode([m.SMOV(), *_movers(hall), m.EMOV()]),
            pickups(hall),
            players(hall, with_bodies=for_control),
            encode([m.EHS()]),
        ]
    )


def game_info(hall: Hall) -> m.NFO:
    settings, level = hall.settings, hall.level
    info = m.NFO(
        gametype=GAME_TYPES[settings.mode], level=hall.chart.title, weapon_stay=settings.weapons_stay
    )
    limited = settings.minutes < ENDLESS
    if not hall.has_teams:
        info.time_limit, info.frag_limit = settings.minutes * limited, settings.score_limit
        return info
    info.time_limit = max(0.0, settings.seconds - hall.venue.time) * limited
    info.goal_team_score, info.max_teams, info.max_team_size = settings.score_limit, len(SIDES), MAX_TEAM_SIZE
    if settings.traits.objectives == "flags":
        info.red_base_location, info.blue_base_location = level.bases["red"], level.bases["blue"]
    elif settings.traits.objectives == "points":
        info.first_dom_point_location, info.second_dom_point_location = level.points.values()
    return info


def item_class(hall: Hall, pickup_class: str | None) -> bytes:
    wanted = PICKUPS.get(item_of(pickup_class))
    return encode(line for line in item_classes(hall.rules) if line.pickup_type == wanted)


def navigation_points(hall: Hall) -> bytes:
    chart = hall.chart
    changes = {point: {"item_spawned": True} for point in chart.spots}
    changes |= {chart.spots[spot]: {"item_spawned": False} for spot in hall.overview.empty_spots}
    owners = {
        chart.dom_points[name]: {"dom_point_controller": TEAMS.get(point.owner or "", NO_TEAM)}
        for name, point in hall.overview.points.items()
    }
    parts = [encode([m.SNAV()])]
    for point in chart.points:
        kind: dict[str, Any] = point.kind | changes.get(point, {}) | owners.get(point, {})
        parts += (
            encode([m.NAV(id=point.id, location=point.position, visible=False, **kind)]),
            chart.links[point],
        )
    return b"".join([*parts, encode([m.ENAV()])])


def pickups(hall: Hall) -> bytes:
    lines: list[Message] = [m.SINV()]
    for spot in hall.level.spots:
        lines.append(line := spot_item(hall, spot.id, visible=False))
        line.nav_point_id = hall.chart.spots[spot.id].id
    return encode([*lines, m.EINV()])


def players(hall: Hall, with_bodies: bool) -> bytes:
    lines = (
        player(hall, each, hall.venue.body(each.seat.id) if with_bodies else None)
        for each in hall.players.values()
    )
    return encode([m.SPLR(), *lines, m.EPLR()])


def player(hall: Hall, who: Player, look: Look | None) -> m.PLR:
    line = m.PLR(id=who.id, spectator=False, name=who.name, team=hall.team_of(who))
    if look:
        line.location, line.velocity, line.rotation = look.position, look.velocity, rotator(look.yaw)
        line.weapon, line.crouched = WEAPONS[look.weapon], False
        line.firing = look.firing * (1 + hall.fires_secondary.get(look.id, False))
    return line


def spot_item(hall: Hall, spot: int, visible: bool) -> m.INV:
    _, kind, position = hall.level.spots[spot]
    return _item(hall, hall.chart.item_ids[spot], kind, position, visible, dropped=False)


def loose_item(hall: Hall, item: LooseItem) -> m.INV:
    return _item(hall, hall.loose_id(item.id), item.type, item.position, visible=True, dropped=True)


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


def _item(hall: Hall, id: str, kind: str, position: Vec, visible: bool, dropped: bool) -> m.INV:
    size = amount(hall.rules, kind)
    return m.INV(id=id, location=position, amount=size, visible=visible, dropped=dropped, type=PICKUPS[kind])


def _movers(hall: Hall) -> Iterator[m.MOV]:
    chart = hall.chart
    for id, lift, centre in zip(chart.mover_ids, hall.venue.lifts(), chart.lift_centres, strict=True):
        line = mover(id, lift, visible=False)
        line.base_pos, line.base_rot, line.nav_point_marker = lift.rest, ZERO, centre.id
        yield line
