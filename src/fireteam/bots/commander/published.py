"""A mode's published values, as the terms and places of a domain."""

import re
from collections.abc import Container, Mapping, Sequence

from fireteam.bots.bot import Bot
from fireteam.bots.memory.published import parts_of, positions_in
from fireteam.geometry.vec import Vec

Term = str | int | float


def as_symbol(text: str) -> str:
    """One that a saved problem reads back as itself."""
    symbol = re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")
    return symbol if symbol[:1].isalpha() and symbol != "nil" else f"text-{symbol}"


class PublishedTerms:
    """Rows for the facts. It is made afresh when there is news."""

    def __init__(self, bots: Sequence[Bot], taken: Container[str]) -> None:
        """`taken` has the names of the places that the team has anyway."""
        self.places: dict[str, Vec] = {}
        self.values: list[tuple[str, Term]] = []
        self.entries: list[tuple[str, Term, Term]] = []
        self.personal: list[tuple[str, str, Term]] = []
        self._taken = taken
        told = {bot.name: bot._mind.published for bot in bots}
        first, *others = told.values()
        shared = {
            name: value
            for name, value in first.items()
            if all(name in each and each[name] == value for each in others)
        }
        for name, key, term in self._rows(shared):
            if not isinstance(shared[name], Mapping):
                self.values.append((as_symbol(name), term))
            elif key is not None:
                self.entries.append((as_symbol(name), key if isinstance(key, int) else as_symbol(key), term))
        for bot, published in told.items():
            own = {name: value for name, value in published.items() if name not in shared}
            self.personal += [(bot, as_symbol(name), term) for name, _, term in self._rows(own, f"{bot}-")]

    def _rows(
        self, published: Mapping[str, object], prefix: str = ""
    ) -> list[tuple[str, str | int | None, Term]]:
        """None, and whatever is nested deeper than one list or dict, gives no row."""
        places = {}
        for name, key, position in positions_in(published):
            full = as_symbol(prefix + name if key is None else f"{prefix}{name}-{key}")
            short = as_symbol(prefix + key) if isinstance(key, str) else full
            for each in (short, full, f"published-{full}"):
                if each not in self._taken and self.places.setdefault(each, position) == position:
                    places[name, key] = each
                    break
        rows: list[tuple[str, str | int | None, Term]] = []
        for name, value in published.items():
            for key, part in parts_of(value):
                if isinstance(part, bool | str):
                    rows.append((name, key, as_symbol(str(part))))
                elif isinstance(part, int | float):
                    rows.append((name, key, part))
                elif (name, key) in places:
                    rows.append((name, key, places[name, key]))
        return rows
