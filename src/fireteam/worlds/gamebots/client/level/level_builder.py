"""Make the level from a handshake: its spawns, items, bases and points."""

from collections.abc import Mapping

from fireteam.game.modes.double_domination import DoubleDomination
from fireteam.game.modes.mode import GameMode
from fireteam.game.rules import Rules
from fireteam.game.settings import SIDES
from fireteam.geometry.vec import Vec
from fireteam.levels.layout import Spawn, Spot
from fireteam.levels.limits import MAX_POINTS
from fireteam.levels.regions import BASE_SHARE
from fireteam.worlds.gamebots.client.connection.handshake import Handshake
from fireteam.worlds.gamebots.client.level.graph import make_graph, place
from fireteam.worlds.gamebots.client.level.remote_level import TracedLevel
from fireteam.worlds.gamebots.client.level.traces import Traces
from fireteam.worlds.gamebots.protocol.classes import item_of
from fireteam.worlds.gamebots.protocol.units import SIDE_OF_TEAM, radians


class RemoteMap:
    """The level, and what the server's ids stand for in it."""

    def __init__(self, handshake: Handshake, rules: Rules, mode: type[GameMode], traces: Traces) -> None:
        points, game = handshake.points, handshake.game
        self.spot_of: dict[str, int] = {}  # by the id of its navigation point, and of its item
        self.lifts = {id: place(point) for id, point in points.items() if point.lift_center}
        has_points = mode.objectives == "points"
        marked = {id: place(point) for id, point in points.items() if point.dom_point and has_points}
        first = game.first_dom_point_location
        held = sorted(marked, key=lambda id: marked[id].distance(first) if first else 0.0)
        held = held[: 2 if issubclass(mode, DoubleDomination) else MAX_POINTS]
        self.point_of = {id: f"point{number}" for number, id in enumerate(held, 1)}
        bases = _bases(handshake) if mode.objectives == "flags" else {}
        graph = make_graph(handshake, rules.movement)
        spawns = [
            Spawn(
                place(point),
                radians(point.rotation.yaw) if point.rotation else 0.0,
                SIDE_OF_TEAM.get(point.team_number or 0) if mode.own_spawns else None,
            )
            for point in points.values()
            if point.player_start
        ]
        if not all(any(spawn.side in (side, None) for spawn in spawns) for side in SIDES):
            spawns = [spawn._replace(side=None) for spawn in spawns]
        self.level = TracedLevel(
            game.level or "unnamed",
            graph,
            spawns or [Spawn(node, 0.0, None) for node in graph.nodes[:1]],
            self._spots(handshake, rules),
            bases,
            _posts(handshake, bases),
            [marked[id] for id in held],
            traces,
        )

    def _spots(self, handshake: Handshake, rules: Rules) -> list[Spot]:
        """Items that the rules lack, such as the redeemer, are left out."""
        spots: list[Spot] = []
        listed = handshake.placed_items()
        found: list[tuple[str | None, Vec | None, tuple[str | None, ...]]] = []
        for id, point in handshake.points.items():
            item = listed.get(id)
            unreal = item.type if item and item.type else point.item_class
            found.append((unreal, point.location, (id, point.item, item.id if item else None)))
        found += [(item.type, item.location, (item.id,)) for item in handshake.items if not item.dropped]
        for unreal, position, ids in found:
            if (kind := item_of(unreal)) in rules.items and position and ids[0] not in self.spot_of:
                self.spot_of |= dict.fromkeys(filter(None, ids), len(spots))
                spots.append(Spot(len(spots), kind, position))
        return spots


def _bases(handshake: Handshake) -> dict[str, Vec]:
    told = {"red": handshake.game.red_base_location, "blue": handshake.game.blue_base_location}
    for side in SIDES:
        named = (place(point) for id, point in handshake.points.items() if f"{side}flagbase" in id.lower())
        told[side] = next(named, told[side])
    return {side: base for side, base in told.items() if base}


def _posts(handshake: Handshake, bases: Mapping[str, Vec]) -> dict[str, list[Vec]]:
    """The designer's markers near each base."""
    if len(bases) < 2:
        return {}
    markers = [place(point) for point in handshake.points.values() if point.ai_marker]
    reach = BASE_SHARE * bases["red"].distance(bases["blue"])
    return {side: [each for each in markers if each.distance(base) < reach] for side, base in bases.items()}
