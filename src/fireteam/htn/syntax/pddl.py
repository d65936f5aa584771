"""Parse what HDDL and SHOP3's PDDL-style items both take from PDDL: typed lists, conditions and effects."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fireteam.common.errors import InputError, Place, unknown
from fireteam.htn.syntax.expressions import Expressions, is_variable
from fireteam.htn.syntax.model import Axiom, Effect, Goal
from fireteam.htn.syntax.reader import Form, head_of, make_form, place_of
from fireteam.htn.terms import Var, brief

OBJECT = "object"  # the type of everything
COMPARISONS = ("<", "<=", ">", ">=")
UPDATES = ("increase", "decrease", "scale-up", "scale-down")

Change = tuple[tuple[Any, ...], bool, Any]  # the conditions of an effect, whether it adds, and its atom


def find_defines(forms: Form, kind: str) -> list[Form]:
    """Each `(define (KIND NAME) ...)` of a file."""
    return [form for form in forms if head_of(form) == "define" and form[1:] and head_of(form[1]) == kind]


def typed_list(items: Any, place: Place) -> list[tuple[Any, Any]]:
    """`a b - t c` as the pairs `(a, t)`, `(b, t)` and `(c, object)`."""
    place, cure = place_of(items, place), "Write (NAME ... - TYPE ...)"
    if not isinstance(items, tuple):
        raise InputError(f"expected a list, found {brief(items)}", place, cure)
    pairs: list[tuple[Any, Any]] = []
    names: list[Any] = []
    rest = iter(items)
    for item in rest:
        if isinstance(item, tuple) and item:
            raise InputError(f"expected a name, found {brief(item)}", place_of(item, place), cure)
        if type(item) is not str or not item.startswith("-"):
            names.append(item)
            continue
        kind = item[1:] or next(rest, None)
        if is_variable(kind) or not (type(kind) is str or head_of(kind) == "either"):
            raise InputError("a type's name must follow '-'", place, cure)
        pairs += [(name, kind) for name in names]
        names = []
    return pairs + [(name, OBJECT) for name in names]


def parameters(items: Any, place: Place) -> dict[str, Any]:
    """The type of each variable."""
    found: dict[str, Any] = {}
    for name, kind in typed_list(items, place):
        if not is_variable(name):
            cure = "Begin it with '?', and put ' - ' before its type"
            raise InputError(f"the parameter {brief(name)} is not a variable", place_of(items, place), cure)
        if name in found:
            raise InputError(f"the parameter {name} comes twice", place_of(items, place), "Rename one")
        found[name] = kind
    return found


def name_of(form: Form) -> str:
    if len(form) < 2 or type(form[1]) is not str or form[1][:1] in "?:":
        raise InputError(f"this {form[0]} has no name", form.place, f"Write ({form[0]} NAME ...)")
    return form[1]


def keyed(form: Form, start: int, keys: Sequence[str]) -> dict[str, Any]:
    """The `:key value` pairs from `start` on."""
    given: dict[str, Any] = {}
    for position in range(start, len(form), 2):
        key = form[position]
        if isinstance(key, tuple):
            cure = "Join several with (and ...), or look for a missing ')' above"
            raise InputError(f"{brief(key)} stands where a key should", place_of(key, form.place), cure)
        if key not in keys:
            raise unknown("key", brief(key), keys, form.place)
        if key in given or position + 1 == len(form):
            raise InputError(f"the key {key} must come once, with a value", form.place)
        given[key] = form[position + 1]
    return given


def equality(place: Place) -> Axiom:
    same = Var("?x")
    return Axiom(("=", same, same), (Goal("list", place),), place)


def _renamed(item: Any, variables: Mapping[str, Var], place: Place) -> Any:
    if not isinstance(item, tuple):
        return variables.get(item, item)
    return make_form([_renamed(each, variables, place) for each in item], place_of(item, place)) or ()


class Formulas(Expressions):
    """Respells PDDL as SHOP, and parses that. The hooks say what a type and an atom are."""

    def membership(self, variable: Any, kind: Any) -> Any:
        """The condition that a variable is of a type."""
        return make_form((kind, variable), self._place)

    def test(self, item: Any) -> Any:
        """A condition that holds no other."""
        return item

    def changes(self, item: Any, adds: bool) -> Iterator[Change]:
        """An effect that holds no other."""
        yield (), adds, item

    def formula(self, item: Any, *before: Any) -> Goal:
        """A whole precondition, with some conditions in SHOP's spelling `before` it."""
        return self.condition(make_form((*before, self._respelt(item)), place_of(item, self._place)))

    def _respelt(self, item: Any) -> Any:
        self._place = place = place_of(item, self._place)
        name = head_of(item)
        if name in ("and", "or", "not", "imply"):
            return make_form((name, *map(self._respelt, item[1:])), place)
        if name in ("forall", "exists"):
            variables, bounds, body = self._quantified(item)
            return make_form((name, variables, bounds, self._respelt(body)), place)
        return item if item == () else self.test(item)

    def _quantified(self, item: Any) -> tuple[tuple[Var, ...], tuple[Any, ...], Any]:
        """The variables are new ones, since they may have the names of parameters."""
        if len(item) != 3:
            raise self.error(f"malformed {item[0]}", item, f"Write ({item[0]} (?v - TYPE ...) BODY)")
        kinds = parameters(item[1], self._place)
        variables = {name: Var(brief(name)) for name in kinds}
        bounds = tuple(self.membership(variables[name], kind) for name, kind in kinds.items())
        return tuple(variables.values()), bounds, _renamed(item[2], variables, self._place)

    def effect(self, item: Any) -> tuple[tuple[Effect, ...], tuple[Effect, ...]]:
        """What is deleted, and what is added."""
        deletes: list[Effect] = []
        adds: list[Effect] = []
        for conditions, added, atom in self._all_changes(item, ()):
            condition = self.condition(conditions) if conditions else None
            effect = Effect((self._effect(atom),), condition, place_of(atom, self._place))
            (adds if added else deletes).append(effect)
        return tuple(deletes), tuple(adds)

    def _all_changes(self, item: Any, conditions: tuple[Any, ...]) -> Iterator[Change]:
        self._place = place_of(item, self._place)
        name = head_of(item)
        if name == "and" or item == ():
            for part in item[1:]:
                yield from self._all_changes(part, conditions)
        elif name == "forall":
            _, bounds, body = self._quantified(item)
            yield from self._all_changes(body, conditions + bounds)
        elif name == "when" and len(item) == 3:
            yield from self._all_changes(item[2], (*conditions, self._respelt(item[1])))
        elif name in ("when", "or", "imply", "exists") or (name == "not" and len(item) != 2):
            cure = "Write ATOM, (not ATOM), (and ...), (when CONDITION EFFECT) or (forall (?v ...) EFFECT)"
            raise self.error(f"{brief(item)} is not an effect", item, cure)
        else:
            for more, adds, atom in self.changes(item[1] if name == "not" else item, name != "not"):
                yield conditions + more, adds, atom
