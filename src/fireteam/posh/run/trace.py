"""What an engine tells about its decisions when tracing is on."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fireteam.common.errors import Place
from fireteam.posh.compile.program import Path
from fireteam.posh.primitives import Result
from fireteam.posh.values import spell

End = Literal["yield", "idle", "goal", "livelock"]


class Reading(NamedTuple):
    """A sense was read for the trigger or goal of the element at `path`."""

    path: Path
    place: Place
    test: str  # as the plan writes it
    value: object
    holds: bool

    def __str__(self) -> str:
        return f"read {self.test}: {spell(self.value)}, so {'yes' if self.holds else 'no'}"


class Refusal(NamedTuple):
    """An element was skipped."""

    path: Path
    place: Place
    reason: str

    def __str__(self) -> str:
        return f"refused {' > '.join(self.path)}: {self.reason}"


class Run(NamedTuple):
    """An action ran."""

    path: Path
    place: Place
    arguments: dict[str, object]
    result: Result

    def __str__(self) -> str:
        return f"ran {' > '.join(self.path)}: {self.result.name}"


Event = Reading | Refusal | Run


@dataclass(frozen=True)
class Decision:
    """All that one plan did in one tick."""

    plan: str
    time: float  # seconds, by the host's clock
    end: End
    events: list[Event] = field(default_factory=list)  # in the order in which they happened

    @property
    def readings(self) -> list[Reading]:
        return [event for event in self.events if isinstance(event, Reading)]

    @property
    def refusals(self) -> list[Refusal]:
        return [event for event in self.events if isinstance(event, Refusal)]

    @property
    def runs(self) -> list[Run]:
        return [event for event in self.events if isinstance(event, Run)]

    @property
    def path(self) -> Path:
        """The way to the action that ended the tick (in a parallel, the first that did), or ()."""
        ends = (Result.RUNNING, Result.RUNNING_ONCE)
        return next((run.path for run in self.runs if run.result in ends), ())

    def __str__(self) -> str:
        return "\n".join(
            [f"{self.plan} at {self.time:.3f} s: {self.end}", *(f"  {each}" for each in self.events)]
        )
