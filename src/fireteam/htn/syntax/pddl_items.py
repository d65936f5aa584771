"""Parse the PDDL-style items of a SHOP3 domain. There, a type is a predicate of one argument."""

from collections.abc import Collection, Iterator
from typing import Any

from fireteam.common.errors import Place
from fireteam.htn.syntax.dialects import Dialect
from fireteam.htn.syntax.expressions import is_variable
from fireteam.htn.syntax.model import Axiom, Branch, Method, Operator
from fireteam.htn.syntax.pddl import (
    COMPARISONS,
    OBJECT,
    UPDATES,
    Change,
    Formulas,
    keyed,
    name_of,
    parameters,
    typed_list,
)
from fireteam.htn.syntax.reader import Form, head_of, make_form
from fireteam.htn.terms import Var

_DECLARATIONS = (":functions", ":predicates", ":requirements", ":static")  # which define nothing
PDDL_ITEMS = (":action", ":pddl-method", ":derived", ":types", ":constants", *_DECLARATIONS)
FLUENT = "fluent-value"  # the predicate under which SHOP3 keeps the value of a numeric function

_SIGNS = dict(zip(UPDATES, "+-*/", strict=True))


class PddlItem(Formulas):
    """Parses one item. `fluents` are the names of the domain's numeric functions."""

    def __init__(self, dialect: Dialect, place: Place, fluents: Collection[str]) -> None:
        super().__init__(dialect, place)
        self._fluents = fluents

    def parse(self, form: Form) -> Iterator[Operator | Method | Axiom]:
        match form[0]:
            case ":action":
                yield self._action(form)
            case ":pddl-method":
                yield self._method(form)
            case ":derived":
                yield self._derived(form)
            case ":types":
                for kind, parent in typed_list(form[1:], form.place):
                    if kind != parent:
                        yield self._axiom((parent, "?x"), (self.membership("?x", kind),))
            case ":constants":
                for name, kind in typed_list(form[1:], form.place):
                    yield self._axiom((kind, name), ())

    def _axiom(self, head: Any, body: Any) -> Axiom:
        return Axiom(self.atom(head, "a head"), (self.body(body),), self._place)

    def _members(self, kinds: dict[str, Any]) -> list[Any]:
        return [self.membership(name, kind) for name, kind in kinds.items() if kind != OBJECT]

    def _action(self, form: Form) -> Operator:
        name, given = name_of(form), keyed(form, 2, (":parameters", ":precondition", ":effect", ":cost"))
        kinds = parameters(given.get(":parameters", ()), form.place)
        head = self.atom((name if name.startswith("!") else f"!{name}", *kinds), "a head")
        typed = [make_form(("enforce", each), form.place) for each in self._members(kinds)]
        precondition = self.formula(given.get(":precondition", ()), *typed)
        deletes, adds = self.effect(given.get(":effect", ()))
        step = -1 if self._dialect.effects_backwards else 1  # an action's apply in the order written
        cost = self.lisp(given.get(":cost", 1))
        return Operator(head, precondition, deletes[::step], adds[::step], cost, form.place)

    def _method(self, form: Form) -> Method:
        named = len(form) == 5 and isinstance(form[2], str)
        if len(form) != 4 + named or not head_of(form[1]) or form[1][0][:1] in "?!":
            raise self.error("malformed method", form, "Write (:pddl-method HEAD [NAME] PRECONDITION TASKS)")
        branch = Branch(form[2] if named else "", self.formula(form[-2]), self.task_list(form[-1]))
        return Method(self.atom(form[1], "a head"), (branch,), form.place)

    def _derived(self, form: Form) -> Axiom:
        if len(form) != 3 or not head_of(form[1]) or is_variable(form[1][0]):
            raise self.error("malformed :derived", form, "Write (:derived (NAME ?v - TYPE ...) CONDITION)")
        kinds = parameters(form[1][1:], form.place)
        body = self.formula(form[2], *self._members(kinds))
        return Axiom(self.atom((form[1][0], *kinds), "a head"), (body,), form.place)

    def test(self, item: Any) -> Any:
        if head_of(item) not in (*COMPARISONS, "=") or not self._fluents:
            return item
        lookups: list[Any] = []
        values = [self._number(each, lookups) for each in item[1:]]
        if item[0] == "=" and not lookups:
            return item
        return make_form(("and", *lookups, ("eval", (item[0], *values))), self._place)

    def changes(self, item: Any, adds: bool) -> Iterator[Change]:
        if (
            head_of(item) not in (*UPDATES, "assign")
            or len(item) != 3
            or head_of(item[1]) not in self._fluents
        ):
            yield (), adds, item
            return
        lookups: list[Any] = []
        old, value, new = self._number(item[1], lookups), self._number(item[2], lookups), Var("?new")
        yield (lookups[0],), False, (FLUENT, item[1], old)
        if item[0] == "assign":  # the function may have had no value so far
            del lookups[0]
        else:
            value = (_SIGNS[item[0]], old, value)
        yield (*lookups, ("assign", new, ("eval", value))), True, (FLUENT, item[1], new)

    def _number(self, item: Any, lookups: list[Any]) -> Any:
        """The expression with a variable for each function's value, which a goal in `lookups` finds."""
        if head_of(item) in self._fluents:
            lookups.append((FLUENT, item, Var("?value")))
            return lookups[-1][-1]
        return (item[0], *[self._number(each, lookups) for each in item[1:]]) if head_of(item) else item
