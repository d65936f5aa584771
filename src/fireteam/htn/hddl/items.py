"""Parse one action, method or problem of HDDL, and check its names against the declarations."""

import heapq
from collections.abc import Iterator, Mapping
from typing import Any

from fireteam.common.errors import InputError, Place, unknown
from fireteam.common.findings import Problems
from fireteam.htn.hddl.declarations import TYPE, Declarations, Kind
from fireteam.htn.limits import MAX_GOALS
from fireteam.htn.syntax.dialects import HDDL
from fireteam.htn.syntax.expressions import is_variable
from fireteam.htn.syntax.model import Call, Goal, Group, PartialOrder, TaskList, in_sequence
from fireteam.htn.syntax.pddl import COMPARISONS, UPDATES, Change, Formulas, parameters
from fireteam.htn.syntax.reader import head_of, make_form, place_of
from fireteam.htn.terms import Atom, Term, brief

_SUBTASKS = (":ordered-subtasks", ":ordered-tasks", ":subtasks", ":tasks")
NETWORK_KEYS = (":parameters", *_SUBTASKS, ":ordering", ":order", ":constraints")

_CONNECTIVES = ("and", "or", "not", "imply", "forall", "exists")
_COST = ("increase", ("total-cost",))
_NO_NUMBERS = "Of numeric functions, only (increase (total-cost) NUMBER) is supported"


def conjuncts(item: Any) -> list[Any]:
    """The parts of `()`, `(and ...)` or a single form."""
    if head_of(item) == "and":
        return [part for each in item[1:] for part in conjuncts(each)]
    return [] if item == () else [item]


class Item(Formulas):
    """An unknown name goes to `found`, so that all can be listed. A malformed item is an InputError."""

    def __init__(
        self, declared: Declarations, objects: Mapping[Term, Kind], found: Problems, place: Place
    ) -> None:
        super().__init__(HDDL, place)
        self._declared, self._objects, self._found = declared, objects, found
        self._types: dict[Any, str] = {}  # of the variables
        self._typing: list[Goal] = []  # which say so
        self._names: dict[str, list[str]] = {}  # to suggest, by where they are declared
        self.cost: float | None = None

    def declare(self, items: Any) -> dict[str, str]:
        """Take in the parameters, and give their types."""
        self._place = place_of(items, self._place)
        kinds = parameters(items, self._place)
        if len(kinds) > MAX_GOALS:
            raise self.error(f"there are more than the limit of {MAX_GOALS} parameters", items)
        for name, kind in kinds.items():
            self._require(self.membership(name, kind))
        return {name: self._types[name] for name in kinds}

    def precondition(self, *items: Any) -> Goal:
        """The types of the parameters, and then each of the conditions."""
        parts = self.formula(make_form(("and", *conjuncts(("and", *items))), self._place)).parts[0].parts
        return Goal("list", self._place, (), (*self._typing, *parts))

    def _require(self, membership: Any) -> None:
        self._typing.append(self.body(membership))

    def membership(self, variable: Any, kind: Any) -> Any:
        name = self._type_named(kind)
        self._types.setdefault(variable, name)
        return make_form((TYPE + name, variable), self._place)

    def _type_named(self, kind: Any) -> str:
        if head_of(kind) != "either":
            return self._declared.type_named(kind, self._place, self._found)
        names = sorted(self._declared.type_named(each, self._place, self._found) for each in kind[1:])
        if (union := "-or-".join(names)) not in self._declared.parents:
            raise self.error(
                "either can be used only in a domain's parameters", kind, "Declare a type for it"
            )
        return union

    def _is_keyword(self, item: Any) -> bool:
        return head_of(item) in _CONNECTIVES or head_of(item) in COMPARISONS

    def _keyword(self, name: Any, item: Any, place: Place) -> Goal:
        if name in COMPARISONS:
            return Goal("test", place, (Call(name, self.term(item[1:]), place),))
        return super()._keyword(name, item, place)

    def atom(self, item: Any, what: str) -> Atom:
        atom: Atom = self.term(item)
        return atom

    def test(self, item: Any) -> Any:
        name = head_of(item)
        if name == "sortof" and len(item) == 4 and item[2] == "-":
            self._check_arguments(item[:2])
            return make_form((TYPE + self._type_named(item[3]), item[1]), self._place)
        if name == "=" or name in COMPARISONS:
            if len(item) != 3:
                raise self.error(f"malformed {name}", item, f"Write ({name} A B)")
            self._check_arguments(item)
        else:
            self.check(item, "predicate", self._declared.predicates)
        return item

    def _all_changes(self, item: Any, conditions: tuple[Any, ...]) -> Iterator[Change]:
        if conditions and head_of(item) and item[:2] == _COST:
            raise self.error("a cost cannot stand within when or forall", item, "Give each case an action")
        return super()._all_changes(item, conditions)

    def changes(self, item: Any, adds: bool) -> Iterator[Change]:
        if head_of(item) not in UPDATES or item[0] in self._declared.predicates:
            self.check(item, "predicate", self._declared.predicates)
            yield (), adds, item
        elif adds and item[:2] == _COST and len(item) == 3 and type(item[2]) in (int, float):
            self.cost = (self.cost or 0) + item[2]
        else:
            raise self.error(f"cannot compute {brief(item)}", item, _NO_NUMBERS)

    def check(self, item: Any, what: str, known: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
        """Check an atom or a task, and give the types that its arguments must have if it is well formed."""
        self._place = place = place_of(item, self._place)
        name = head_of(item)
        if name is None or is_variable(name) or name in _CONNECTIVES:
            cure = "Write (NAME ARGUMENT ...), and join several with (and ...)"
            raise self.error(f"expected a {what}, found {brief(item)}", item, cure)
        self._check_arguments(item)
        if name not in known:
            where = "(:predicates ...)" if what == "predicate" else "a :task or an :action"
            self._found.error(place, f"unknown {what} {name!r}", self._suggest(name, known, where))
            return ()
        wanted, count = known[name], len(item) - 1
        if len(wanted) != count:
            cause = f"the {what} {name!r} is given {count} argument{'s' * (count != 1)}"
            self._found.error(place, f"{cause}, but takes {len(wanted)}")
            return ()
        for argument, kind in zip(item[1:], wanted, strict=True):
            if not self._may_be(argument, kind):
                is_certain = what == "task" and argument in self._objects
                report = self._found.error if is_certain else self._found.warn
                report(place, f"{name!r} needs something of type {kind} where it is given {brief(argument)}")
        return wanted

    def _may_be(self, argument: Any, kind: str) -> bool:
        if argument in self._objects:
            return kind in self._objects[argument]
        return argument not in self._types or self._declared.overlap(self._types[argument], kind)

    def _check_arguments(self, item: Any) -> None:
        for argument in item[1:]:
            if argument in self._types or argument in self._objects or type(argument) in (int, float):
                continue
            if argument == "." or (isinstance(argument, tuple) and argument):
                cure = _NO_NUMBERS if item[0] in ("=", *COMPARISONS) else "Look for a missing ')' before it"
                raise self.error(f"expected a name or a variable, found {brief(argument)}", argument, cure)
            name = brief(argument)
            if is_variable(argument):
                cure = self._suggest(name, self._types, ":parameters")
                self._found.error(self._place, f"unknown variable {name}", cure)
            else:
                cure = self._suggest(name, self._objects, "(:constants ...) or a problem's (:objects ...)")
                self._found.error(self._place, f"unknown object {name!r}", cure)

    def _suggest(self, name: str, known: Mapping[Any, Any], where: str) -> str:
        if where not in self._names:
            self._names[where] = list(map(brief, known))
        return self._found.suggest(name, self._names[where], f"Declare it in {where}")

    def network(self, given: Mapping[str, Any]) -> TaskList:
        """The subtasks, in an order that the constraints allow, and as near to the written one as may be."""
        keys = [key for key in _SUBTASKS if key in given]
        if keys[1:]:
            raise self.error(f"{keys[0]} and {keys[1]} exclude each other", given[keys[1]], "Keep one")
        labels: dict[Any, int] = {}
        tasks, places = list[Atom](), list[Place]()
        for item in conjuncts(given[keys[0]]) if keys else ():
            if head_of(item) and len(item) == 2 and head_of(item[1]):
                if labels.setdefault(item[0], len(tasks)) != len(tasks):
                    raise self.error(f"the label {item[0]!r} comes twice", item, "Rename one")
                item = item[1]
            tasks.append(self._subtask(item))
            places.append(self._place)
        ordered = bool(keys) and keys[0].startswith(":ordered")
        followers = [{each + 1} if ordered and each + 1 < len(tasks) else set() for each in range(len(tasks))]
        for item in conjuncts(("and", given.get(":ordering", ()), given.get(":order", ()))):
            first, second = self._ordering(item, labels)
            followers[first].add(second)
        order, total = _sorted(followers, self._place)
        moved = {old: new for new, old in enumerate(order)}
        partial = PartialOrder(tuple(tuple(sorted(moved[each] for each in followers[old])) for old in order))
        layout = in_sequence(len(tasks)) if total else Group(True, (partial,))
        return TaskList(tuple(tasks[each] for each in order), tuple(places[each] for each in order), layout)

    def _subtask(self, item: Any) -> Atom:
        """Whoever gives a task sees to the types of its arguments, so its methods need not."""
        for argument, kind in zip(item[1:] if head_of(item) else (), self.task_types(item), strict=False):
            if argument in self._types and kind not in self._declared.kind(self._types[argument]):
                self._require(self.membership(argument, kind))
        return self.atom(item, "a task")

    def task_types(self, item: Any) -> tuple[str, ...]:
        return self.check(item, "task", self._declared.tasks)

    def _ordering(self, item: Any, labels: dict[Any, int]) -> list[int]:
        self._place = place_of(item, self._place)
        if not isinstance(item, tuple) or len(item) != 3 or "<" not in item[:2]:
            raise self.error(f"expected an ordering, found {brief(item)}", item, "Write (< LABEL LABEL)")
        pair = (item[1] if item[0] == "<" else item[0], item[2])
        for label in pair:
            if label not in labels:
                raise unknown("label", brief(label), labels, self._place)
        return [labels[label] for label in pair]


def _sorted(followers: list[set[int]], place: Place) -> tuple[list[int], bool]:
    """The positions with each before its followers, and whether that is the only such order."""
    waits = [0] * len(followers)
    for later in followers:
        for each in later:
            waits[each] += 1
    ready, order, total = [each for each, count in enumerate(waits) if not count], [], True
    while ready:
        total = total and len(ready) == 1
        order.append(heapq.heappop(ready))
        for each in followers[order[-1]]:
            waits[each] -= 1
            if not waits[each]:
                heapq.heappush(ready, each)
    if len(order) < len(followers):
        raise InputError("the ordering has a cycle", place, "Remove one of its constraints")
    return order, total
