"""Records: plain memory that Python and kernels both read and write as `body.on_ground`.

Python sees a ctypes structure, whose fields are far quicker to reach than numpy's;
a kernel sees the same bytes as one element of a structured array.
"""

import ctypes
import functools
import mmap
import struct
import typing
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar

import numpy as np

if TYPE_CHECKING:

    class Record: ...  # without ctypes' catch-all attributes, so that mypy finds a misspelt field
else:
    Record = ctypes.Structure

R = TypeVar("R", bound=Record)
T = TypeVar("T")

Xyz = Annotated[list[float], 3]

_SCALARS = {float: ctypes.c_double, int: ctypes.c_int64, bool: ctypes.c_bool}
_CODES = {ctypes.c_double: "d", ctypes.c_int64: "q", ctypes.c_bool: "?"}


class Ref(Generic[T]):
    """A field that refers to memory elsewhere: an array of T, a table of T, or one record.

    Python sets it with `refer`, and kernels follow it with the functions of `common.refs`.
    """


REFERRED: dict[str, np.dtype[Any]] = {}  # what a `Ref` leads to, by the name of its first field


def record(cls: type[R]) -> type[R]:
    """Lay out a `Record` by its annotations: numbers, records, `Ref`s or `Annotated[list[...], size]`."""
    fields = [(name, _layout(hint)) for name, hint in cls.__annotations__.items()]
    setattr(cls, "_fields_", fields)  # noqa: B010
    return cls


def _layout(hint: Any) -> Any:
    if typing.get_origin(hint) is Annotated:
        items, size = typing.get_args(hint)
        return _layout(typing.get_args(items)[0]) * size
    if typing.get_origin(hint) is Ref:
        return _ref_layout(typing.get_args(hint)[0])
    return _SCALARS.get(hint, hint)


@functools.cache
def _ref_layout(item: type) -> Any:
    """numba tells records apart by their fields, so the address's field is named after the item."""
    name = f"{item.__module__}.{item.__name__}".replace(".", "_")
    REFERRED[name] = _dtype_of(_layout(item))
    fields = [(each, ctypes.c_int64) for each in (name, "rows", "columns")]
    return type("Ref", (ctypes.Structure,), {"_fields_": fields})


_dtype_of: Callable[[Any], np.dtype[Any]] = functools.cache(np.dtype)  # numba knows a dtype by its identity


def allocate(kind: type[R], count: int = 1) -> list[R]:
    """Records of zeros. They have room for the largest match, but only the pages in use take up memory."""
    layout: Any = kind
    pages = mmap.mmap(-1, max(1, ctypes.sizeof(layout) * count), access=mmap.ACCESS_COPY)
    return typing.cast(list[R], (layout * count).from_buffer(pages))


def share(records: R | list[R]) -> list[R]:
    """A record, or an array of them, as the array that a kernel takes. Both name the same memory."""
    memory: Any = records
    kind = getattr(memory, "_type_", type(memory))
    return typing.cast(
        list[R], np.ndarray(ctypes.sizeof(memory) // ctypes.sizeof(kind), _dtype_of(kind), memory)
    )


def refer(ref: Ref[Any], target: Any) -> None:
    """Point `ref` at an array or a record. Whoever owns `ref` must keep `target` alive."""
    field: Any = ref
    name = field._fields_[0][0]
    if isinstance(target, np.ndarray):
        kind, address, shape = (
            target.dtype,
            target.ctypes.data if target.flags.c_contiguous else 0,
            target.shape,
        )
    else:
        kind = _dtype_of(getattr(target, "_type_", type(target)))
        address, shape = ctypes.addressof(target), (ctypes.sizeof(target) // kind.itemsize,)
    if (kind is not REFERRED[name] and kind != REFERRED[name]) or not address:
        raise TypeError(f"expected an unbroken array of {REFERRED[name]}, not one of {kind}")
    setattr(field, name, address)
    field.rows, field.columns = shape[0], shape[-1]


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
    """For the `struct` module: these fields, such as "life.health", with those between as padding."""
    codes = "="
    for name in names:
        offset, layout = 0, typing.cast(Any, kind)
        for part in name.split("."):
            offset, layout = offset + getattr(layout, part).offset, dict(layout._fields_)[part]
        gap = offset - struct.calcsize(codes)
        if gap < 0:
            raise ValueError(f"{name} is out of order")
        count = getattr(layout, "_length_", 0)
        codes += f"{gap}x{count or 1}{_CODES[layout._type_ if count else layout]}"
    return struct.Struct(codes)


def bytes_of(record: Any) -> memoryview:
    return memoryview(record).cast("B")


class Rows:
    """One of a record's lists, as tuples of numbers."""

    def __init__(self, owner: Any, field: str, kind: Any, *names: str) -> None:
        fields = layout_of(kind, *(names or kind.__annotations__))
        self.layout = struct.Struct(f"{fields.format}{ctypes.sizeof(kind) - fields.size}x")
        self.start = getattr(owner, field).offset

    def of(self, memory: memoryview, count: int) -> Iterator[tuple[Any, ...]]:
        """The first `count`, from the `bytes_of` the owner."""
        return self.layout.iter_unpack(memory[self.start : self.start + count * self.layout.size])

    def write(self, owner: Any, values: Sequence[tuple[Any, ...]], first: int = 0) -> int:
        """Gives their count."""
        at, layout = self.start + first * self.layout.size, self.layout
        for row in values:
            layout.pack_into(owner, at, *row)
            at += layout.size
        return len(values)
