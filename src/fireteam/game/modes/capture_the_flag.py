"""Capture the flag."""

from fireteam.game.events import FlagChange
from fireteam.game.modes.mode import SOON, GameMode, Participant
from fireteam.game.percept import Flag, FlagState
from fireteam.game.sides import SIDES, other_side
from fireteam.geometry.vec import Vec


class CaptureTheFlag(GameMode):
    """Bring the enemy's flag to your own while that is at home. Flags go by their sides."""

    title = "Capture the flag"
    objectives = "flags"
    own_spawns = True
    default_map = "ramparts"
    usual_teams = ("posh", "stock")  # as in the yaPOSH thesis

    def on_start(self) -> None:
        self._moved_at: dict[str, float] = {}  # game time
        for side in SIDES:
            self._move(side, "home", self.level.bases[side])

    def on_round(self) -> None:
        for side, flag in self.host.flags.items():
            if flag.state != "home":
                self.send_home(side)

    def on_tick(self, seconds: float) -> None:
        host, wait = self.host, self.rules.flag_return_seconds
        for side, flag in host.flags.items():
            if flag.state == "dropped" and self._moved_at[side] + wait <= host.now + SOON:
                self.send_home(side)
            elif flag.holder is not None and not (holder := self.players[flag.holder]).alive:
                self.on_leave(holder)  # a subclass took it out

    def on_touch(self, player: Participant, side: str) -> None:
        if self._moved_at[side] == self.host.now:
            return  # somebody was quicker in the same step, and the flag is no longer where it was touched
        if side != player.side:
            self.hand_to(side, player)
            player.tally.flags_taken += 1
        elif self.host.flags[side].state == "dropped":
            self.send_home(side, "returned", player.id)
            player.tally.flags_returned += 1
            self.host.reward(player, "flag_return")
        elif player.has_flag:
            self.send_home(other_side(side), "captured", player.id)
            self.score(side, 1)
            player.tally.flags_captured += 1
            self.host.reward(player, "capture")

    def on_kill(self, victim: Participant, killer: Participant | None) -> None:
        self.on_leave(victim)

    def on_leave(self, player: Participant) -> None:
        if player.has_flag:
            side, position = other_side(player.side), self.host.toss(player)
            self.drop(side, position or player.position)
            if position is None:
                self.send_home(side)

    def hand_to(self, side: str, player: Participant) -> None:
        self._move(side, "taken", None, player.id)
        self.host.scoreboard.flag_moved(self.host.now, side, "taken", player.id)

    def drop(self, side: str, position: Vec) -> None:
        self.host.scoreboard.flag_moved(self.host.now, side, "dropped", self.host.flags[side].holder)
        self._move(side, "dropped", position)

    def send_home(self, side: str, change: FlagChange = "returned", player: int | None = None) -> None:
        self._move(side, "home", self.level.bases[side])
        self.host.scoreboard.flag_moved(self.host.now, side, change, player)

    def _move(self, side: str, state: FlagState, position: Vec | None, holder: int | None = None) -> None:
        self._moved_at[side] = self.host.now
        self.host.set_flag(Flag(side, state, position, holder, True))
