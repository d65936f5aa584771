"""Make the unchanged engine wait for us after every frame.

At the start of a frame the engine rewrites its configuration file if a saved variable has changed. We
change one every frame, and make that file a pipe too small for the text, so the engine stops there until
we read. A second pipe, which it writes in mid-frame, keeps it from passing the first one twice.
"""

import contextlib
import mmap
import os
import select
import struct
import sys
from collections.abc import Sequence

from fireteam.worlds.openarena.protocol.client import FRAME_MS
from fireteam.worlds.openarena.server.process import START_SECONDS, Server, ServerError

_PIPE_SIZE = 4096  # bytes; a pipe cannot be smaller than a page
_PADDING = [f"seta pad{number} {'x' * 200}" for number in range(10)]  # makes the text larger than that
_POLL_MS = 100
_JOURNAL_FRAMES = 4000  # by which the journal is extended at a time
_SEEDS = 1_000_000_000  # the engine's clock is a 32-bit number


def is_possible() -> bool:
    return sys.platform == "linux" and mmap.PAGESIZE == _PIPE_SIZE


class LockStep:
    """With `journal 2` the engine reads its clock from a file. It never sleeps, and the clock is its seed."""

    variables = (("journal", 2),)

    def __init__(self, server: Server, seed: int) -> None:
        self._server = server
        self._paths = str(server.folder / "q3config_server.cfg"), str(server.folder / "gate.cfg")
        self._gate: int | None = None
        self._frames = 0
        self._moment = struct.pack("<i28x", -1000 - seed % _SEEDS)
        (server.folder / "journaldata.dat").write_bytes(bytes(65_536))
        for _ in range(25):  # until we hold it, it runs through frames freely
            self._extend_journal()

    def begin(self, commands: Sequence[str]) -> None:
        """Run these commands and stop after the first frame."""
        server, first = self._server, self._paths[0]
        server.tell("echo fireteam-ready")  # it is answered after the configuration is first written
        server.wait_for(lambda: "fireteam-ready" in server.output())
        with contextlib.suppress(FileNotFoundError):
            os.unlink(first)
        for path in self._paths:
            os.mkfifo(path)
        self._gate = self._shut()
        server.tell(*commands, *_PADDING, f"fixedtime {FRAME_MS}", "seta tick 0", "wait", *self._next_frame())
        self._await(self._gate, START_SECONDS)

    def advance(self, commands: Sequence[str], timeout: float) -> None:
        """Play one frame. The commands run in the next."""
        assert self._gate is not None
        size = self._drain(self._gate, timeout)
        os.close(self._gate)
        self._gate = None
        if size <= _PIPE_SIZE:
            self._server.check(grace=timeout)  # a dying process closes its pipes before it is gone
            raise ServerError("this OpenArena server cannot be held in lock-step", cure="Pass --realtime")
        self._gate = self._shut()
        self._server.tell(*commands, *self._next_frame())
        second = os.open(self._paths[1], os.O_RDONLY | os.O_NONBLOCK)
        try:
            self._drain(second, timeout)
        finally:
            os.close(second)
        self._await(self._gate, timeout)

    def close(self) -> None:
        if self._gate is not None:
            os.close(self._gate)
            self._gate = None

    def _next_frame(self) -> tuple[str, str]:
        self._frames += 1
        if self._frames % (_JOURNAL_FRAMES // 2) == 0:
            self._extend_journal()
        return f"seta tick {self._frames}", "writeconfig gate.cfg"

    def _extend_journal(self) -> None:
        with (self._server.folder / "journal.dat").open("ab") as journal:
            journal.write(self._moment * _JOURNAL_FRAMES)

    def _shut(self) -> int:
        import fcntl  # not on every system

        gate = os.open(self._paths[0], os.O_RDONLY | os.O_NONBLOCK)
        fcntl.fcntl(gate, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
        return gate

    def _await(self, pipe: int, seconds: float) -> None:
        """Counted in short waits, so that time for which we are suspended is not held against the server."""
        poll = select.poll()
        poll.register(pipe, select.POLLIN)
        for _ in range(round(seconds * 1000 / _POLL_MS)):
            if poll.poll(_POLL_MS):
                return
            self._server.check()
        raise self._server.failure()

    def _drain(self, pipe: int, timeout: float) -> int:
        size = 0
        while True:
            self._await(pipe, timeout)
            try:
                chunk = os.read(pipe, 65_536)
            except BlockingIOError:  # a poll can take a writer that is just arriving for one that has left
                continue
            if not chunk:
                return size
            size += len(chunk)
