"""Terms and unification. A symbol is a lower-case str, a list is a tuple, and nil is `()`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from fireteam.htn.limits import MAX_BRACKETS, MAX_LIST, MAX_TERM, SIZE, LimitReached
from fireteam.htn.numbers import Double, Single, write_number

Term = Any
Atom = tuple[Term, ...]  # a fact, a goal or a task: a name, then arguments

_PLAIN_SYMBOL = re.compile(r"""(?![+-]?\.?\d[\d./+\-esfdl]*\Z|\#)[^\s()'`,;"|\\]+""")


class Text(str):
    """A string in double quotes, which keeps its case."""

    __slots__ = ()


class Var:
    """A variable, known by its identity. Bindings are kept apart from it, so terms never change."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


@dataclass(frozen=True, slots=True)
class Dotted:
    """A list whose tail is not a list, or is not known yet."""

    items: tuple[Term, ...]
    tail: Term


Bindings = dict[Var, Term]


def join(items: tuple[Term, ...], tail: Term) -> Term:
    """The list `(items . tail)`."""
    if type(tail) is Dotted:
        items, tail = items + tail.items, tail.tail
    if len(items) + (len(tail) if type(tail) is tuple else 0) > MAX_LIST:
        raise _too_long()
    return items + tail if type(tail) is tuple else Dotted(items, tail)


def split(term: Term, count: int) -> tuple[Term, ...] | None:
    """The first `count` items of a list, and then the rest of it."""
    if type(term) is tuple and len(term) >= count:
        if len(term) > MAX_LIST:  # each rest is a copy, so walking a list takes its length squared in memory
            raise _too_long()
        return (*term[:count], term[count:])
    if type(term) is Dotted and len(term.items) >= count:
        rest = term.items[count:]
        return (*term.items[:count], Dotted(rest, term.tail) if rest else term.tail)
    return None


def bounded(term: Term) -> Term:
    """The term, unless it has grown so large that comparing it would be unsafe."""
    level, size = [term], 0
    for _ in range(MAX_BRACKETS):
        inner = []
        for each in level:
            items = (*each.items, each.tail) if type(each) is Dotted else each
            size += len(items)
            if size > MAX_TERM:
                raise LimitReached(SIZE, f"a term grew beyond {MAX_TERM:,} symbols")
            for item in items:
                if type(item) is tuple or type(item) is Dotted:
                    inner.append(item)
        if not inner:
            return term
        level = inner
    raise _too_deep()


def _too_long() -> LimitReached:
    return LimitReached(SIZE, f"a list has more than {MAX_LIST:,} items")


def _too_deep() -> LimitReached:
    return LimitReached(SIZE, f"a term grew deeper than {MAX_BRACKETS} lists")


def unknowns(term: Term) -> Iterator[Var]:
    """Each occurrence of a variable, from left to right."""
    if type(term) is Var:
        yield term
    elif type(term) is tuple:
        for item in term:
            if type(item) is not str:
                yield from unknowns(item)
    elif type(term) is Dotted:
        yield from unknowns((*term.items, term.tail))


def is_named(term: Term) -> bool:
    """Whether it is a list that begins with a symbol."""
    return type(term) is tuple and bool(term) and type(term[0]) is str


def is_ground(term: Term) -> bool:
    return type(term) is str or (type(term) is not Var and next(unknowns(term), None) is None)


def resolve(term: Term, bindings: Bindings, room: int = 2 * MAX_BRACKETS) -> Term:
    """The term with its bound variables replaced."""
    while type(term) is Var and term in bindings:
        term = bindings[term]
    if not room:
        raise _too_deep()
    if type(term) is tuple:
        return tuple([item if type(item) is str else resolve(item, bindings, room - 1) for item in term])
    if type(term) is Dotted:
        items: list[Term] = []
        while type(term) is Dotted:
            items += term.items
            term = term.tail
            while type(term) is Var and term in bindings:
                term = bindings[term]
        return join(resolve(tuple(items), bindings, room), resolve(term, bindings, room))
    return term


def unify(left: Term, right: Term) -> Bindings | None:
    """The bindings that make two terms equal, if there are any."""
    bindings: Bindings = {}
    pairs = [(left, right)]
    while pairs:
        a, b = pairs.pop()
        while type(a) is Var and a in bindings:
            a = bindings[a]
        while type(b) is Var and b in bindings:
            b = bindings[b]
        if a is b:
            continue
        if type(a) is not Var and (type(b) is Var or (type(b) is Dotted and type(a) is not Dotted)):
            a, b = b, a
        if type(a) is Var:
            if type(b) in (tuple, Dotted) and a in unknowns(bounded(b := resolve(b, bindings))):
                return None
            bindings[a] = b
        elif type(a) is Dotted:
            count = min(len(a.items), len(b.items)) if type(b) is Dotted else len(a.items)
            if (parts := split(b, count)) is None:
                return None
            pairs += zip(split(a, count) or (), parts, strict=True)
        elif type(a) is tuple and type(b) is tuple and len(a) == len(b):
            pairs += zip(a, b, strict=True)
        elif a != b:
            return None
    return bindings


def to_python(term: Term) -> Any:
    """The term in plain values: a variable as its name, and a dotted list with "." before its tail."""
    kind = type(term)
    if kind is tuple:
        return tuple([item if type(item) is str else to_python(item) for item in term])
    if kind is Var:
        return term.name
    if kind is Dotted:
        return to_python((*term.items, ".", term.tail))
    if kind is Single:
        return term.shortest()
    return float(term) if kind is Double else term


def format_term(term: Term) -> str:
    """A fact, task or step as SHOP writes it, such as `(!go red1 point2)`."""
    if isinstance(term, Text):
        return '"' + re.sub(r'(["\\])', r"\\\1", term) + '"'
    if isinstance(term, str):
        return term if _PLAIN_SYMBOL.fullmatch(term) else "|" + re.sub(r"([|\\])", r"\\\1", term) + "|"
    if isinstance(term, tuple | list):
        return f"({' '.join(map(format_term, term))})" if term else "nil"
    if isinstance(term, Dotted):
        return format_term((*term.items, ".", term.tail))
    if isinstance(term, Var):
        return term.name
    if term is None or isinstance(term, bool):
        return "t" if term else "nil"
    return write_number(term) if isinstance(term, int | float | Fraction) else str(term)


def brief(term: Term) -> str:
    """The term, cut short enough for a message."""
    text = format_term(term)
    return text if len(text) <= 120 else text[:117] + "..."
