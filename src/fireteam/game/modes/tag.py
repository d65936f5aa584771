"""Pogamut's Tag."""

from fireteam.game.modes.mode import GameMode
from fireteam.game.modes.participant import Participant


class Tag(GameMode):
    """Whoever is "it" passes that on by coming close to an enemy. Each tag costs a point."""

    title, default_map, plays_like = "Tag", "playground", "tag"
    defaults = {"size": 3, "minutes": 10, "tick": 0.1}
    further_sides, equipment, pickups = True, (), ()

    reach = 80.0  # as seen from above
    limit = 10  # tags of one player, which end the match
    patience = 15.0  # seconds after which "it" counts as tagged again, or two sides would just take turns

    def on_start(self) -> None:
        self.make_it(self.random.choice(self.players), None)

    def on_tick(self, seconds: float) -> None:
        it = self.it
        others = [each for each in self.living() if each.side != it.side and each is not self.immune]
        nearest = min(others, key=self.gap, default=None)
        if nearest and it.alive and self.gap(nearest) <= self.reach:
            self.tag(nearest, f"is tagged by {it.name}", immune=it)
        elif round(self.time - self.since, 3) >= self.patience:
            self.tag(it, "has been it for too long")

    def on_kill(self, victim: Participant, killer: Participant | None) -> None:
        self.tag(victim, "has died, and is it")  # or dying would be a way to escape

    def gap(self, player: Participant) -> float:
        return (player.position - self.it.position).flat().length

    def tag(self, player: Participant, news: str, immune: Participant | None = None) -> None:
        self.announce(f"{player.name} {news}")
        self.score(player, -1)
        self.make_it(player, immune)
        if player.score <= -self.limit:
            self.end()

    def make_it(self, player: Participant, immune: Participant | None) -> None:
        self.it, self.immune, self.since = player, immune, self.time
        self.publish(it=player, its_side=player.side, immune=immune, since=self.time)
        self.add_marker("it", player, label="It")
