"""Keep what a team does to a long-lived worker away from later matches."""

import builtins
import contextlib
import gc
import io
import math
import operator
import os
import random
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from fireteam.bots.bot import Bot
from fireteam.bots.memory.contacts import Contact
from fireteam.bots.memory.level_tables import Item
from fireteam.bots.team import Team
from fireteam.geometry.vec import Vec

_PATCHABLE = (Bot, Team, Vec, Contact, Item, builtins, math, random, time)
# What Python adds when it is first asked; the last is `random`'s, for a seed that is text.
_LAZY = (
    "__annotate_func__",
    "__annotations__",
    "__annotations_cache__",
    "__slotnames__",
    "__warningregistry__",
    "_sha512",
)
_MANY = 50_000  # objects: more than it takes to set a match up
_LASTING = 5_000  # objects that may outlive matches before they are taken for caches


class WorkerReset:
    """Undo what is easily undone. For the rest, `spoilt` asks for a new worker."""

    def __init__(self) -> None:
        self.spoilt = False
        gc.freeze()
        gc.set_threshold(_MANY)

    @contextlib.contextmanager
    def around_match(self, seed: int) -> Iterator[None]:
        random.seed(seed)  # so that a bot which ignores `self.random` still plays alike on every worker
        np.random.seed(seed % 2**32)
        sys.stdout, sys.stderr = _Outlet.for_text(), _Outlet.for_text()
        environment, depth = dict(os.environ), sys.getrecursionlimit()
        marks, threads = _marks(), threading.active_count()
        try:
            with warnings.catch_warnings(), np.errstate(**np.geterr()):
                yield
        finally:
            _collect_garbage()
            if sys.platform != "win32":
                signal.alarm(0)
            sys.setrecursionlimit(depth)
            if os.environ != environment:
                os.environ.clear()
                os.environ.update(environment)
            after = _marks()
            patched = len(after) != len(marks) or not all(map(operator.is_, after, marks))
            self.spoilt = patched or threading.active_count() > threads or _has_children()


class _Outlet(io.FileIO):
    """For what bots print. No team is to forfeit because another closed it, or because nobody reads it."""

    @classmethod
    def for_text(cls) -> io.TextIOWrapper:
        return io.TextIOWrapper(cls(2, "w", closefd=False), errors="backslashreplace", line_buffering=True)

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)

    def close(self) -> None:
        pass


def _collect_garbage() -> None:
    """A team's modules are cycles, which Python would leave for many matches, large models and all."""
    gc.collect()
    if len(gc.get_objects()) > _LASTING:
        gc.freeze()  # so that the next collection is quick


def _has_children() -> bool:
    if sys.platform == "win32":
        return False
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:  # one that has ended
            pass
    except ChildProcessError:
        return False
    return True


def _marks() -> list[object]:
    """Objects that are the same ones after a match, unless a team has patched something."""
    marks = [value for owner in _PATCHABLE for key, value in vars(owner).items() if key not in _LAZY]
    alarm = signal.getsignal(signal.SIGVTALRM) if sys.platform != "win32" else None  # the watchdog's
    return [*marks, *Team.roles, sys.gettrace(), sys.getprofile(), gc.isenabled(), alarm]
