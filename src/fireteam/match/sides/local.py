"""A team whose code runs in this process."""

from collections.abc import Callable, Container
from typing import Any, Concatenate

from fireteam.bots.squad import Lineup, Squad
from fireteam.game.flat.names import Names
from fireteam.game.world import Briefing
from fireteam.isolation.namespace import Namespace
from fireteam.isolation.process_state import ProcessState
from fireteam.isolation.stopwatch import Stopwatch
from fireteam.loading.lineup import Entrant, load_team
from fireteam.loading.team_file import Variables
from fireteam.match.sides.side import MAX_WARNING, MAX_WARNINGS, Fielded, Handle, P, Side, T, W


class LocalSide(Side):
    lineup: Lineup  # once it is loaded
    squad: Squad  # once it is fielded

    def __init__(
        self, side: str, entrant: Entrant, mode: str, stopwatch: Stopwatch, *, any_thread: bool = False
    ) -> None:
        self.side, self.entrant, self.mode, self._stopwatch = side, entrant, mode, stopwatch
        self.process_state = ProcessState(any_thread=any_thread, needed=not entrant.is_shipped)
        self._namespace = Namespace()
        self._attached: list[Any] = [self]

    def run(self, work: Callable[..., T], *arguments: Any, loading: bool = False) -> T:
        """On the team's time, and with its own folder and modules."""
        with self.process_state, self._namespace:
            return self._stopwatch.run(self.side, work, *arguments, loading=loading)

    def load(self, variables: Variables) -> None:
        self.lineup = self.run(load_team, self.entrant, variables, self._namespace, self.mode, loading=True)

    def field(self, briefing: Briefing, names: Names, guests: Container[str] = ()) -> Fielded:
        self.squad = self.run(Squad, self.lineup, self.side, briefing, names, guests, loading=True)
        self.records = self.squad.records
        warnings = [text[:MAX_WARNING] for text in self.squad.warnings[:MAX_WARNINGS]]
        return Fielded(self.squad.commander is not None, warnings)

    def decide(self) -> None:
        if self.squad.runs_bots:
            self.run(self.squad.decide)
        else:
            self.squad.decide()

    def dismiss(self, player: int) -> None:
        self.squad.dismiss(player)

    def attach(
        self, make: "Callable[Concatenate[LocalSide, P], W]", *arguments: P.args, **keywords: P.kwargs
    ) -> Handle[W]:
        self._attached.append(make(self, *arguments, **keywords))
        return Handle(self, len(self._attached) - 1)

    def call(self, number: int, method: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        return method(self._attached[number], *arguments)

    def close(self) -> None:
        self._namespace.close()
