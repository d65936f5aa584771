"""Compiled functions. A `@kernel` is called from Python; a `@routine` is called from kernels.

Neither may allocate: callers own all memory, which lets numba leave out reference counting.
A routine is still a plain function when Python calls it.
"""

import functools
import hashlib
import pickle
import sys
import typing
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, compiler, event, serialize
from numba.extending import register_jitable

from fireteam.common.cache import cache_folder, keep, recall, source_key
from fireteam.common.progress import explain_wait

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Calls between these files are invisible to numba's cache, so their text goes into the folder's name.
_SHARED = "".join(source_key(f"fireteam.common.{name}")[:4] for name in ("kernel", "records", "refs"))
_TOOLING = f"{numba.__version__}-{_SHARED}"
_NUMBERS = {int: numba.int64, float: numba.float64, bool: numba.boolean}

KERNELS: list[Any] = []  # every dispatcher made, so that a test can hold each to one signature


def kernel(function: F) -> F:
    """Compile `function` at its first call, and keep the result on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = _MachineCode(function)
    KERNELS.append(dispatcher)
    return cast(F, dispatcher)


def routine(function: F) -> F:
    """Let kernels call `function`."""
    return cast(F, register_jitable(**_OPTIONS)(function))


def bind(function: Callable[..., T], records: list[Any]) -> Callable[..., T]:
    """A kernel with its first argument fixed, compiled now for the types that it declares.

    A call is several times as quick as the kernel's own, since nothing works out the arguments' types.
    """
    return functools.partial(entry_point(function), records)


@functools.cache
def entry_point(function: Any) -> Callable[..., Any]:
    hints = typing.get_type_hints(function.py_func)
    return function.compile(tuple(_type_of(hint) for name, hint in hints.items() if name != "return"))  # type: ignore[no-any-return]


def _type_of(hint: Any) -> Any:
    """A list is an array of records, and a tuple's parts are all of one kind."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is list:
        return numba.typeof(np.empty(0, parts[0]))
    return numba.types.UniTuple(_NUMBERS[parts[0]], len(parts)) if origin is tuple else _NUMBERS[hint]


class _MachineCode(caching.NullCache):  # type: ignore[misc]
    """In place of numba's own cache, which trusts a damaged file and fails where it cannot write."""

    def __init__(self, function: Callable[..., Any]) -> None:
        checked = "-checked" if numba.config.BOUNDSCHECK else ""
        self._folder = f"kernels/{_TOOLING}-{source_key(function.__module__)}{checked}"
        self._cache, self._name = cache_folder(), function.__name__

    @property
    def cache_path(self) -> str:
        return str(self._cache / self._folder)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own cache would refresh the context here. That loads its whole compiler, and scipy with it.
        data = recall(self._cache, self._file(signature, context.codegen()))
        return compiler.CompileResult._rebuild(context, *pickle.loads(data)) if data else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses, which hold in this process alone
            keep(self._cache, self._file(signature, result.codegen), serialize.dumps(result._reduce()))

    def _file(self, signature: Any, codegen: Any) -> str:
        """Machines with different processors or Pythons may share a home folder."""
        key = repr((signature, codegen.magic_tuple(), sys.version_info[:2], getattr(sys, "abiflags", "")))
        return f"{self._folder}/{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"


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
