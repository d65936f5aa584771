"""Deathmatch, in teams or each for itself."""

from fireteam.game.modes.mode import GameMode, Participant


class TeamDeathmatch(GameMode):
    """Killing an enemy scores one. Any other death costs one, to the side that caused it."""

    title = "Team deathmatch"

    def on_kill(self, victim: Participant, killer: Participant | None) -> None:
        self.score((killer or victim).side, 1 if killer and killer.side != victim.side else -1)


class Deathmatch(TeamDeathmatch):
    title = "Deathmatch"
    free_for_all = True

    def on_leave(self, player: Participant) -> None:
        self.score(player.side, -self.host.scoreboard.scores[player.side])  # the next in the seat starts anew
