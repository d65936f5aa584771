"""The match as a spectator sees it: through the control connection, and through our bots' eyes."""

from collections.abc import Mapping, Sequence

from fireteam.game.overview import Happening, Missile, Overview, Took, seen_from_outside
from fireteam.game.percept import Flag, Percept, Player, Point
from fireteam.worlds.gamebots.client.game import RemoteGame


class Spectator:
    def __init__(self, game: RemoteGame) -> None:
        self._game = game
        self._returns_at: dict[int, float] = {}  # by spot: when its item is back at the latest

    def note(self, time: float, percepts: Mapping[int, Percept], happenings: Sequence[Happening]) -> None:
        """On every tick, since no connection sees every item."""
        game, returns_at = self._game, self._returns_at

        def respawn(spot: int) -> float:
            return game.rules.items[game.map.level.spots[spot].type].respawn

        for percept in percepts.values():
            for spot in percept.stocked_spots:
                returns_at.pop(spot, None)
            for spot in percept.empty_spots:
                if returns_at.get(spot, 0.0) <= time:
                    returns_at[spot] = time + respawn(spot)
        for each in happenings:
            if isinstance(each, Took) and each.spot is not None:
                stays = each.type in game.rules.weapons and game.settings.weapons_stay
                returns_at[each.spot] = each.time + (0.0 if stays else respawn(each.spot))

    def overview(
        self,
        time: float,
        percepts: Mapping[int, Percept],
        watched: Sequence[Player],
        flags: Mapping[str, Flag],
        points: Mapping[str, Point],
        scores: Mapping[str, int],
        happenings: Sequence[Happening],
    ) -> Overview:
        """`watched` are the players on the control connection."""
        roster, views = self._game.seating.roster, percepts.values()
        seen = {player.id: player for player in (*watched, *(p for view in views for p in view.players))}
        others = [
            seen_from_outside(player, player.velocity.z == 0, (player.weapon,))
            for id, player in seen.items()
            if roster[id].driver != "team"
        ]
        missiles: dict[int, Missile] = {}
        for view in views:
            for each in view.projectiles:
                if each.own or each.id not in missiles:
                    owner = view.me.id if each.own else None
                    missiles[each.id] = Missile(
                        each.id, owner, each.weapon, each.secondary, each.position, each.velocity
                    )
        return Overview(
            time,
            sorted([*(view.me for view in views), *others], key=lambda player: player.id),
            list(missiles.values()),
            sorted(spot for spot, back in self._returns_at.items() if back > time),
            list({item.id: item for view in views for item in view.loose_items}.values()),
            flags,
            points,
            scores,
            happenings,
        )
