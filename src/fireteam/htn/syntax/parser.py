"""Parse a `defdomain` into its operators, methods and axioms."""

from collections.abc import Iterator
from typing import Any

from fireteam.common.errors import Finding, InputError, unknown
from fireteam.htn.syntax.dialects import Dialect, is_short_operator, respell_jshop1
from fireteam.htn.syntax.expressions import Expressions, is_variable
from fireteam.htn.syntax.includes import with_includes
from fireteam.htn.syntax.model import Axiom, Branch, Call, Definitions, Goal, Method, Operator
from fireteam.htn.syntax.pddl import equality, find_defines
from fireteam.htn.syntax.pddl_items import PDDL_ITEMS, PddlItem
from fireteam.htn.syntax.reader import ITEMS, Form, find_definitions, head_of, place_of, unquoted
from fireteam.htn.terms import Atom, Text, brief

_KNOWN_ITEMS = dict.fromkeys((*ITEMS, *PDDL_ITEMS, ":include"))
_OP_KEYS = (":precond", ":delete", ":add", ":cost")


def parse_definitions(forms: Form, dialect: Dialect) -> Definitions:
    """The last domain of a file, which is the one that Lisp would leave current."""
    found = list(find_definitions(forms, "defdomain"))
    if not found:
        cure = "Write (defdomain NAME (ITEM ...)), or in HDDL (define (domain NAME) ITEM ...)"
        if find_defines(forms, "problem") or any(find_definitions(forms, "defproblem")):
            cure = "It holds a problem; give the domain's file first"
        raise InputError("no domain in this file", forms.place, cure)
    form = respell_jshop1(found[-1]) if dialect.spells_list else found[-1]
    for stray in (*form[3:], *forms):
        if head_of(stray) in ITEMS:
            cause = f"this {stray[0]} is outside the domain's list of items"
            raise InputError(cause, stray.place, "Look for a ')' too many above it")
    if len(form) != 3 or not isinstance(form[2], tuple) or head_of(unquoted(form[2])):
        raise InputError("malformed defdomain", form.place, "Write (defdomain NAME (ITEM ...))")
    definitions = Definitions(head_of(form[1]) or brief(form[1]), form.place)
    items = with_includes(unquoted(form[2]))
    functions = (each for item in items if head_of(item) == ":functions" for each in item[1:])
    definitions.fluents.update(filter(None, map(head_of, functions)))
    if any(head_of(item) in PDDL_ITEMS for item in items):
        definitions.axioms["=", 2] = [equality(form.place)]
    for item in items:
        place, kind = place_of(item, form.place), head_of(item)
        if kind not in _KNOWN_ITEMS:
            raise unknown("domain item", kind or brief(item), _KNOWN_ITEMS, place)
        for inner in item:
            if head_of(inner) in ITEMS:
                raise InputError(f"this {kind} holds the next {inner[0]}", place, "Add the missing ')'")
        for each in _parse_item(item, dialect, definitions):
            if isinstance(each, Axiom):
                definitions.axioms.setdefault((each.head[0], len(each.head) - 1), []).append(each)
            else:
                definitions.tasks.setdefault(each.head[0], []).append(each)
    return definitions


def _parse_item(
    form: Form, dialect: Dialect, definitions: Definitions
) -> Iterator[Operator | Method | Axiom]:
    parse = Expressions(dialect, form.place)
    if form[0] in PDDL_ITEMS:
        yield from PddlItem(dialect, form.place, definitions.fluents).parse(form)
    elif form[0] == ":method":
        yield _method(form, parse, definitions.findings if dialect.lisp else None)
    else:
        yield _axiom(form, parse) if form[0] == ":-" else _operator(form, parse)


def _head(form: Form, position: int, parse: Expressions) -> Atom:
    if len(form) <= position:
        raise parse.error(f"this {form[0]} has no head", form)
    head = parse.atom(form[position], "a head")
    if is_variable(head[0]):
        raise parse.error("a head must begin with a name, not a variable", form[position])
    return head


def _operator(form: Form, parse: Expressions) -> Operator:
    head = _head(form, 1, parse)
    if not head[0].startswith("!"):
        raise parse.error("an operator's name must begin with '!'", form[1], f"Write !{head[0]}")
    parts = form[2:]
    if form[0] == ":op":
        for key in parts[::2]:
            if key not in _OP_KEYS:
                raise unknown("key", brief(key), _OP_KEYS, form.place)
        given = dict(zip(parts[::2], parts[1::2], strict=False))
        if 2 * len(given) != len(parts):
            raise parse.error("each key of an :op must come once, with a value", form)
        parts = tuple(given.get(key, 1 if key == ":cost" else ()) for key in _OP_KEYS)
    elif is_short_operator(form):
        parts = ((), *parts)
    if len(parts) not in (3, 4):
        raise parse.error("malformed operator", form, "Write (:operator HEAD PRECONDITION DELETE ADD [COST])")
    precondition, deletes, adds = parse.condition(parts[0]), parse.effects(parts[1]), parse.effects(parts[2])
    return Operator(head, precondition, deletes, adds, parse.lisp(parts[3] if parts[3:] else 1), form.place)


def _method(form: Form, parse: Expressions, slips: list[Finding] | None) -> Method:
    """SHOP3 looks at a later branch only when it gets there, so a slip in one goes to `slips`, if given."""
    named = len(form) > 1 and _is_label(form[1])
    head = _head(form, 1 + named, parse)
    if head[0].startswith("!"):
        raise parse.error("a method's name cannot begin with '!', which marks operators", form)
    items, branches = form[2 + named :], list[Branch]()
    lists = [each for each in items if not _is_label(each)]
    if slips is not None and len(lists) > 2 and len(lists) % 2 and items[-1] is lists[-1]:
        cause = f"{brief(items[-1])} is taken for the precondition of a branch with no tasks"
        cure = "If it is a task, move it into the list before it"
        slips.append(Finding(place_of(items[-1], form.place), "warning", cause, cure))
        items += ((),)
    try:
        for name, (condition, tasks) in _labelled(items, 2, form, parse):
            name = name or (form[1] if named else "")
            branches.append(Branch(name, parse.condition(condition), parse.task_list(tasks)))
    except InputError as error:
        if slips is None or not branches:
            raise
        slips.append(slip := Finding(error.place or form.place, "error", error.cause, error.cure))
        stop = Call("error", (Text(str(InputError(slip.cause, None, slip.cure))),), slip.place)
        branches.append(Branch("", Goal("test", slip.place, (stop,)), parse.task_list(())))
    if not branches:
        raise parse.error("this method has no branch", form, "Write (:method HEAD PRECONDITION TASKS)")
    return Method(head, tuple(branches), form.place)


def _axiom(form: Form, parse: Expressions) -> Axiom:
    head = _head(form, 1, parse)
    bodies = [parse.body(body) for _, (body,) in _labelled(form[2:] or ((),), 1, form, parse)]
    return Axiom(head, tuple(bodies), form.place)


def _is_label(item: Any) -> bool:
    return type(item) in (str, Text) and not is_variable(item)


def _labelled(items: Any, size: int, form: Form, parse: Expressions) -> Iterator[tuple[str, Any]]:
    """Runs of `size` items, each with the name that may stand before it."""
    position = 0
    while position < len(items):
        name = items[position] if _is_label(items[position]) else ""
        position += bool(name)
        run = items[position : position + size]
        if len(run) < size or any(map(_is_label, run)):
            needs = "a precondition and a task list" if size == 2 else "a body"
            which = f"the branch {name!r}" if name else "each branch"
            raise parse.error(f"{which} needs {needs}", run[0] if run else form, "Write () for an empty one")
        yield name, run
        position += size
