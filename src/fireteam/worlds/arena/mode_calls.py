"""Call a mode's hooks. Whatever goes wrong in one is the mode's failure, and no team's."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from fireteam.game.modes.mode import GameMode, Participant
from fireteam.game.modes.mode_file import mode_failure
from fireteam.worlds.arena.state import ArenaState

T = TypeVar("T")


class ModeCalls:
    def __init__(self, state: ArenaState, kind: type[GameMode]) -> None:
        self._state = state
        self.mode = self.run(kind)
        self.players: Sequence[Participant] = ()  # by id

    def has(self, hook: str) -> bool:
        """Whether the mode has written this hook. Those that it has not are to cost nothing."""
        return getattr(type(self.mode), hook) is not getattr(GameMode, hook)

    def player(self, id: int) -> Participant | None:
        return self.players[id] if id >= 0 else None

    def run(self, code: Callable[..., T], *arguments: Any) -> T:
        try:
            return code(*arguments)
        except (Exception, SystemExit) as error:
            failure = mode_failure(self._state.settings.mode, self._state.now, error)
            raise failure from (error.__cause__ if failure is error else error)
