"""What a bot believes about the flags."""

from fireteam.bots.memory.contacts import NEVER
from fireteam.game.percept import Flag, FlagState, Percept
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level

_TRAIL_SECONDS = 5.0  # for which a carrier's last known position stands for the flag's
_SEARCH_SECONDS = 0.5  # of running, within which a flag that is not in view is not there


class FlagBelief:
    """What a bot believes about a flag."""

    __slots__ = ("base", "holder", "known_at", "position", "side", "since", "state", "visible")

    def __init__(self, side: str, base: Vec) -> None:
        self.side = side
        self.base = base
        self.state: FlagState = "home"
        self.since = 0.0  # game time at which it came into this state
        self.position: Vec | None = base  # None if nobody knows
        self.known_at = 0.0  # game time of that position
        self.holder: int | None = None  # a player's id, if known
        self.visible = False

    def __repr__(self) -> str:
        return f"<{self.side} flag, {self.state}, at {self.position or 'an unknown place'}>"


NO_FLAG = FlagBelief("", Vec(0.0, 0.0, 0.0))  # in a mode without flags: always home, and nowhere to be found
NO_FLAG.position = None


def observe_flags(beliefs: dict[str, FlagBelief], percept: Percept, level: Level, run_speed: float) -> None:
    now, flags = percept.time, percept.flags
    for belief in beliefs.values():
        flag = flags[belief.side]
        if flag.state != belief.state:
            belief.state, belief.since, belief.holder = flag.state, now, None
            belief.known_at = now if flag.state == "taken" else belief.known_at  # it was taken where it lay
        belief.visible = flag.visible
        if flag.position is not None:
            belief.position, belief.known_at = flag.position, now
            if flag.holder is not None:
                belief.holder = flag.holder
        elif belief.position is None:
            continue
        elif flag.state == "taken":
            if now - belief.known_at > _TRAIL_SECONDS:
                belief.position, belief.known_at = None, NEVER
        elif (
            now - max(belief.known_at, belief.since) > 1.0
            and percept.me.position.distance(belief.position) < _SEARCH_SECONDS * run_speed / 2
            and level.can_see(percept.me.position, belief.position) is not False
        ):
            belief.position, belief.known_at = None, NEVER


def hear_of_flag(belief: FlagBelief, flag: Flag, time: float) -> None:
    if flag.state == belief.state and time >= belief.known_at:
        belief.position, belief.known_at, belief.holder = flag.position, time, flag.holder
