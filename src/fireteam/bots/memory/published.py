"""Name the positions among a mode's published values, for plans, strategies and policies alike."""

from collections.abc import Iterator, Mapping
from typing import Any

from fireteam.geometry.vec import Vec

MAX_PLACES = 32


def parts_of(value: object) -> Iterator[tuple[str | int | None, Any]]:
    """A dict's entries, a list's members numbered from 1, or the value alone with no key."""
    if isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, tuple) and not isinstance(value, Vec):
        yield from enumerate(value, 1)
    else:
        yield None, value


def positions_in(published: Mapping[str, object]) -> list[tuple[str, str | int | None, Vec]]:
    """Each with its value's name and its key there, in the order of publishing."""
    parts = ((name, key, part) for name, value in published.items() for key, part in parts_of(value))
    return [each for each in parts if isinstance(each[2], Vec)][:MAX_PLACES]
