"""Compile the kernels that are about to be needed, on several cores.

Each process takes the next kernel that is neither in the cache nor claimed by another.
"""

import contextlib
import importlib
import os
import pkgutil
import threading
from collections.abc import Iterator, Sequence
from subprocess import DEVNULL
from typing import Any

from numba.core import event

from fireteam.common.cache import cache_folder, claim
from fireteam.common.errors import InputError
from fireteam.common.kernel import COMPILING, KERNELS, entry_point, is_being_compiled, is_compiled
from fireteam.common.progress import EXPLAINED, explain_wait
from fireteam.isolation.children import script
from fireteam.isolation.children.channel import Channel
from fireteam.isolation.children.child import Child
from fireteam.isolation.children.keeper import Terms
from fireteam.isolation.workers import cores

_MOST_HELPERS = 3  # more would mostly compile the same routines, at 250 MB each


@contextlib.contextmanager
def precompiling(*modules: str) -> Iterator[None]:
    """If the block has to compile any kernel, it ends with all those of these modules and packages ready.

    Name the slowest to compile first. Their kernels must declare their types, as for `entry_point`.
    """
    outer = _current.batch
    batch = _current.batch = _Batch([*modules, *(outer.modules if outer else ())])
    try:
        with batch.cleanup:
            yield
            _current.batch = None
            _compile_unclaimed(batch.kernels)
            for kernel in batch.kernels:
                entry_point(kernel)
    finally:
        _current.batch = outer


def compile_meanwhile() -> bool:
    """Before other slow work: start on the kernels, if any is missing. True if that wait is explained."""
    batch = _current.batch
    if batch and not all(map(is_compiled, kernels_of(batch.modules))):
        batch.start()
    return bool(batch and batch.kernels)


class _Batch:
    def __init__(self, modules: Sequence[str]) -> None:
        self.modules, self.cleanup = modules, contextlib.ExitStack()
        self.kernels: list[Any] = []  # none until it starts

    def start(self) -> None:
        if self.kernels:
            return
        self.kernels = kernels_of(self.modules)
        # Of processes that start together, one speaks for all that share its stderr, and one gets help.
        if self._claim(f"explain-{_stderr_name()}") is False:
            EXPLAINED.add(COMPILING)
        explain_wait(COMPILING)
        if self._claim("precompile"):
            missing = sum(not is_compiled(kernel) for kernel in self.kernels)
            with contextlib.suppress(InputError, EOFError):
                for _ in range(min(cores() - 1, missing - 1, _MOST_HELPERS)):
                    self._start_helper()

    def _claim(self, job: str) -> bool | None:
        return self.cleanup.enter_context(claim(cache_folder(), job))

    def _start_helper(self) -> None:
        """If it fails, its claims end, and this process does the work and shows the fault."""
        usual = script.of_this_process()
        own = {"FIRETEAM_CACHE": str(cache_folder()), "OPENBLAS_NUM_THREADS": "1"}
        surroundings = usual._replace(environment=usual.environment | own, search_path=None)
        helper = Child(Terms(f"{__name__}:assist"), surroundings, output=(DEVNULL, DEVNULL))
        self.cleanup.callback(helper.close)
        helper.channel.send_object(self.modules)


def assist(channel: Channel) -> None:
    """The life of a helper process."""
    _compile_unclaimed(kernels_of(channel.receive_object()))


def _compile_unclaimed(kernels: Sequence[Any], awaited: Any = None) -> None:
    """All of them, or as many as fill the time until another process has compiled `awaited`."""
    for kernel in kernels:
        if awaited and not is_being_compiled(awaited):
            return
        if kernel is not awaited and not is_compiled(kernel) and not is_being_compiled(kernel):
            entry_point(kernel)


def kernels_of(modules: Sequence[str]) -> list[Any]:
    names = []
    for name in modules:
        inside = pkgutil.iter_modules(getattr(importlib.import_module(name), "__path__", []), f"{name}.")
        names += [name, *(importlib.import_module(each.name).__name__ for each in inside)]
    return [kernel for name in dict.fromkeys(names) for kernel in KERNELS if kernel.__module__ == name]


def _stderr_name() -> str:
    with contextlib.suppress(OSError):
        status = os.fstat(2)
        return f"{status.st_dev}-{status.st_ino}"
    return "closed"


class _Current(threading.local):
    batch: _Batch | None = None


_current = _Current()


class _Miss(event.Listener):  # type: ignore[misc]
    """Hears of a kernel that is not in the cache, so a warm start has nothing to look for."""

    def on_start(self, compilation: Any) -> None:
        kernel, batch = compilation.data["dispatcher"], _current.batch
        if batch and kernel in KERNELS:
            _current.batch = None  # the kernels that fill the time are misses too
            try:
                batch.start()
                _compile_unclaimed(batch.kernels, awaited=kernel)
            finally:
                _current.batch = batch

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Miss())
