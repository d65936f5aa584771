"""The ways in which the three SHOP planners and HDDL differ, as settings of one engine."""

import numbers
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from fireteam.common.errors import InputError, Place, choose
from fireteam.htn.limits import MAX_BRACKETS
from fireteam.htn.numbers import Double, Number, java_number, lisp_number
from fireteam.htn.syntax.reader import Form, head_of, make_form
from fireteam.htn.terms import Atom, Dotted, Term, Text, brief

_LISTS = (tuple, list)


@dataclass(frozen=True)
class Dialect:
    name: str
    number: Callable[[Number], Number]
    true: Term  # what a comparison gives
    lisp: bool = False  # expressions, `?_` and `call` as in Lisp; an unknown task is an error
    two_orders: bool = False  # answers come in one order when all are wanted, and in another for one
    rotates: bool = False  # unordered branches take turns
    bindings_flow_on: bool = False  # from a task to the later ones that share its variables
    operators_retry: bool = False  # every answer of an operator's precondition is tried
    operators_bind: bool = True
    effects_backwards: bool = False
    adds_in_front: bool = False
    undo_renews: bool = False  # a restored fact comes back as the newest
    protects_late: bool = False  # protections are tested after the additions
    axioms_commit: bool = True  # a later body counts only if the earlier ones have no answer
    spells_list: bool = False  # (list a b) means (a b)
    tries_in_sequence: bool = False  # a method's outermost :unordered interleaves only if it must

    def term(self, value: Any, room: int = MAX_BRACKETS) -> Term:
        """A host's value, or a constant from a file, as the engine holds it."""
        if isinstance(value, _LISTS):
            return self._list(value, room)
        if type(value) is not float and type(value) is not int:
            if value is None or isinstance(value, bool):
                return "t" if value else ()
            if isinstance(value, str):
                return value if type(value) is Text else () if value.lower() == "nil" else value.lower()
            if not isinstance(value, numbers.Real):
                cure = "Use strings, numbers and tuples of them"
                raise InputError(f"a value of type {type(value).__name__} is not a term", None, cure)
            if not isinstance(value, Double | Fraction):  # such as numpy's numbers
                value = int(value) if isinstance(value, numbers.Integral) else float(value)
        try:
            return self.number(value)
        except OverflowError:
            shown = value if isinstance(value, float) else "a number that large"
            raise InputError(f"{shown} is not usable in the {self.name} dialect") from None

    def facts(self, values: Iterable[Any]) -> list[Atom]:
        atoms = list(map(self.term, values))
        for atom in atoms:
            if type(atom) is not tuple or not atom or not isinstance(atom[0], str):
                cure = 'Give tuples such as ("at", "a")'
                raise InputError(f"expected a fact, found {brief(atom)}", None, cure)
        return atoms

    def marked(self, operator: str) -> str:
        """An operator's name with SHOP's `!`, or with `!!` if it only keeps the books."""
        return ("!!" if operator.startswith("note-") else "!") + operator if self is HDDL else operator

    def _list(self, values: Iterable[Any], room: int) -> Term:
        if not room:
            raise InputError(f"a value is nested deeper than the limit of {MAX_BRACKETS}")
        found: list[Term] = []
        for value in values:  # every fact of every replan passes through here
            if type(value) is str and (word := value.lower()) != "nil":
                found.append(word)
            else:
                found.append(self.term(value, room - 1))
        items = tuple(found[1:] if self.spells_list and found[:1] == ["list"] else found)
        if len(items) > 2 and items[-2] == ".":
            return items[:-2] + items[-1] if type(items[-1]) is tuple else Dotted(items[:-2], items[-1])
        return items


SHOP3 = Dialect(
    "shop3",
    lisp_number,
    "t",
    lisp=True,
    two_orders=True,
    rotates=True,
    bindings_flow_on=True,
    effects_backwards=True,
    undo_renews=True,
    protects_late=True,
)
JSHOP2 = Dialect("jshop2", java_number, 1, operators_retry=True, tries_in_sequence=True)
JSHOP1 = Dialect(
    "jshop1",
    java_number,
    1,
    operators_bind=False,
    effects_backwards=True,
    adds_in_front=True,
    axioms_commit=False,
    spells_list=True,
)
DIALECTS = {dialect.name: dialect for dialect in (SHOP3, JSHOP2, JSHOP1)}
HDDL = Dialect("hddl", java_number, 1)  # a file shows whether it is HDDL, so nobody need name it

_DECLARED = re.compile(r"^[ \t\ufeff]*;+[ \t]*dialect:[ \t]*(\w+)\s*$", re.IGNORECASE | re.MULTILINE)
_ONLY_LISP = {"in-package", "defun", "make-problem", "find-plans", "quote", "function", "eval", "assign*"}
_ONLY_LISP |= {":op", ":ordered", ":task", "setof", "bagof", "enforce", ":action", ":pddl-method"}
_ONLY_JSHOP1 = {"equal", "notequal"}


def dialect_named(name: str, place: Place | None = None) -> Dialect:
    return DIALECTS[choose("dialect", name, DIALECTS, place)]


def guess_dialect(text: str, forms: Form) -> Dialect:
    """The dialect that a comment declares, or else the one that the file's syntax and name point to."""
    file = forms.place.file
    if declared := _DECLARED.search(text):
        return dialect_named(declared[1], Place(file, text.count("\n", 0, declared.start()) + 1))
    lists = [form for form in _lists(forms) if head_of(form)]
    if any(map(_only_lisp, lists)):
        return SHOP3
    if file.lower().endswith(".shp") or any(map(_only_jshop1, lists)):
        return JSHOP1
    return SHOP3 if file.lower().endswith((".lisp", ".lsp", ".cl")) else JSHOP2


def _lists(form: Form) -> Iterator[Form]:
    for item in form:
        if isinstance(item, Form):
            yield item
            yield from _lists(item)


def _only_lisp(form: Form) -> bool:
    if form[0] == ":operator":
        return is_short_operator(form)
    if form[0] == "assign":
        return head_of(form[-1]) in ("+", "-", "*", "/", "min", "max")
    return form[0] in _ONLY_LISP or (form[0] == "defdomain" and len(form) > 1 and isinstance(form[1], Form))


def _only_jshop1(form: Form) -> bool:
    if form[0] == "list":
        return "." in form
    return form[0] == "call" and head_of(form[1:]) in _ONLY_JSHOP1


def is_short_operator(form: Form) -> bool:
    """Whether an `:operator` has SHOP 1's form, without a precondition."""
    return len(form) == 4 or (len(form) == 5 and isinstance(form[4], numbers.Real))


def respell_jshop1(form: Form) -> Form:
    """JSHOP 1's `(list a b)` as `(a b)`, and its `? x` as `?x`."""
    items: list[Any] = []
    for item in form[1:] if head_of(form) == "list" else form:
        if items and items[-1] in ("?", "!", ":") and isinstance(item, str):
            items[-1] += item
        else:
            items.append(respell_jshop1(item) if isinstance(item, Form) else item)
    return make_form(items, form.place)


def spell_jshop1(term: Term) -> Term:
    """The term with `list` before each list that cannot be taken for an atom."""
    if type(term) is not tuple or not term:
        return term
    items = tuple(map(spell_jshop1, term))
    return items if isinstance(term[0], str) else ("list", *items)
