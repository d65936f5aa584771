"""The process in which a live match is played."""

import contextlib
import functools
import os
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from typing import TYPE_CHECKING

from fireteam.common.errors import InputError, UserCodeError
from fireteam.isolation.children.channel import Channel
from fireteam.isolation.process_state import wind_up
from fireteam.running.live.messages import Command, MatchRequest, Status, Stop

if TYPE_CHECKING:
    from fireteam.match.result import MatchResult

GRACE = 3.0  # real seconds for a stopped match to close its world and its recording
_FLUSH_SECONDS = 0.1


def run(pipe: Channel) -> None:
    """Sends each `Status` and `Sight`, and at last the result, the error, or None if it was stopped."""
    request: MatchRequest = pipe.receive_object()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.dup2(2, 1)  # the parent's standard output is for its result
    sys.stdout = sys.stderr
    commands: queue.Queue[Command] = queue.Queue()
    threading.Thread(target=_listen, args=(pipe, commands), daemon=True).start()
    status = Status(speed=request.speed, person=request.person)

    def send(message: object) -> None:
        with contextlib.suppress(EOFError):  # the listener deals with a parent that has gone
            pipe.send_object(message)

    outcome: object
    try:
        outcome = _play(request, commands, status, send)
    except InputError as error:
        outcome = InputError(error.cause, error.place, error.cure)
    except UserCodeError as error:
        outcome = UserCodeError(error.message, error.user_traceback)
    except Exception as error:
        outcome = UserCodeError(f"the match failed: {error!r}", traceback.format_exc())
    send(status)
    wind_up()
    send(outcome)


def _listen(pipe: Channel, commands: "queue.Queue[Command]") -> None:
    with contextlib.suppress(EOFError):
        while not isinstance(command := pipe.receive_object(), Stop):
            commands.put(command)
    commands.put(Stop())


def _play(
    request: MatchRequest, commands: "queue.Queue[Command]", status: Status, send: Callable[[object], None]
) -> "MatchResult | None":
    from fireteam.match.match import Match
    from fireteam.recording.recorder import Recorder
    from fireteam.running.live.controller import Controller, Stopped
    from fireteam.running.live.person_seat import PersonSeat

    os.chdir(request.folder)
    report, teams = functools.partial(send, status), (request.red, request.blue)
    _explain_start(status, report)
    with (
        contextlib.suppress(Stopped),
        Match(*teams, request.settings, request.variables, request.also, person=request.person) as match,
        match.tracing(request.trace),
        Recorder(match, request.record, decisions=True, flush_seconds=_FLUSH_SECONDS) as recorder,
    ):
        given = match, recorder, commands, status, report
        controller = PersonSeat(*given, send) if request.person else Controller(*given)
        recorder.result = match.play(controller)
        return recorder.result
    return None


def _explain_start(status: Status, report: Callable[[], None]) -> None:
    """Pass on what a terminal is told of a slow start, and count what is compiled."""
    from numba.core import event

    from fireteam.recording.capture.printing import Tee

    class Counter(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            pass

        def on_end(self, _: object) -> None:
            status.compiled += 1
            report()

    def note(text: str) -> None:
        if status.phase == "starting" and text.strip():
            status.waiting_for = text.strip()[:300]
            report()

    event.register("numba:compile", Counter())
    sys.stderr = Tee(sys.stderr, note)
