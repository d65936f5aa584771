"""Keep what is slow to make from a map in the cache folder."""

import hashlib
import io
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from fireteam.common.cache import cache_folder, keep, recall, source_key
from fireteam.common.progress import explain_wait
from fireteam.common.read_only import read_only
from fireteam.geometry.brushes import Brush
from fireteam.geometry.solid import Solid, make_solid, pack
from fireteam.isolation.precompile import compile_meanwhile
from fireteam.levels.graph import Graph

T = TypeVar("T")


def cached(file: str, inputs: object, make: Callable[[], bytes], read: Callable[[bytes], T]) -> T:
    """`file` is a path in the cache with `{}` for the key, which is a hash of `repr(inputs)`."""
    name = file.format(hashlib.sha256(repr(inputs).encode()).hexdigest()[:32])
    if (data := recall(cache_folder(), name)) is None:
        keep(cache_folder(), name, data := make())
    return read(data)


def cached_solid(
    file: str, inputs: object, make: Callable[[], list[Brush]], extras: dict[str, Any] | None = None
) -> Solid:
    """The arrays that `make` puts in `extras` are kept with the solid, and put there when it is recalled."""

    def packed() -> bytes:
        buffer, solid = io.BytesIO(), pack(make())
        np.savez(buffer, **solid._asdict(), **extras or {})
        return buffer.getvalue()

    with np.load(io.BytesIO(cached(file, (source_key(__name__), inputs), packed, bytes))) as arrays:
        if extras is not None:
            extras |= {name: read_only(arrays[name]) for name in arrays if name not in Solid._fields}
        return make_solid(*(arrays[name] for name in Solid._fields))


def cached_graph(name: str, inputs: object, make: Callable[[], Graph]) -> Graph:
    def made() -> bytes:
        if not compile_meanwhile():
            explain_wait(f"Making the navigation graph of {name}. It is kept until the map changes.")
        return make().to_bytes()

    return cached("graphs/{}.npz", inputs, made, Graph.from_bytes)
