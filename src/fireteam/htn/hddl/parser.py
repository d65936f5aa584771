"""Parse an HDDL domain into operators and methods. A parameter's type becomes a condition."""

from dataclasses import replace
from typing import Any

from fireteam.common.errors import InputError, Place, unknown
from fireteam.common.findings import Problems
from fireteam.htn.hddl.declarations import TYPE, Declarations
from fireteam.htn.hddl.items import NETWORK_KEYS, Item
from fireteam.htn.syntax.dialects import HDDL
from fireteam.htn.syntax.expressions import is_variable
from fireteam.htn.syntax.model import Branch, Definitions, Method, Operator
from fireteam.htn.syntax.pddl import OBJECT, equality, keyed, name_of, typed_list
from fireteam.htn.syntax.reader import Form, find_definitions, head_of, place_of
from fireteam.htn.terms import brief

_SECTIONS = (":requirements", ":types", ":constants", ":predicates", ":functions")
_SECTIONS_AND_ITEMS = (*_SECTIONS, ":task", ":method", ":action")
_ACTION_KEYS = (":parameters", ":precondition", ":effect")


def parse_hddl(form: Form, forms: Form) -> tuple[Definitions, Declarations]:
    """`form` is a `(define (domain NAME) ...)` among a file's `forms`."""
    for stray in forms:
        if head_of(stray) in _SECTIONS_AND_ITEMS:
            cure = "Look for a ')' too many above it"
            raise InputError(f"this {stray[0]} is outside the domain", stray.place, cure)
    sections: dict[str, list[Form]] = {name: [] for name in _SECTIONS_AND_ITEMS}
    for item in form[2:]:
        kind = head_of(item) or brief(item)
        if kind not in sections or not isinstance(item, Form):
            raise unknown("domain item", kind, sections, place_of(item, form.place))
        sections[kind].append(item)
    parser = _Parser(Definitions(name_of(form[1]), form.place))
    parser.declare_types(sections[":types"], form)
    parser.declare_names(sections)
    parser.define(sections[":action"], sections[":method"])
    return parser.definitions, parser.declared


class _Parser:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions, self.declared = definitions, Declarations()
        self._found = Problems()
        self._places: dict[tuple[str, str], Place] = {}

    def _item(self, form: Form) -> Item:
        return Item(self.declared, self.declared.constants, self._found, form.place)

    def _claim(self, what: str, name: str, place: Place) -> str:
        if (first := self._places.setdefault((what, name), place)) != place:
            raise InputError(
                f"the {what} {name!r} is already defined on line {first.line}", place, "Rename one"
            )
        return name

    def declare_types(self, sections: list[Form], whole: Form) -> None:
        for section in sections:
            for name, parent in typed_list(section[1:], section.place):
                if type(name) is not str or type(parent) is not str:
                    cure = "For a type with two parents, write it twice"
                    raise InputError(
                        f"{brief((name, '-', parent))} does not declare a type", section.place, cure
                    )
                self.declared.add_type(name, parent, section.place)
        for either in find_definitions(whole, "either"):
            names = sorted(self.declared.type_named(each, either.place, self._found) for each in either[1:])
            for name in names:
                self.declared.add_type(name, "-or-".join(names), either.place)

    def declare_names(self, sections: dict[str, list[Form]]) -> None:
        declared = self.declared
        for section in sections[":constants"]:
            for name, kind in typed_list(section[1:], section.place):
                if is_variable(name):
                    raise InputError(f"the constant {name} is a variable", section.place, "Remove its '?'")
                types = declared.kind(declared.type_named(kind, section.place, self._found))
                name = HDDL.term(name)
                declared.constants[name] = types | declared.constants.get(name, {OBJECT})
        for section in sections[":predicates"]:
            for form in section[1:]:
                if not head_of(form):
                    cause, cure = f"expected a predicate, found {brief(form)}", "Write (NAME ?v - TYPE ...)"
                    raise InputError(cause, place_of(form, section.place), cure)
                name = self._claim("predicate", form[0], form.place)
                if name.startswith(TYPE):
                    cause = f"a predicate's name cannot begin with {TYPE!r}"
                    raise InputError(cause, form.place, "Rename it")
                declared.predicates[name] = self._types(form, form[1:])
        for form in sections[":task"] + sections[":action"]:
            name = self._claim("task", name_of(form), form.place)
            keys = _ACTION_KEYS if form[0] == ":action" else (":parameters",)
            declared.tasks[name] = self._types(form, keyed(form, 2, keys).get(":parameters", ()))
            self.definitions.tasks[name] = []

    def _types(self, form: Form, parameters: Any) -> tuple[str, ...]:
        return tuple(self._item(form).declare(parameters).values())

    def define(self, actions: list[Form], methods: list[Form]) -> None:
        tasks = self.definitions.tasks
        operators = [self._action(form) for form in actions]
        default = 1 if all(each.cost is None for each in operators) else 0
        for operator in operators:
            tasks[operator.head[0]].append(replace(operator, cost=operator.cost or default))
        for method in map(self._method, methods):
            ways = tasks.get(method.head[0], [])
            if ways and isinstance(ways[0], Operator):
                cause = f"{method.head[0]!r} is an action, so it can have no method"
                self._found.error(method.place, cause, "Declare a :task of another name")
            else:
                ways.append(method)
        for name in (name for name, ways in tasks.items() if not ways):
            self._found.warn(self._places["task", name], f"the task {name!r} has no method", "Write one")
        self.definitions.axioms["=", 2] = [equality(self.definitions.place)]
        self.definitions.findings = self._found.in_order()

    def _action(self, form: Form) -> Operator:
        given, item = keyed(form, 2, _ACTION_KEYS), self._item(form)
        head = item.term((form[1], *item.declare(given.get(":parameters", ()))))
        precondition = item.precondition(given.get(":precondition", ()))
        deletes, adds = item.effect(given.get(":effect", ()))
        return Operator(head, precondition, deletes, adds, item.cost, form.place)

    def _method(self, form: Form) -> Method:
        name = self._claim("method", name_of(form), form.place)
        given, item = keyed(form, 2, (":task", ":precondition", *NETWORK_KEYS)), self._item(form)
        if ":task" not in given:
            raise InputError(f"the method {name!r} has no :task", form.place, "Add :task (NAME ?v ...)")
        item.declare(given.get(":parameters", ()))
        item.task_types(given[":task"])
        subtasks = item.network(given)
        precondition = item.precondition(given.get(":precondition", ()), given.get(":constraints", ()))
        return Method(item.term(given[":task"]), (Branch(name, precondition, subtasks),), form.place)
