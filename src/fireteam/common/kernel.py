"""Compiled functions. A `@kernel` is called from Python; a `@routine` is called from kernels.

Neither may allocate: callers own all memory, which lets numba leave out reference counting.
A routine is still a plain function when Python calls it.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from fireteam.common.cache import cache_folder, source_key
from fireteam.common.waiting import explain_wait

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Calls between these files are invisible to numba's cache, so their text goes into the folder's name.
_TOOLING = f"{numba.__version__}-{source_key(__name__)[:4]}{source_key('fireteam.common.records')[:4]}"

KERNELS: list[Any] = []  # every dispatcher made, so that a test can hold each to one signature


def kernel(function: F) -> F:
    """Compile `function` at its first call, and keep the result on disk."""
    checked = "-checked" if numba.config.BOUNDSCHECK else ""
    folder = cache_folder() / "kernels" / f"{_TOOLING}-{source_key(function.__module__)}{checked}"
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = users_folder
    KERNELS.append(dispatcher)
    return cast(F, dispatcher)


def routine(function: F) -> F:
    """Let kernels call `function`."""
    return cast(F, register_jitable(**_OPTIONS)(function))


class _Herald(event.Listener):  # type: ignore[misc]
    """Explains the wait when one of our kernels is not in the cache."""

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] in KERNELS:
            explain_wait(
                "Compiling the simulation for this machine. It takes about a minute, and happens once."
            )

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Herald())
