"""Pogamut's exercise ItemPicker."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fireteam.game.modes.mode import GameMode
from fireteam.game.modes.participant import Participant

if TYPE_CHECKING:
    from fireteam.levels.level import Level


class Collect(GameMode):
    """Fetch each of the map's weapons and armours once, against the clock. Each side has its own list."""

    title, default_map, plays_like = "Collect", "depot", "collect"
    defaults = {"size": "3:0", "minutes": 2}
    further_sides, equipment, pickups = True, (), ()

    categories = ("weapon", "armor")  # of the items to fetch
    reach = 60.0

    def on_start(self) -> None:
        spots = [spot for spot in self.level.spots if self.rules.items[spot.type].category in self.categories]
        spots = spots or list(self.level.spots)
        # Zones and not real items, which a player who has one already would leave lying.
        places = {f"{spot.type}-{spot.id}": spot.position for spot in spots}
        for spot, name in zip(spots, places, strict=True):
            self.add_zone(name, spot.position, self.reach, label=spot.type)
        self.left = {player.side: places.copy() for player in self.players}
        for side, left in self.left.items():
            self.publish(side, left=left)

    def on_touch(self, player: Participant, name: str) -> None:
        left = self.left[player.side]
        if left.pop(name, None) is None:
            return
        self.score(player, 1)
        self.publish(player.side, left=left)
        self.announce(f"{player.name} collects {name}")
        if not any(name in each for each in self.left.values()):
            self.remove_marker(name)
        if not left:
            self.score(player.side, int(self.settings.seconds - self.time))
            self.announce(f"{player.side} has everything")

    def on_tick(self, seconds: float) -> None:
        if not any(self.left.values()):
            self.end()

    @classmethod
    def fault_of(cls, level: Level) -> str | None:
        return None if level.spots else "no items"
