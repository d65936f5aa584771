"""Records: plain memory that Python and kernels both read and write as `body.on_ground`.

Python sees a ctypes structure, whose fields are far quicker to reach than numpy's;
a kernel sees the same bytes as one element of a structured array.
"""

import ctypes
import functools
import struct
import typing
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import numpy as np

if TYPE_CHECKING:

    class Record: ...  # without ctypes' catch-all attributes, so that mypy finds a misspelt field
else:
    Record = ctypes.Structure

R = TypeVar("R", bound=Record)

Xyz = Annotated[list[float], 3]

_SCALARS = {float: ctypes.c_double, int: ctypes.c_int64, bool: ctypes.c_bool}
_CODES = {ctypes.c_double: "d", ctypes.c_int64: "q", ctypes.c_bool: "?"}


def record(cls: type[R]) -> type[R]:
    """Lay out a `Record` by its annotations: float, int, bool, a record, or `Annotated[list[...], size]`."""
    fields = [(name, _layout(hint)) for name, hint in cls.__annotations__.items()]
    setattr(cls, "_fields_", fields)  # noqa: B010
    return cls


def _layout(hint: Any) -> Any:
    if typing.get_origin(hint) is Annotated:
        items, size = typing.get_args(hint)
        return _layout(typing.get_args(items)[0]) * size
    return _SCALARS.get(hint, hint)


_dtype_of: Callable[[Any], np.dtype[Any]] = functools.cache(np.dtype)  # numba knows a dtype by its identity


def share(instance: R) -> list[R]:
    """The record as the one-element array that a kernel takes. Both name the same memory."""
    return typing.cast(list[R], np.frombuffer(typing.cast(bytes, instance), _dtype_of(type(instance))))


def copy_fields(source: object, target: Record) -> None:
    """Fill each field of `target` from the attribute of that name, where `source` has one."""
    for name in type(target).__annotations__:
        if hasattr(source, name):
            setattr(target, name, getattr(source, name))


def clear(instance: Record) -> None:
    memory: Any = instance
    ctypes.memset(ctypes.addressof(memory), 0, ctypes.sizeof(memory))


def memory_of(array: list[Any], count: int) -> memoryview:
    """The bytes of the first `count` items in a field that holds an array. They are not copied."""
    memory: Any = array
    return memoryview(memory).cast("B")[: count * ctypes.sizeof(memory._type_)]


def reader(kind: type[R], *names: str) -> Callable[[R], tuple[Any, ...]]:
    """Reads several fields of numbers in one go, named in the record's order. An array gives each item."""
    return typing.cast(Callable[[R], tuple[Any, ...]], layout_of(kind, *names).unpack_from)


def layout_of(kind: type[Record], *names: str) -> struct.Struct:
    """For the `struct` module: these fields, with the others between them as padding."""
    codes, fields = "=", dict(getattr(kind, "_fields_"))  # noqa: B009
    for name in names:
        gap = getattr(kind, name).offset - struct.calcsize(codes)
        if gap < 0:
            raise ValueError(f"{name} is out of order")
        count = getattr(fields[name], "_length_", 0)
        codes += f"{gap}x{count or 1}{_CODES[fields[name]._type_ if count else fields[name]]}"
    return struct.Struct(codes)
