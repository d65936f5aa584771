"""Start a team's process. It imports nothing heavy, so that a command can begin on that early."""

import codecs
import contextlib
import functools
import os
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from fireteam.common.cache import cache_folder
from fireteam.game.settings import PASSWORD_VARIABLE
from fireteam.isolation.children import sandbox, script
from fireteam.isolation.children.child import ALIKE, Child
from fireteam.isolation.children.ending import Ending, users_stack
from fireteam.isolation.children.fork_server import ForkServer
from fireteam.isolation.children.keeper import Terms
from fireteam.isolation.children.script import Surroundings

MAX_PRINTED = 10_000_000  # bytes that are passed on from a team in a sandbox, in one match

_MODULE = "fireteam.match.sides.team_process"
_KEPT = (*ALIKE, "FIRETEAM_CACHE", "NUMBA_")  # the variables that a sandbox gets
_FIRST_WORD, _LAST_WORDS = 1.5, 0.2  # real seconds in which to begin writing its stack, and to finish


def warm_up() -> None:
    """So that teams' processes start sooner."""
    if sys.platform == "linux":
        _fork_server(os.getpid())


@functools.cache
def _fork_server(_owner: int) -> ForkServer:
    return ForkServer(f"{_MODULE}:prepare", _surroundings()._replace(search_path=None, script={}))


def _surroundings() -> Surroundings:
    usual = script.of_this_process()
    environment = ALIKE | usual.environment | {"FIRETEAM_CACHE": str(cache_folder())}
    environment.pop(PASSWORD_VARIABLE, None)  # with which a team could take control of the game
    return usual._replace(environment=environment)


def defused(text: str) -> str:
    """A team's text, which cannot give orders to a terminal."""
    return text.replace("\x1b", "\\x1b").replace("\x9b", "\\x9b")


class TeamChild:
    """What it prints goes to our `sys.stdout`, so it holds no file or terminal of ours."""

    def __init__(
        self, memory_mb: int | None, cpu_seconds: float | None, readable: Sequence[Path] | None
    ) -> None:
        """It is in a sandbox, unless `readable` is None."""
        terms, surroundings = Terms(f"{_MODULE}:main", True, memory_mb, cpu_seconds), _surroundings()
        self._is_sandboxed, wrapper, forker = readable is not None, [], None
        if readable is not None:
            kernels = cache_folder() / "kernels"
            with contextlib.suppress(OSError):
                kernels.mkdir(parents=True, exist_ok=True)
            wrapper = sandbox.command(surroundings.folder, [kernels, *readable])
            kept = {name: value for name, value in surroundings.environment.items() if name.startswith(_KEPT)}
            surroundings = surroundings._replace(environment=sandbox.ENVIRONMENT | kept)
        elif sys.platform == "linux":
            forker = _fork_server(os.getpid()).fork
        self.last_words = b""  # its stack, or why it could not start
        self._has_spoken = threading.Event()
        (printed, output), (stacks, dumps) = os.pipe(), os.pipe()
        self._readers = [
            threading.Thread(target=read, args=(pipe,), name="team's output", daemon=True)
            for read, pipe in ((self._pass_on, printed), (self._keep_last_words, stacks))
        ]
        for reader in self._readers:
            reader.start()
        try:
            self._child = Child(terms, surroundings, output=(output, dumps), wrapper=wrapper, forker=forker)
        finally:
            os.close(output)
            os.close(dumps)
        self.channel = self._child.channel
        self._ending: Ending | None = None

    def _pass_on(self, printed: int) -> None:
        decoder, total = codecs.getincrementaldecoder("utf-8")("replace"), 0
        with open(printed, "rb", buffering=0) as stream:
            while data := stream.read(1 << 16):
                if self._is_sandboxed and total > MAX_PRINTED:
                    time.sleep(0.001)  # so that a flood costs the team's time, and not the machine's
                    continue
                text, total = decoder.decode(data).replace(os.linesep, "\n"), total + len(data)
                if self._is_sandboxed:
                    text = defused(text)
                    text += "\n[The rest of this team's output is left out.]\n" * (total > MAX_PRINTED)
                with contextlib.suppress(OSError, ValueError, AttributeError):  # nobody reads it
                    sys.stdout.write(text)
                    sys.stdout.flush()

    def _keep_last_words(self, stacks: int) -> None:
        with open(stacks, "rb", buffering=0) as stream:
            while data := stream.read((1 << 16) - len(self.last_words)):
                self.last_words += data
                self._has_spoken.set()
        self._has_spoken.set()

    def interrupt(self) -> str:
        """End it, and give the stack on which it stood."""
        self._child.ask_for_stack()
        self._has_spoken.wait(_FIRST_WORD)  # on a busy machine, it may be slow to begin
        self.close(_LAST_WORDS)
        return defused(users_stack(self.last_words))

    def close(self, patience: float = 0.0) -> Ending:
        if self._ending is None:
            ending = self._child.close(patience)
            if self._is_sandboxed and 128 < ending.status < 160:  # as bubblewrap tells of a signal
                ending = ending._replace(status=128 - ending.status)
            self._ending = ending
            for reader in self._readers:
                reader.join(1.0)
        return self._ending
