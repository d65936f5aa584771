"""A reader, sound inputs to start from, and what the product goes on to do with what it read."""

import contextlib
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fuzz import mutations
from support.paths import ROOT

from fireteam.common.errors import InputError

is_warming_up = False  # every use is then made, so that all is imported and compiled


class Target(NamedTuple):
    """`use` may raise InputError. Anything else is a fault."""

    use: Callable[[Path], object]
    suffix: str
    seeds: Callable[[], list[bytes]]
    watched: tuple[str, ...]  # the packages and modules whose coverage guides the fuzzer
    mutate: Callable = mutations.text

    def run(self, data, folder):
        (path := folder / f"input{self.suffix}").write_bytes(data)
        self.use(path)


def files(*patterns):
    return lambda: [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def samples(*patterns):
    return files(*(f"tests/promises/samples/{pattern}" for pattern in patterns))


def now_and_then(path, every):
    """True for one input in so many, for a use that takes far longer than the reading."""
    return is_warming_up or zlib.crc32(path.read_bytes()) % every == 0


@contextlib.contextmanager
def no_refusal():
    try:
        yield
    except InputError as error:
        raise AssertionError(f"its own output is refused: {error}") from error
