"""Fetch a running server's nav points, so that its level can be played in the arena as a mesh."""

import contextlib
import math

from fireteam.common.errors import InputError
from fireteam.levels.mesh.points_file import PointsFile
from fireteam.worlds.gamebots.client.connection.address import parse_address, read_password
from fireteam.worlds.gamebots.client.connection.handshake import Handshake
from fireteam.worlds.gamebots.client.connection.link import Hub, Link
from fireteam.worlds.gamebots.client.connection.protocols import GAMEBOTS2004
from fireteam.worlds.gamebots.protocol.classes import item_of
from fireteam.worlds.gamebots.protocol.units import Reach, radians
from fireteam.worlds.gamebots.protocol.values import clean_id


def fetch_points(server: str) -> PointsFile:
    """From the handshake of the bot port. No bot joins, so a game in progress is not disturbed."""
    if not server.strip().lower().startswith(f"{GAMEBOTS2004.scheme}://"):
        cure = f"Write {GAMEBOTS2004.scheme}://HOST or {GAMEBOTS2004.scheme}://HOST:PORT"
        raise InputError(f"{server!r} is not the address of a GameBots2004 server", cure=cure)
    address = parse_address(server)
    with contextlib.closing(Hub(address, read_password(), None)) as hub:
        link = Link(hub, address.port, "bot", "bot").open()
        handshake = Handshake(link.handshake)
    if not handshake.points:
        cure = "Switch their export on in the server's ini"
        raise InputError("the handshake has no navigation points", link.place, cure)
    return _describe(handshake)


def _describe(handshake: Handshake) -> PointsFile:
    file = PointsFile(map=_name(handshake.game.level), navpoints=[])
    listed = handshake.placed_items()
    # Every spawn of a deathmatch map has the number of the red team.
    teams = {point.team_number or 0 for point in handshake.points.values() if point.player_start}
    has_sides = teams >= {0, 1}
    for id, point in handshake.points.items():
        assert point.location
        name, item = _name(id), listed.get(id)
        file.navpoints.append((name, *point.location))
        links = [each for each in handshake.links[id] if each.id in handshake.points]
        links = [each for each in links if not (each.flags or 0) & (Reach.FLY | Reach.PROSCRIBED)]
        file.links += [(name, _name(each.id)) for each in links]
        if point.inv_spot or item:
            file.items[name] = item_of(item.type if item and item.type else point.item_class) or None
            if item_id := point.item or (item.id if item else None):
                file.item_ids[name] = _name(item_id)
        if point.player_start:
            team = point.team_number or 0
            file.teams[name] = None if not has_sides or team > 1 else "blue" if team else "red"
        if point.rotation and (point.player_start or point.teleporter):
            file.yaws[name] = round(math.degrees(radians(point.rotation.yaw)), 1)
        ends = [each.id for each in links if (each.flags or 0) & Reach.SPECIAL]
        if ends and (point.jump_pad or point.teleporter):
            file.targets[name] = _name(ends[0])
    return file


def _name(id: str | None) -> str:
    """Without the level's prefix."""
    return clean_id(id or "").rpartition(".")[2]
