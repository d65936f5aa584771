"""Start a live match in a process of its own, and keep in touch with it."""

import contextlib
import multiprocessing
import threading
from time import monotonic

import msgspec

from fireteam.common.errors import InputError, UserCodeError
from fireteam.match.result import MatchResult
from fireteam.running.live import child
from fireteam.running.live.messages import Command, MatchRequest, Status, Stop


class LiveMatch:
    """Threads may share it. The match ends if this process does, however that comes about."""

    def __init__(self, request: MatchRequest) -> None:
        self.request = request
        self.status = Status(speed=request.speed)
        self.began = monotonic()
        self.outcome: MatchResult | InputError | UserCodeError | None = None
        self.ended = threading.Event()
        self._stopping = False
        self._sending = threading.Lock()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=child.run, args=(request, theirs), name="match")
        self.process.start()
        theirs.close()
        threading.Thread(target=self._listen, name="live match", daemon=True).start()

    def tell(self, command: Command) -> None:
        """A match that is over ignores it."""
        self._stopping |= isinstance(command, Stop)
        with self._sending, contextlib.suppress(OSError):
            self._pipe.send(command)

    def stop(self) -> None:
        """Returns when the process has gone."""
        self.tell(Stop())
        if not self.ended.wait(child.GRACE + 1):
            self.process.kill()
            self.ended.wait(child.GRACE)

    def _listen(self) -> None:
        told = False
        with contextlib.suppress(EOFError, OSError):
            while isinstance(message := self._pipe.recv(), Status):
                self.status = message
            self.outcome, told = message, True
        with self._sending:
            self._pipe.close()  # which ends a process that a bot's thread would keep alive
        self.process.join()
        if not told and not self._stopping:
            cause = f"the match's process ended suddenly, with status {self.process.exitcode}"
            self.outcome = UserCodeError(f"{cause}. The studio's terminal may say why")
        self.status = self._last_status()
        self.ended.set()

    def _last_status(self) -> Status:
        outcome = self.outcome
        if not isinstance(outcome, Exception):
            return msgspec.structs.replace(self.status, phase="finished" if outcome else "stopped")
        traceback = outcome.user_traceback if isinstance(outcome, UserCodeError) else ""
        return msgspec.structs.replace(self.status, phase="failed", trouble=str(outcome), traceback=traceback)
