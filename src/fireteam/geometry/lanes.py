"""Test a segment against many boxes at once, one in each lane of the processor's vectors.

Python runs these functions as written. Kernels get the same steps as vector instructions, for which numba has
no words of its own.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from fireteam.geometry.vec import Triple

LANES = 16
_CACHE_LINE = 64  # bytes

Nodes = NDArray[np.int32]  # boxes among them are the bits of single-precision numbers


def aligned(table: Nodes) -> Nodes:
    """A copy in which no vector straddles two cache lines."""
    memory = np.zeros(table.nbytes + _CACHE_LINE, np.uint8)
    copy: Nodes = np.ndarray(table.shape, table.dtype, memory, -memory.ctypes.data % _CACHE_LINE)
    copy[:] = table
    return copy


def lanes_met(table: Nodes, row: int, to_low: Triple, to_high: Triple, inverse: Triple, most: float) -> int:
    """A bit for each box that the segment is in at some time from 0 to `most`, in single precision.

    The row begins with the boxes' low x, low y, low z, high x, high y and high z, LANES of each. The segment
    starts at `to_low` for low sides and at `to_high` for high sides, which is as if the boxes were larger.
    """
    sides = table[row, : 6 * LANES].view(np.float32).reshape(2, 3, LANES)
    with np.errstate(all="ignore"):
        ray = np.array([to_low, to_high, inverse], np.float32)[..., None]
        times = (sides - ray[:2]) * ray[2]
    enter, leave = times.min(axis=0).max(axis=0, initial=0.0), times.max(axis=0).min(axis=0, initial=most)
    return sum(1 << lane for lane in range(LANES) if not enter[lane] > leave[lane])


def lowest_lane(lanes: int) -> int:
    return (lanes & -lanes).bit_length() - 1


def _lanes_met(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table, row, to_low, to_high, inverse, most = arguments
    row = context.cast(builder, row, signature.args[1], types.intp)
    kind, vector, index = signature.args[0], ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)
    table, place = context.make_array(kind)(context, builder, table), [row, cgutils.intp_t(0)]
    first = cgutils.get_item_pointer(
        context, builder, kind, table, place, boundscheck=context.enable_boundscheck
    )
    sides = builder.bitcast(first, vector.as_pointer())

    def spread(number: Any) -> Any:
        one = builder.insert_element(vector(None), builder.fptrunc(number, ir.FloatType()), index(0))
        return builder.shuffle_vector(one, one, ir.VectorType(index, LANES)(None))

    def time_to(side: int, start: Any) -> Any:
        origin, rate = (spread(builder.extract_value(each, side % 3)) for each in (start, inverse))
        bounds = builder.load(builder.gep(sides, [index(side)]), align=4)
        return builder.fmul(builder.fsub(bounds, origin), rate)

    def pick(order: str, a: Any, b: Any) -> Any:
        return builder.select(builder.fcmp_ordered(order, a, b), a, b)

    enter, leave = vector(None), spread(most)
    for axis in range(3):
        low, high = time_to(axis, to_low), time_to(axis + 3, to_high)
        enter, leave = pick(">", pick("<", low, high), enter), pick("<", pick(">", low, high), leave)
    bits = builder.bitcast(builder.fcmp_unordered("<=", enter, leave), ir.IntType(LANES))
    return builder.zext(bits, ir.IntType(64))


def _lowest_lane(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(context.cast(builder, arguments[0], signature.args[0], types.int64), cgutils.true_bit)


type_callable(lanes_met)(lambda _: lambda table, row, to_low, to_high, inverse, most: types.int64)
lower_builtin(lanes_met, types.Array, types.Integer, *[types.Any] * 4)(_lanes_met)
type_callable(lowest_lane)(lambda _: lambda lanes: types.int64)
lower_builtin(lowest_lane, types.Integer)(_lowest_lane)
