"""Keep what is slow to make from a map in the cache folder."""

import contextlib
import hashlib
from collections.abc import Callable
from typing import TypeVar

from fireteam.common.cache import cache_folder
from fireteam.common.errors import InputError
from fireteam.common.files import write_file

T = TypeVar("T")


def kept(file: str, inputs: object, make: Callable[[], bytes], read: Callable[[bytes], T]) -> T:
    """`file` is a path in the cache with `{}` for the key, which is a hash of `repr(inputs)`."""
    path = cache_folder() / file.format(hashlib.sha256(repr(inputs).encode()).hexdigest()[:32])
    with contextlib.suppress(Exception):  # absent, or damaged in any of the ways that zip and numpy report
        return read(path.read_bytes())
    data = make()
    with contextlib.suppress(InputError):  # a full disk costs only time
        write_file(path, data)
    return read(data)
