"""Last Man Standing, with UT2004's lives and equipment and UT99's verdict at the time limit."""

from fireteam.game.modes.mode import GameMode
from fireteam.game.modes.participant import Participant


class LastManStanding(GameMode):
    """Any death costs a life. A side's score is the lives that it has left, and the last with any wins."""

    title, plays_like = "Last Man Standing", "lms"
    defaults = {"size": 3, "minutes": 10, "adrenaline": False}
    further_sides, lives, pickups = True, 3, ()
    equipment = (
        *("shield_gun", "assault_rifle", "bio_rifle", "shock_rifle", "link_gun"),
        *("flak_cannon", "rocket_launcher", "lightning_gun", "minigun"),
    )

    def on_start(self) -> None:
        self.publish(lives={player.name: self.lives for player in self.players})
        for player in self.players:
            self.score(player, self.lives)

    def on_spawn(self, player: Participant) -> None:
        player.fill_ammo()

    def on_kill(self, victim: Participant, killer: Participant | None) -> None:
        self.score(victim, -1)
        self.publish(lives={player.name: player.lives for player in self.players})
        if not victim.lives:
            self.announce(f"{victim.name} is out")

    def on_tick(self, seconds: float) -> None:
        standing = sum(lives > 0 for lives in self.scores.values())
        if standing < min(2, len({player.side for player in self.players})):
            self.end()
