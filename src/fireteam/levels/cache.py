"""Keep what is slow to make from a map in the cache folder."""

import hashlib
import io
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from fireteam.common.cache import cache_folder, keep, recall, source_key
from fireteam.common.progress import explain_wait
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
    file: str, inputs: object, make: Callable[[], list[Brush]], notes: list[str] | None = None
) -> Solid:
    """What `make` adds to `notes` is kept with the solid, and put there again when that is recalled."""

    def packed() -> bytes:
        buffer, solid = io.BytesIO(), pack(make())
        np.savez(buffer, notes=np.array(notes or [], dtype=str), **solid._asdict())
        return buffer.getvalue()

    with np.load(io.BytesIO(cached(file, (source_key(__name__), inputs), packed, bytes))) as arrays:
        if notes is not None:
            notes[:] = arrays["notes"].tolist()
        return make_solid(*(arrays[name] for name in Solid._fields))


def cached_graph(name: str, inputs: object, make: Callable[[], Graph]) -> Graph:
    def made() -> bytes:
        if not compile_meanwhile():
            explain_wait(f"Making the navigation graph of {name}. It is kept until the map changes.")
        return make().to_bytes()

    return cached("graphs/{}.npz", inputs, made, Graph.from_bytes)
