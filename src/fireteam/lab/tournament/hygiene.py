"""Keep what a team does to a long-lived worker away from later matches."""

import builtins
import contextlib
import gc
import math
import operator
import os
import random
import signal
import sys
import threading
import time
from collections.abc import Iterator

import numpy as np

from fireteam.bots.atlas import Item
from fireteam.bots.bot import Bot
from fireteam.bots.contacts import Contact
from fireteam.bots.team import Team
from fireteam.geometry.vec import Vec
from fireteam.lab.tournament.contents import PACKAGE

_INSTALLED = (os.path.join(PACKAGE, ""), os.path.dirname(os.__file__))
_PATCHABLE = (Bot, Team, Vec, Contact, Item, builtins, math, random, time)
_LAZY = ("__annotations__", "__slotnames__", "__warningregistry__")  # which Python adds when asked


def is_installed(path: str) -> bool:
    return path.startswith(_INSTALLED) or "site-packages" in path or "dist-packages" in path


class Hygiene:
    """Undo what is easily undone. For the rest, `spoilt` asks for a new worker."""

    def __init__(self) -> None:
        self.spoilt = False
        self.strays: list[str] = []  # users' modules that came in by `sys.path`, past the teams' namespaces

    @contextlib.contextmanager
    def around_match(self, seed: int) -> Iterator[None]:
        random.seed(seed)  # so that a bot which ignores `self.random` still plays alike on every worker
        np.random.seed(seed % 2**32)
        folder, environment, search = os.getcwd(), dict(os.environ), sys.path.copy()
        streams, modules, marks = (sys.stdout, sys.stderr), set(sys.modules), _marks()
        threads = threading.active_count()
        try:
            yield
        finally:
            self._drop_strays(sys.modules.keys() - modules, [each for each in sys.path if each not in search])
            os.chdir(folder)
            sys.path[:], (sys.stdout, sys.stderr) = search, streams
            if os.environ != environment:
                os.environ.clear()
                os.environ.update(environment)
            after = _marks()
            patched = len(after) != len(marks) or not all(map(operator.is_, after, marks))
            self.spoilt = patched or threading.active_count() > threads

    def _drop_strays(self, new: set[str], added: list[str]) -> None:
        roots = tuple(map(os.path.realpath, added))
        places = {name: _place_of(name) for name in new} if roots else {}
        strays = {name: at for name, at in places.items() if at.startswith(roots) and not is_installed(at)}
        self.strays = list(strays.values())
        for name in strays:
            del sys.modules[name]


def _place_of(name: str) -> str:
    module = getattr(sys.modules[name], "__dict__", {})
    place = module.get("__file__") or next(iter(module.get("__path__", ())), "")
    return os.path.realpath(place) if place else ""


def _marks() -> list[object]:
    """Objects that are the same ones after a match, unless a team has patched something."""
    marks = [value for owner in _PATCHABLE for key, value in vars(owner).items() if key not in _LAZY]
    alarm = signal.getsignal(signal.SIGALRM) if sys.platform != "win32" else None
    return [*marks, *Team.roles, sys.gettrace(), sys.getprofile(), gc.isenabled(), alarm]
