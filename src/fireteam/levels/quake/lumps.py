"""What BSP and AAS files share: a signature, a directory of lumps, and tables that index one another."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireteam.common.errors import InputError, Place

MAX_COORDINATE = 262_144.0  # units; the engine's own world ends at half of this

Rows = NDArray[Any]


def read_version(data: bytes, kind: str, signature: bytes, header_bytes: int, place: Place) -> int:
    if not signature.startswith(data[:4]):
        cause = f"this is not a Quake III {kind} file: it does not begin with {signature.decode()}"
        raise InputError(cause, place)
    if len(data) < header_bytes:
        cause = f"the {kind} file is truncated: it has {len(data)} bytes, and its header needs {header_bytes}"
        raise InputError(cause, place, "Get a fresh copy")
    return int.from_bytes(data[4:8], "little", signed=True)


class Lumps:
    def __init__(self, data: bytes, directory: bytes, kind: str, place: Place) -> None:
        self._data, self._kind, self._place = data, kind, place
        self._spans: list[tuple[int, int]] = list(struct.iter_unpack("<2i", directory))
        if any(offset < 0 or length < 0 for offset, length in self._spans):
            raise self.damaged("its directory holds a negative number")
        needed = max((offset + length for offset, length in self._spans if length), default=0)
        if needed > len(data):
            cause = f"the {kind} file is truncated: it has {len(data):,} of {needed:,} bytes"
            raise InputError(cause, place, "Get a fresh copy")

    def damaged(self, how: str) -> InputError:
        return InputError(f"the {self._kind} file is damaged: {how}", self._place, "Get a fresh copy")

    def table(self, number: int, what: str, row: Any, most: int) -> Rows:
        """The lump as an array whose rows have the numpy type `row`."""
        (offset, length), layout = self._spans[number], np.dtype(row)
        count, rest = divmod(length, layout.itemsize)
        if rest:
            raise self.damaged(f"its {what} end in the middle of one")
        self.limit(count, most, what)
        return np.frombuffer(self._data, layout, count, offset if count else 0)

    def limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            raise InputError(f"the map has {count:,} {what}, over the limit of {most:,}", self._place)

    def check_indices(self, firsts: Rows, counts: Rows | int, table: Rows, what: str) -> None:
        """Each run of `counts` rows from `firsts` must lie within `table`."""
        ends = firsts.astype(np.int64) + counts
        if np.any((ends != firsts) & ((firsts < 0) | (ends < firsts) | (ends > len(table)))):
            raise self.damaged(f"it refers to {what} that it does not have")

    def check_coordinates(self, values: Rows, what: str) -> None:
        with np.errstate(invalid="ignore"):
            if not np.all(np.abs(values) <= MAX_COORDINATE):
                raise self.damaged(f"its {what} are not all numbers within {MAX_COORDINATE:,.0f} units")
