"""A reader, sound inputs to start from, and what the product goes on to do with what it read."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from fuzz import mutations
from support.paths import ROOT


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
