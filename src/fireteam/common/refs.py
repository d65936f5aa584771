"""Let kernels follow a `Ref`, and copy one record to another.

These cost no more than the loads that they stand for, and cannot be called from Python.
"""

from typing import TYPE_CHECKING, Any, TypeVar

import numba
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from fireteam.common.records import REFERRED, Ref

T = TypeVar("T")


def _item(ref: Any) -> Any:
    return numba.from_dtype(REFERRED[next(iter(ref.fields))])


def _words(builder: Any, ref: Any) -> list[Any]:
    """The address, the rows and the columns."""
    first = builder.bitcast(ref, cgutils.intp_t.as_pointer())
    return [builder.load(cgutils.gep_inbounds(builder, first, index)) for index in range(3)]


def _array_at(ref: Any, dimensions: int) -> Any:
    kind = types.Array(_item(ref), dimensions, "C")

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address, rows, columns = _words(builder, arguments[0])
        array = context.make_array(kind)(context, builder)
        size = cgutils.intp_t(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
        strides = [builder.mul(size, columns), size][-dimensions:]
        data = builder.inttoptr(address, array.data.type)
        shape = [rows, columns][:dimensions]
        context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None)
        return array._getvalue()

    return kind(ref), generate


if TYPE_CHECKING:

    def array_at(ref: Ref[T]) -> list[T]: ...
    def table_at(ref: Ref[T]) -> NDArray[Any]: ...
    def record_at(ref: Ref[T]) -> T: ...
    def copy_record(target: T, source: T) -> None: ...

else:

    @intrinsic
    def array_at(_, ref):
        return _array_at(ref, 1)

    @intrinsic
    def table_at(_, ref):
        return _array_at(ref, 2)

    @intrinsic
    def record_at(_, ref):
        def generate(context, builder, signature, arguments):
            pointer = context.get_value_type(signature.return_type)
            return builder.inttoptr(_words(builder, arguments[0])[0], pointer)

        return _item(ref)(ref), generate

    @intrinsic
    def copy_record(_, target, source):
        """An assignment would do, but the compiler takes seconds over one."""

        def generate(context, builder, signature, arguments):
            cgutils.raw_memcpy(builder, *arguments, cgutils.intp_t(target.size), 1)
            return context.get_dummy_value()

        return (types.void(target, source), generate) if target == source else None
