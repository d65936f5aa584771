"""The types, constants, predicates and tasks that an HDDL domain declares."""

from dataclasses import dataclass, field
from typing import Any

from fireteam.common.errors import InputError, Place
from fireteam.common.findings import Problems
from fireteam.htn.limits import MAX_TYPES
from fireteam.htn.syntax.pddl import OBJECT
from fireteam.htn.terms import Term, brief

TYPE = "type:"  # the fact (type:cup mug) says that a mug is a cup

Kind = frozenset[str]  # all the types of one object


@dataclass
class Declarations:
    parents: dict[str, set[str]] = field(default_factory=lambda: {OBJECT: set()})
    constants: dict[Term, Kind] = field(default_factory=dict)
    predicates: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the types of the parameters
    tasks: dict[str, tuple[str, ...]] = field(default_factory=dict)  # likewise, and actions too
    _kinds: dict[str, Kind] = field(default_factory=dict)

    def add_type(self, name: str, parent: str, place: Place) -> None:
        self.parents.setdefault(name, {OBJECT}).add(parent)
        self.parents.setdefault(parent, {OBJECT})
        self._kinds.clear()
        if len(self.parents) > MAX_TYPES:
            raise InputError(f"the domain has more than the limit of {MAX_TYPES:,} types", place)

    def type_named(self, name: Any, place: Place, found: Problems) -> str:
        if name in self.parents:
            return str(name)
        cure = found.suggest(brief(name), self.parents, "Declare it in (:types ...)")
        found.error(place, f"unknown type {brief(name)!r}", cure)
        return OBJECT

    def kind(self, name: str) -> Kind:
        """The type and all those above it."""
        if name not in self._kinds:
            kind, waiting = {name}, [name]
            while waiting:
                new = self.parents[waiting.pop()] - kind
                kind |= new
                waiting += new
            self._kinds[name] = frozenset(kind)
        return self._kinds[name]

    def overlap(self, first: str, second: str) -> bool:
        """Whether some type lies below both."""
        both = {first, second}
        return any(both <= self.kind(each) for each in (*both, *self.parents))
