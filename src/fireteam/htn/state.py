"""The facts that hold, in order of age, with indexes that are built when a goal first needs them."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable
from typing import Any

from fireteam.htn.terms import Atom, Term

Table = dict[Any, list[Atom]]


class Index:
    """One way to look up a predicate's facts. `key` gives None for a fact of another shape."""

    __slots__ = ("key", "predicate")

    def __init__(self, predicate: Term, key: Callable[[Atom], Any]) -> None:
        self.predicate = predicate
        self.key = key


class State(dict[Index, Table]):
    """Maps each index to its table. `facts` maps each fact to its age, by which every list is sorted.

    Undoing puts the very same lists back as they were, so a loop over one can pause while the search goes on.
    """

    __slots__ = ("_by_predicate", "_clock", "_homes", "_tables", "facts")

    def __init__(self, facts: Iterable[Atom]) -> None:
        self.facts: dict[Atom, int] = {fact: age for age, fact in enumerate(dict.fromkeys(facts))}
        self._clock = len(self.facts)
        self._by_predicate: Table = {}
        self._tables: dict[Term, list[tuple[Callable[[Atom], Any], Table]]] = {}
        self._homes: dict[Atom, list[list[Atom]]] = {}  # the lists of each fact that has come or gone
        for fact in self.facts:
            self._by_predicate.setdefault(fact[0], []).append(fact)

    def __missing__(self, index: Index) -> Table:
        table: Table = {}
        key_of = index.key
        for fact in self._by_predicate.get(index.predicate, ()):
            if (key := key_of(fact)) is not None:
                table.setdefault(key, []).append(fact)
        self._tables.setdefault(index.predicate, []).append((key_of, table))
        self._homes.clear()
        self[index] = table
        return table

    def _lists(self, fact: Atom) -> list[list[Atom]]:
        lists = self._homes[fact] = [self._by_predicate.setdefault(fact[0], [])]
        for key_of, table in self._tables.get(fact[0], ()):
            if (key := key_of(fact)) is not None:
                lists.append(table.setdefault(key, []))
        return lists

    def add(self, fact: Atom) -> None:
        """Add an absent fact as the newest."""
        self._clock = self.facts[fact] = self._clock + 1
        for facts in self._homes.get(fact) or self._lists(fact):
            facts.append(fact)

    def add_in_front(self, fact: Atom) -> None:
        self._clock += 1
        self.insert(fact, -self._clock)

    def insert(self, fact: Atom, age: int) -> None:
        self.facts[fact] = age
        for facts in self._homes.get(fact) or self._lists(fact):
            insort(facts, fact, key=self.facts.__getitem__)

    def remove(self, fact: Atom) -> int:
        """Remove a present fact, and give its age."""
        ages = self.facts
        for facts in self._homes.get(fact) or self._lists(fact):
            if facts[-1] == fact:
                facts.pop()
            else:
                del facts[bisect_left(facts, ages[fact], key=ages.__getitem__)]
        return ages.pop(fact)

    def renew(self, fact: Atom) -> None:
        """Make a present fact the newest."""
        for facts in self._homes.get(fact) or self._lists(fact):
            if facts[-1] != fact:
                facts.remove(fact)
                facts.append(fact)
        self._clock = self.facts[fact] = self._clock + 1
