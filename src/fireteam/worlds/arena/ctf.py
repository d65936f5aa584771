"""The rules of capture the flag. In other modes there are no flags, and it does nothing."""

from dataclasses import dataclass

from fireteam.game.events import FlagChange, FlagChanged
from fireteam.game.overview import FlagMoved
from fireteam.game.percept import Flag as Told
from fireteam.game.percept import FlagState
from fireteam.game.settings import SIDES, other_side
from fireteam.geometry.vec import Vec
from fireteam.worlds.arena.adrenaline import reward
from fireteam.worlds.arena.pickups import landing_place
from fireteam.worlds.arena.state import Match, Player

_TOSS_SECONDS = 0.3  # of the carrier's speed, at the most, that a dropped flag travels
_TOSS_KICK = 40.0  # units, at the most, along each axis


@dataclass(slots=True)
class Flag:
    side: str
    pickup: int  # its index among the arena's pickups
    position: Vec
    state: FlagState = "home"
    holder: Player | None = None
    returns_at: float = 0.0
    laid_at: int = 0  # the step on which it last changed place


class CaptureTheFlag:
    def __init__(self, match: Match) -> None:
        self.match = match
        first, sides = len(match.level.spots), SIDES if match.settings.mode == "ctf" else ()
        self.flags = {
            side: Flag(side, first + index, match.level.bases[side]) for index, side in enumerate(sides)
        }
        self.by_pickup = {flag.pickup: flag for flag in self.flags.values()}
        self.unseen: dict[str, Told] = {}  # as told to a player who has neither in view
        self.in_view: dict[int, dict[str, Told]] = {}  # by pickup: what a sight of it adds to that
        for flag in self.flags.values():
            self.send_home(flag)

    def update(self) -> None:
        for flag in self.flags.values():
            if flag.state == "dropped" and flag.returns_at <= self.match.arena.time + 1e-6:
                self._return(flag)

    def touch(self, player: Player, flag: Flag) -> None:
        match = self.match
        if flag.laid_at == match.arena.step:
            return  # somebody was quicker in the same step, and the flag is no longer where it was touched
        if flag.side != player.seat.side:
            self.hand_to(flag, player)
            player.tally.flags_taken += 1
        elif flag.state == "dropped":
            self._return(flag, player)
            player.tally.flags_returned += 1
            reward(match, player, "flag_return")
        elif player.life.has_flag:
            prize = self.flags[other_side(flag.side)]
            self.send_home(prize)
            match.score(flag.side, 1)
            self._announce(prize, "captured", player)
            player.tally.flags_captured += 1
            reward(match, player, "capture")

    def carrier_died(self, player: Player) -> None:
        flag, dice = self.flags[other_side(player.seat.side)], self.match.random
        kick = Vec(dice.uniform(-1, 1), dice.uniform(-1, 1), 0.0) * _TOSS_KICK
        toss = Vec(*player.body.velocity).flat() * (_TOSS_SECONDS * dice.random()) + kick
        position = landing_place(self.match, player.position, toss)
        self.drop(flag, position or player.position)
        if position is None:
            self._return(flag)

    def hand_to(self, flag: Flag, player: Player) -> None:
        self._lay(flag, "taken", player.position)
        flag.holder, player.life.has_flag, player.life.protected_until = player, True, 0.0
        self._announce(flag, "taken", player)

    def drop(self, flag: Flag, position: Vec) -> None:
        holder = flag.holder
        self._lay(flag, "dropped", position)
        flag.returns_at = self.match.arena.time + self.match.rules.flag_return_seconds
        self._announce(flag, "dropped", holder)

    def send_home(self, flag: Flag) -> None:
        self._lay(flag, "home", self.match.level.bases[flag.side])

    def _return(self, flag: Flag, player: Player | None = None) -> None:
        self.send_home(flag)
        self._announce(flag, "returned", player)

    def _announce(self, flag: Flag, change: FlagChange, player: Player | None) -> None:
        match = self.match
        match.announce(FlagChanged(flag.side, change))
        match.happenings.append(FlagMoved(match.now, flag.side, change, player.seat.id if player else None))

    def _lay(self, flag: Flag, state: FlagState, position: Vec) -> None:
        if flag.holder:
            flag.holder.life.has_flag = False
        flag.state, flag.position, flag.holder = state, position, None
        flag.laid_at = self.match.arena.step
        self.unseen[flag.side] = Told(flag.side, state, position if state == "home" else None, None, False)
        self.in_view[flag.pickup] = {flag.side: Told(flag.side, state, position, None, True)}
        pickup, detail = self.match.arena.pickups[flag.pickup], self.match.detail
        pickup.active, pickup.is_flag, pickup.half_height = state != "taken", True, detail.flag_half_height
        pickup.radius = detail.flag_radius if state == "home" else detail.dropped_flag_radius
        pickup.position[:] = position
