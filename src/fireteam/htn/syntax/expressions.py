"""Parse what stands inside one operator, method or axiom: terms, goals, effects and task lists."""

from typing import Any

from fireteam.common.errors import InputError, Place
from fireteam.htn.limits import MAX_GOALS
from fireteam.htn.syntax.dialects import Dialect
from fireteam.htn.syntax.model import Call, Effect, Goal, Group, Slot, TaskList
from fireteam.htn.syntax.reader import head_of, place_of, unquoted
from fireteam.htn.terms import Atom, Dotted, Term, Text, Var, brief

# How each keyword is written, and the least and most items that follow it.
_USAGE = {
    "imply": ("(imply CONDITION CONSEQUENCE)", 2, 2),
    "forall": ("(forall (?v ...) CONDITION CONSEQUENCE)", 3, 3),
    "exists": ("(exists (?v ...) CONDITION CONSEQUENCE)", 2, 3),
    "assign": ("(assign ?v VALUE)", 2, 2),
    "assign*": ("(assign* ?v LIST)", 2, 2),
    "setof": ("(setof TERM CONDITION ?list)", 3, 3),
    "bagof": ("(bagof TERM CONDITION ?list)", 3, 3),
    ":sort-by": ("(:sort-by KEY [COMPARISON] CONDITION)", 2, 3),
    "enforce": ("(enforce CONDITION MESSAGE ...)", 1, MAX_GOALS),
    "not": ("(not CONDITION)", 1, MAX_GOALS),
}
_KEYWORDS = {*_USAGE, "and", "or", "call", "eval", ":first"}


def is_keyword(goal: Any) -> bool:
    """Whether a goal is one of the language's own forms. `exists` is a likely name for a predicate too."""
    name = head_of(goal)
    return name in _KEYWORDS and (name != "exists" or any(isinstance(each, tuple) for each in goal[1:2]))


def is_variable(item: Any) -> bool:
    return type(item) is Var or (type(item) is str and item.startswith("?"))


class Expressions:
    """Within one of these, a name stands for one variable."""

    def __init__(self, dialect: Dialect, place: Place) -> None:
        self._dialect = dialect
        self._place = place
        self._variables: dict[str, Var] = {}
        self._goals = 0

    def error(self, cause: str, item: Any, cure: str = "") -> InputError:
        return InputError(cause, place_of(item, self._place), cure)

    def term(self, item: Any, *, calls: bool = False) -> Term:
        """Data. With `calls`, each `(call ...)` or `,expression` in it is computed."""
        if type(item) is str and item.startswith("?"):
            if self._dialect.lisp and item.startswith("?_"):
                return Var(item)
            return self._variables.setdefault(item, Var(item))
        if type(item) in (str, Var):
            return item
        if type(item) is Dotted:
            item = (*item.items, ".", item.tail)
        if not isinstance(item, tuple):
            try:
                return self._dialect.term(item)
            except InputError as error:
                raise self.error(error.cause, item) from None
        if calls and head_of(item) == "call":
            return self._call(item)
        if calls and head_of(item) == "unquote" and len(item) == 2:
            return self.lisp(item[1])
        if calls and head_of(item) == "unquote-splicing":
            raise self.error(",@ is not supported", item, "Write (FIRST ... . ?rest)")
        items = tuple([self.term(each, calls=calls) for each in item])
        if "." not in items:
            return items
        if len(items) < 3 or items.index(".") != len(items) - 2:
            raise self.error("misplaced dot", item, "Write (FIRST ... . REST)")
        return items[:-2] + items[-1] if type(items[-1]) is tuple else Dotted(items[:-2], items[-1])

    def lisp(self, item: Any) -> Term:
        """An expression, in which every list is a call unless it is quoted."""
        if not isinstance(item, tuple) or not item:
            return self.term(item)
        name, place = head_of(item), place_of(item, self._place)
        if name is None or is_variable(name):
            return self.term(item, calls=True)
        if unquoted(item) is not item:
            return self.term(item[1], calls=True)
        if name == "call":
            return self._call(item)
        if name == "eval":
            return self.lisp(item[1] if len(item) == 2 else item[1:])
        return Call(name, tuple([self.lisp(each) for each in item[1:]]), place)

    def _call(self, item: Any) -> Call:
        name = unquoted(item[1]) if len(item) > 1 else None
        if not isinstance(name, str) or is_variable(name):
            raise self.error("call needs the name of a function", item, "Write (call FUNCTION ARGUMENT ...)")
        return Call(name, tuple([self._value(each) for each in item[2:]]), place_of(item, self._place))

    def _value(self, item: Any) -> Term:
        if self._dialect.lisp or head_of(item) in ("eval", "quote"):
            return self.lisp(item)
        return self.term(item, calls=True)

    def atom(self, item: Any, what: str) -> Atom:
        named = isinstance(item, tuple) and item and type(item[0]) in (str, Var)
        atom = self.term(item, calls=not self._dialect.lisp) if named else None
        if type(atom) is not tuple:
            raise self.error(f"expected {what}, found {brief(item)}", item, "Write (NAME ARGUMENT ...)")
        return atom

    def condition(self, item: Any) -> Goal:
        """A whole precondition. Its own list is a plain conjunction."""
        self._goals = 0
        return self._inner(unquoted(item))

    def body(self, item: Any) -> Goal:
        """An axiom's body, which counts as `and` if it has several goals."""
        self._goals = 0
        return self._goal(unquoted(item))

    @staticmethod
    def _is_list(item: Any) -> bool:
        """Whether a list holds goals. `(?p a)` is an atom, and `(?g (p a))` two goals."""
        return (
            isinstance(item, tuple)
            and all(isinstance(each, tuple) or is_variable(each) for each in item)
            and (len(item) < 2 or any(isinstance(each, tuple) for each in item))
        )

    def _is_keyword(self, item: Any) -> bool:
        return is_keyword(item)

    def _conjunction(self, items: Any, around: Any) -> Goal:
        parts = tuple([self._goal(each) for each in items])
        return Goal("list", place_of(around, self._place), (), parts)

    def _goal(self, item: Any) -> Goal:
        self._goals += 1
        if self._goals > MAX_GOALS:
            cure = "Move some into axioms"
            raise self.error(f"the condition has more than the limit of {MAX_GOALS} goals", item, cure)
        self._place = place = place_of(item, self._place)
        if is_variable(item):
            goal = Goal("atom", place, (self.term(item),))
        elif self._is_list(item):
            parts = self._conjunction(item, item).parts
            goal = parts[0] if len(parts) == 1 else Goal("and" if parts else "list", place, (), parts)
        elif self._is_keyword(item):
            name = item[0]
            usage, least, most = _USAGE.get(name, ("", 0, len(item)))
            if not least <= len(item) - 1 <= most:
                raise self.error(f"malformed {name}", item, f"Write {usage}")
            goal = self._keyword(name, item, place)
        else:
            goal = Goal("atom", place, (self.atom(item, "a condition"),))
        return Goal(goal.kind, goal.place, goal.terms, goal.parts, goal.written or self.term(item))

    def _keyword(self, name: Any, item: Any, place: Place) -> Goal:
        def both(*parts: Goal) -> Goal:
            return Goal("list", place, (), parts)

        def negated(*parts: Goal) -> Goal:
            return Goal("not", place, (), (parts[0] if len(parts) == 1 else both(*parts),))

        match name:
            case "and" | "or":
                return Goal(name, place, (), self._conjunction(item[1:], item).parts)
            case "not":
                return negated(*self._conjunction(item[1:], item).parts)
            case ":first":
                return Goal("first", place, (), (self._conjunction(item[1:], item),))
            case "imply":
                either = Goal("or", place, (), (negated(self._goal(item[1])), self._goal(item[2])))
                return Goal("and", place, (), (either,))
            case "forall":
                return negated(self._goal(item[2]), negated(self._goal(item[3])))
            case "exists":
                return negated(negated(*self._conjunction(item[2:], item).parts))
            case "call" | "eval":
                return Goal("test", place, (self.lisp(item),))
            case "assign" | "assign*":
                return Goal(name, place, (self.term(item[1]), self._value(item[2])))
            case "setof" | "bagof":
                return Goal(name, place, (self.term(item[3]), self.term(item[1])), (self._inner(item[2]),))
            case "enforce":
                message = (Text("enforce failed:"), self.term(item[1]), *map(self.term, item[2:]))
                stop = Goal("test", place, (Call("error", message, place),))
                goal = self._goal(item[1])
                return both(negated(negated(goal), stop), goal)
        comparison = unquoted(item[2]) if len(item) == 4 else "<"
        if not isinstance(comparison, str):
            raise self.error("the comparison must be a name", item, "Write <, > or a registered function")
        terms = (self.lisp(item[1]), Call(comparison, (), place))
        return Goal("sort", place, terms, (self._inner(item[-1]),))

    def _inner(self, item: Any) -> Goal:
        return self._conjunction(item, item) if self._is_list(item) else self._goal(item)

    def effects(self, item: Any) -> tuple[Effect, ...]:
        item = unquoted(item)
        if is_variable(item):
            return (Effect(self.term(item), None, self._place),)
        if not isinstance(item, tuple):
            raise self.error(f"expected a list of effects, found {brief(item)}", item)
        effects = []
        for each in (item,) if head_of(item) and not is_variable(item[0]) else item:
            self._place = place = place_of(each, self._place)
            if head_of(each) != "forall":
                effects.append(Effect((self._effect(each),), None, place))
            elif len(each) == 4 and isinstance(each[3], tuple):
                atoms = (each[3],) if head_of(each[3]) and not is_variable(each[3][0]) else each[3]
                effects.append(Effect(tuple(map(self._effect, atoms)), self.condition(each[2]), place))
            else:
                raise self.error("malformed forall", each, "Write (forall (?v ...) CONDITION (ATOM ...))")
        return tuple(effects)

    def _effect(self, item: Any) -> Term:
        if head_of(item) == ":protection":
            if len(item) != 2:
                raise self.error("malformed :protection", item, "Write (:protection ATOM)")
            return (":protection", self._effect(item[1]))
        return self.term(item) if is_variable(item) else self.atom(item, "an atom")

    def task_list(self, item: Any, *, calls: bool = True) -> TaskList:
        tasks: list[Term] = []
        places: list[Place] = []

        def part(item: Any) -> Slot | Group:
            self._place = place_of(item, self._place)
            name = head_of(item)
            if name in (":ordered", ":unordered") or (isinstance(item, tuple) and name is None):
                parts = [part(each) for each in (item[1:] if name else item)]
                kept = tuple(each for each in parts if isinstance(each, Slot) or each.parts)
                return kept[0] if len(kept) == 1 else Group(name != ":unordered", kept)
            written, immediate = item, False
            while head_of(item) in (":task", ":immediate"):
                immediate, item = immediate or item[0] == ":immediate", item[1:]
            if item is not written and len(item) == 1 and isinstance(item[0], tuple):
                item = item[0]
            task = self.term(item, calls=calls)
            named = type(task) is tuple and task and type(task[0]) in (str, Var)
            if not (named or type(task) in (Var, Dotted)):
                cure = "Write (NAME ARGUMENT ...)"
                raise self.error(f"expected a task, found {brief(written)}", written, cure)
            tasks.append(task)
            places.append(self._place)
            return Slot(len(tasks) - 1, immediate)

        whole = part(unquoted(item))
        bare = head_of(unquoted(item)) == ":unordered"  # which JSHOP2 tells from one in a list
        layout = whole if isinstance(whole, Group) and (whole.ordered or bare) else Group(True, (whole,))
        return TaskList(tuple(tasks), tuple(places), layout)
