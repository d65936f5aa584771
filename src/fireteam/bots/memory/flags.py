"""What a bot believes about the flags."""

import copy

from fireteam.bots.kernels.state import NEVER, FlagBeliefRecord
from fireteam.common.records import reader
from fireteam.game.flat.names import FLAG_STATES
from fireteam.game.flat.records import MAX_PLAYERS
from fireteam.game.percept import FlagState
from fireteam.geometry.places import as_point
from fireteam.geometry.vec import Vec
from fireteam.levels.level import Level
from fireteam.physics.state import NOTHING

_read_position = reader(FlagBeliefRecord, "position")
_new = tuple.__new__  # makes a Vec without the cost of its own constructor


class FlagBelief:
    """What a bot believes about a flag. The same object is used all through a match."""

    __slots__ = ("_record", "base", "side")

    def __init__(self, side: str, base: Vec, record: FlagBeliefRecord | None = None) -> None:
        self.side, self.base, self._record = side, base, record or FlagBeliefRecord()
        self.position, self.holder = base, None

    @property
    def state(self) -> FlagState:
        return FLAG_STATES[self._record.state]

    @state.setter
    def state(self, state: FlagState) -> None:
        self._record.state = FLAG_STATES.index(state)

    @property
    def since(self) -> float:
        """The game time at which it came into this state."""
        return self._record.since

    @since.setter
    def since(self, time: float) -> None:
        self._record.since = time

    @property
    def position(self) -> Vec | None:
        """None if nobody knows."""
        return _new(Vec, _read_position(self._record)) if self._record.located else None

    @position.setter
    def position(self, position: Vec | None) -> None:
        if position is not None:
            self._record.position[:] = as_point(position)
        self._record.located = position is not None

    @property
    def known_at(self) -> float:
        """The game time of that position."""
        return self._record.known_at

    @known_at.setter
    def known_at(self, time: float) -> None:
        self._record.known_at = time

    @property
    def holder(self) -> int | None:
        """A player's id, if it is known."""
        return None if self._record.holder == NOTHING else self._record.holder

    @holder.setter
    def holder(self, player: int | None) -> None:
        self._record.holder = NOTHING if player is None else range(MAX_PLAYERS).index(player)

    @property
    def visible(self) -> bool:
        return self._record.visible

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._record.visible = visible

    def __copy__(self) -> "FlagBelief":
        return copy.deepcopy(self)  # so that it stays as it is now

    def __repr__(self) -> str:
        return f"<{self.side} flag, {self.state}, at {self.position or 'an unknown place'}>"


# In a mode without flags: always home, and nowhere to be found.
NO_FLAG = FlagBelief("", Vec(0.0, 0.0, 0.0))
NO_FLAG.position = None


def look_for(flag: FlagBelief, level: Level, here: Vec) -> None:
    """A flag that is missed where the bot would see it is no longer there."""
    record = flag._record
    if record.missed and level.can_see(here, Vec(*record.position)) is not False:
        record.located, record.known_at = False, NEVER
