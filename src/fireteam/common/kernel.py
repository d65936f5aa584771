"""Compiled functions. A `@kernel` is called from Python; a `@routine` is called from kernels.

Neither may allocate: callers own all memory, which lets numba leave out reference counting.
A routine is still a plain function when Python calls it.
"""

import functools
import gc
import hashlib
import pickle
import sys
import typing
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, codegen, compiler, serialize
from numba.core.typing import templates

from fireteam.common.cache import cache_folder, claim, keep, recall, source_key
from fireteam.common.progress import explain_wait

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Calls between these files are invisible to numba's cache, so their text goes into the folder's name.
_SHARED = "".join(source_key(f"fireteam.common.{name}")[:4] for name in ("kernel", "records", "refs"))
_TOOLING = f"{numba.__version__}-{_SHARED}"
_NUMBERS = {int: numba.int64, float: numba.float64, bool: numba.boolean}
_PATIENCE = 60.0  # seconds to wait for another process that compiles a kernel; it may have been suspended

COMPILING = "Compiling the simulation for this machine. It takes about half a minute, and happens once."
KERNELS: list[Any] = []  # every dispatcher made


def kernel(function: F) -> F:
    """Compile `function` at its first call, and keep the result on disk."""
    dispatcher = numba.njit(**_OPTIONS, pipeline_class=_KernelCompiler)(function)
    dispatcher._cache = _MachineCode(dispatcher)
    dispatcher._compiler.compile = functools.partial(dispatcher._cache.make, dispatcher._compiler.compile)
    KERNELS.append(dispatcher)
    return cast(F, dispatcher)


def routine(function: F) -> F:
    """Let kernels call `function`."""
    template = type("Routine", (_Routine,), {"key": staticmethod(function)})
    templates.infer_global(function, numba.types.Function(template))
    return function


def bind(function: Callable[..., T], records: list[Any]) -> Callable[..., T]:
    """A kernel with its first argument fixed, compiled now for the types that it declares.

    A call is several times as quick as the kernel's own, since nothing works out the arguments' types.
    """
    return functools.partial(entry_point(function), records)


@functools.cache
def entry_point(function: Any) -> Callable[..., Any]:
    return function.compile(_declared(function))  # type: ignore[no-any-return]


def is_compiled(function: Any) -> bool:
    """Whether a kernel's `entry_point` is loaded, or in the cache."""
    signature = _declared(function)
    return signature in function.overloads or function._cache.read(signature) is not None


def is_being_compiled(function: Any) -> bool:
    with function._cache.claim() as is_free:
        return is_free is False


def _declared(function: Any) -> tuple[Any, ...]:
    hints = typing.get_type_hints(function.py_func)
    return tuple(_type_of(hint) for name, hint in hints.items() if name != "return")


@functools.cache
def _type_of(hint: Any) -> Any:
    """A list is an array of records, and a tuple's parts are all of one kind."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin is list:
        return numba.typeof(np.empty(0, parts[0]))
    return numba.types.UniTuple(_NUMBERS[parts[0]], len(parts)) if origin is tuple else _NUMBERS[hint]


class _Routine(templates.AbstractTemplate):  # type: ignore[misc]
    """In place of `register_jitable`, which compiles once for kernels and again for other routines."""

    def generic(self, arguments: Any, keywords: Any) -> Any:
        parameters, arguments = _compiler_of(self.key).fold_argument_types(arguments, keywords)
        return _lowered(self.key, tuple(arguments)).signature.replace(pysig=parameters)

    def get_impl_key(self, signature: Any) -> Any:
        return _lowered(self.key, signature.args).library


@functools.cache
def _compiler_of(function: Callable[..., Any]) -> Any:
    return numba.njit(**_OPTIONS, no_cpython_wrapper=True, pipeline_class=_RoutineCompiler)(
        function
    )._compiler


@functools.cache
def _lowered(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    result = _compiler_of(function).compile(arguments, None)
    result.target_context.insert_user_function(result.library, result.fndesc, [result.library])
    return result


class _RoutineCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _RoutineLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        return super().compile_extra(function)


class _KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        usual = gc.get_threshold()
        gc.set_threshold(200_000)  # or a tenth of the time goes on looking for garbage
        try:
            return super().compile_extra(function)
        finally:
            gc.set_threshold(*usual)


class _RoutineLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """One routine's LLVM code. numba would optimise it with all that it calls, and make machine code."""

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class _KernelLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A kernel and every routine that it reaches, optimised together."""

    def add_linking_library(self, library: Any) -> None:
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            if isinstance(library, _RoutineLibrary):
                for callee in library._linking_libraries:
                    self.add_linking_library(callee)

    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = "internal"  # so that none is kept that has been inlined everywhere
        super()._optimize_final_module()


class _MachineCode(caching.NullCache):  # type: ignore[misc]
    """In place of numba's own cache, which trusts a damaged file and fails where it cannot write."""

    def __init__(self, dispatcher: Any) -> None:
        function, checked = dispatcher.py_func, "-checked" if numba.config.BOUNDSCHECK else ""
        self._folder = f"kernels/{_TOOLING}-{source_key(function.__module__)}{checked}"
        self._cache, self._name, self._context = cache_folder(), function.__name__, dispatcher.targetctx

    @property
    def cache_path(self) -> str:
        return str(self._cache / self._folder)

    def read(self, signature: Any) -> bytes | None:
        return recall(self._cache, self._file(signature))

    def claim(self, patience: float = 0.0) -> AbstractContextManager[bool | None]:
        return claim(self._cache, f"{self._folder}/{self._name}".replace("/", "-"), patience)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own cache would refresh the context here. That loads its whole compiler, and scipy with it.
        data = self.read(signature)
        return compiler.CompileResult._rebuild(context, *pickle.loads(data)) if data else None

    def make(self, compile: Callable[..., Any], signature: Any, return_type: Any) -> Any:
        """Compile and keep what was not in the cache, unless another process is already doing so."""
        explain_wait(COMPILING)
        with self.claim(_PATIENCE):
            if result := self.load_overload(signature, self._context):
                self._context.insert_user_function(result.entry_point, result.fndesc, [result.library])
                return result
            result = compile(signature, return_type)
            if not result.library.has_dynamic_globals:  # addresses, which hold in this process alone
                keep(self._cache, self._file(signature), serialize.dumps(result._reduce()))
            return result

    def _file(self, signature: Any) -> str:
        """Machines with different processors or Pythons may share a home folder."""
        machine = self._context.codegen().magic_tuple()
        key = repr((signature, machine, sys.version_info[:2], getattr(sys, "abiflags", "")))
        return f"{self._folder}/{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"


# numba spells out the arguments' types before each of its passes, and ours are long.
numba.types.Record.__repr__ = functools.cache(numba.types.Record.__repr__)
