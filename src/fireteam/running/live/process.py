"""Start a live match in a process of its own, and keep in touch with it."""

import contextlib
import threading
from collections.abc import Callable
from time import monotonic

import msgspec

from fireteam.common.errors import InputError, UserCodeError
from fireteam.isolation.children.child import Child
from fireteam.isolation.children.keeper import Terms
from fireteam.match.result import MatchResult
from fireteam.running.live import child
from fireteam.running.live.messages import Command, MatchRequest, Status, Stop


class LiveMatch:
    """Threads may share it. The match ends if this process does, however that comes about."""

    def __init__(self, request: MatchRequest) -> None:
        self.request = request
        self.status = Status(speed=request.speed, person=request.person)
        self.sight = b""  # the latest of a person's, as JSON
        self.on_sight: Callable[[bytes], None] | None = None  # called from another thread
        self.began = monotonic()
        self.outcome: MatchResult | InputError | UserCodeError | None = None
        self.ended = threading.Event()
        self._stopping = False
        self._child = Child(Terms(f"{child.__name__}:run", grace=child.GRACE))
        self._send(request)
        threading.Thread(target=self._listen, name="live match", daemon=True).start()

    def tell(self, command: Command) -> None:
        """A match that is over ignores it."""
        self._stopping |= isinstance(command, Stop)
        self._send(command)

    def _send(self, message: MatchRequest | Command) -> None:
        with contextlib.suppress(EOFError):
            self._child.channel.send_object(message)

    def stop(self) -> None:
        """Returns when the process has gone."""
        self.tell(Stop())
        if not self.ended.wait(child.GRACE):
            self._child.close()
            self.ended.wait(child.GRACE)

    def _listen(self) -> None:
        told = False
        with contextlib.suppress(EOFError):
            while isinstance(message := self._child.channel.receive_object(), Status | bytes):
                if isinstance(message, Status):
                    self.status = message
                else:
                    self.sight = message
                    if on_sight := self.on_sight:
                        on_sight(message)
            self.outcome, told = message, True
        ending = self._child.close()
        if not told and not self._stopping:
            cause = f"the match's process ended suddenly, with {ending}"
            self.outcome = UserCodeError(f"{cause}. The studio's terminal may say why")
        self.status = self._last_status()
        self.ended.set()

    def _last_status(self) -> Status:
        outcome = self.outcome
        if not isinstance(outcome, Exception):
            return msgspec.structs.replace(self.status, phase="finished" if outcome else "stopped")
        traceback = outcome.user_traceback if isinstance(outcome, UserCodeError) else ""
        return msgspec.structs.replace(self.status, phase="failed", trouble=str(outcome), traceback=traceback)
