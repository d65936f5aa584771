"""Name the side that crashes or hangs a process in which both teams run, by watching it from another."""

import contextlib
import mmap
import os
import select
import signal
import struct
import sys
import time
from typing import NamedTuple

from fireteam.common.errors import UserCodeError
from fireteam.isolation.children.channel import POLL
from fireteam.isolation.children.ending import SHOW_STACK, Ending, leave_stacks_in, users_stack
from fireteam.isolation.children.keeper import end_with_parent

GRACE = 2.0  # real seconds that the fork has to end an overrun by itself

_LAYOUT = struct.Struct("qd16p200p")  # a count of signs of life, the turn's seconds, its side and its verdict
_RELAY_AFTER = 0.5  # real seconds; a terminal's Ctrl-C has reached the fork too, and mostly ended it by then


class Board:
    """Memory that the two processes share."""

    def __init__(self) -> None:
        self._memory, self._signs = mmap.mmap(-1, _LAYOUT.size), 0

    def show(self, side: str = "", seconds: float = 0.0, verdict: str = "") -> None:
        """`verdict` is what to say if no further sign of life comes within `seconds`."""
        self._signs += 1
        _LAYOUT.pack_into(self._memory, 0, self._signs, seconds, side.encode(), verdict.encode())

    def read(self) -> tuple[int, float, str, str]:
        signs, seconds, side, verdict = _LAYOUT.unpack(self._memory[:])
        return signs, seconds, side.decode(errors="replace"), verdict.decode(errors="replace")


class Watched(NamedTuple):
    ending: Ending
    blame: UserCodeError | None  # if it ended during a team's turn


board: Board | None = None  # in a process that is watched


def fork_and_watch() -> Watched | None:
    """Gives None in the fork, which goes on with the work. This process waits for it to end."""
    global board
    shared, (stacks, dumps), (ended, alive) = Board(), os.pipe(), os.pipe()
    sys.stdout.flush()
    if not (pid := os.fork()):
        end_with_parent()
        leave_stacks_in(dumps)
        board = shared
        os.register_at_fork(after_in_child=_leave_the_board)
        return None
    os.close(dumps)
    os.close(alive)
    try:
        status, verdict, was_interrupted = _wait(pid, shared, ended)
        ending, side = Ending(os.waitstatus_to_exitcode(status)), shared.read()[2]
        os.set_blocking(stacks, False)
        dump = b""
        with contextlib.suppress(BlockingIOError):
            dump = os.read(stacks, 1 << 16)
    finally:
        os.close(stacks)
        os.close(ended)
    blame = UserCodeError(verdict or ending.blamed_on(side), users_stack(dump), side)
    return Watched(ending, blame if side and (verdict or not was_interrupted) else None)


def _leave_the_board() -> None:
    global board
    board = None  # a bot's own fork


def _wait(pid: int, shared: Board, ended: int) -> tuple[int, str, bool]:
    """Its status, the verdict if it had to be ended, and whether Ctrl-C came. That can cut a turn short."""
    was_interrupted = False
    last, still, verdict, relay_at = -1, 0.0, "", float("inf")
    while True:
        try:
            is_leaving = select.select([ended], [], [], POLL)[0]
            if (found := os.waitpid(pid, 0 if is_leaving else os.WNOHANG))[0]:
                return found[1], verdict, was_interrupted
            signs, seconds, side, prepared = shared.read()
            last, still = signs, still + POLL if signs == last else 0.0
            if side and still > seconds + GRACE and not verdict:
                verdict = prepared
                os.kill(pid, SHOW_STACK)
                time.sleep(2 * POLL)
                os.kill(pid, signal.SIGKILL)
            if time.monotonic() >= relay_at:
                relay_at = float("inf")
                os.kill(pid, signal.SIGINT)
        except KeyboardInterrupt:
            relay_at, was_interrupted = time.monotonic() + _RELAY_AFTER, True
