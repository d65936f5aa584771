"""What all the plans of one engine share: the context, the time, class instances and the trace."""

from functools import partial
from typing import Any

from fireteam.common.blame import blame
from fireteam.common.errors import Place, UserCodeError
from fireteam.posh.compile.program import Path, Use
from fireteam.posh.run.trace import Event, Refusal


class Agent:
    def __init__(self, context: object, *, tracing: bool) -> None:
        self.context = context
        self.turn = 0  # ticks so far
        self.now = 0  # ms; kept up only if a plan has a period or a time-out, or is traced
        self.needs_clock = tracing
        self.events: list[Event] | None = [] if tracing else None
        self.steps_left = 0  # for the plan whose turn it is
        self.finished: list[tuple[Path, Place]] = []  # actions that let this tick go on, to name a loop
        self._instances: dict[object, object] = {}
        self._bits: dict[str, int] = {}

    def mask(self, channels: tuple[str, ...]) -> int:
        """The channels as bits."""
        mask = 0
        for channel in channels:
            mask |= self._bits.setdefault(channel, 1 << len(self._bits))
        return mask

    def channels(self, mask: int) -> list[str]:
        return [channel for channel, bit in self._bits.items() if mask & bit]

    def refuse(self, path: Path, place: Place, reason: str) -> None:
        if self.events is not None:
            self.events.append(Refusal(path, place, reason))

    def bind(self, use: Use, method: str) -> "partial[Any]":
        """The primitive as a call without arguments: the function itself, or `method` of its one instance."""
        code = use.primitive.code
        if isinstance(code, type):
            if code not in self._instances:
                try:
                    self._instances[code] = code()
                except Exception as error:
                    raise failure(use, error) from error
            code = getattr(self._instances[code], method)
        else:
            method = ""
        signature = use.primitive.signatures[method]
        if not (signature.open or signature.parameters):
            return partial(code, self.context)
        keywords = {
            key: value
            for key, value in use.arguments.items()
            if signature.open or key in signature.parameters
        }
        # Arguments by position make the quickest call.
        leading = []
        for name in signature.positional:
            if name not in keywords:
                break
            leading.append(keywords.pop(name))
        return partial(code, self.context, *leading, **keywords)


def failure(use: Use, error: BaseException) -> UserCodeError:
    return blame(f"{use.call.place}: {use.primitive.kind} {use.call.name}", error)
