"""The functions that a domain may call: a fixed table of our own, and those that the host registers."""

import functools
import inspect
import itertools
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from fireteam.common.blame import blame
from fireteam.common.errors import InputError, Place, nearest
from fireteam.htn.limits import MAX_NUMBER_BITS
from fireteam.htn.numbers import Double, Number, Single
from fireteam.htn.syntax.dialects import Dialect
from fireteam.htn.syntax.model import Call
from fireteam.htn.terms import Dotted, Term, Text, bounded, brief, join, split, to_python

Function = Callable[..., Any]

# Evaluated lazily, so the compiler writes them out. The least and most arguments of each.
SPECIAL = {"if": (2, 3), "and": (0, math.inf), "or": (0, math.inf)}

_SETTERS = ("setf", "setq", "incf", "decf", "push", "pop")
_NO_GLOBALS = "Keep the value in a fact: let an operator add (NAME ?value), and a precondition read it"

_NUMBERS = frozenset((int, float, Fraction, Single, Double))


class _Refusal(Exception):
    """A domain stopped itself with `error` or `enforce`."""


def _chain(holds: Function) -> Function:
    def compare(first: Number, *rest: Number) -> bool:
        return holds(first, rest[0]) if len(rest) == 1 else all(map(holds, (first, *rest), rest))

    return compare


def _same_number(a: Number, b: Number) -> bool:
    return a <= b <= a  # `==` tells 1 from 1.0


def _divide(a: Number, b: Number) -> Number:
    return a / b if isinstance(a, float) or isinstance(b, float) else Fraction(a, b)


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, float) or not isinstance(exponent, int):
        return math.pow(base, exponent)
    if abs(exponent) > MAX_NUMBER_BITS and abs(base) not in (0, 1):
        raise OverflowError
    return Fraction(base) ** exponent


def _rounding(whole: Function) -> Function:
    return lambda number, divisor=1: whole(_divide(number, divisor))


def _items(term: Term) -> tuple[Term, ...]:
    if type(term) is not tuple:
        raise ValueError(f"{brief(term)} is not a list")
    return term


def _halves(term: Term) -> tuple[Term, ...]:
    return split(term if type(term) is Dotted else _items(term), 1) or ((), ())


def _nth(position: Term, items: Term) -> Term:
    if type(position) is not int or position < 0:
        raise ValueError(f"{brief(position)} is not a position")
    return items[position] if position < len(_items(items)) else ()


def _member(item: Term, items: Term, *options: Term) -> Term:
    if options and (options[0] != ":test" or options[1:] not in (("eq",), ("eql",), ("equal",))):
        raise ValueError("its only option is :test with eq, eql or equal")
    return items[items.index(item) :] if item in _items(items) else ()


def _refuse(*message: Term) -> None:
    raise _Refusal(" ".join(part if type(part) is Text else brief(part) for part in message))


_NUMERIC: dict[str, Any] = {
    "+": lambda *numbers: functools.reduce(operator.add, numbers, 0),
    "-": lambda first, *rest: functools.reduce(operator.sub, rest, first) if rest else -first,
    "*": lambda *numbers: math.prod(numbers),
    "/": lambda first, *rest: functools.reduce(_divide, rest, first) if rest else _divide(1, first),
    "<": _chain(operator.lt),
    "<=": _chain(operator.le),
    ">": _chain(operator.gt),
    ">=": _chain(operator.ge),
    "/=": lambda *numbers: not any(_same_number(*pair) for pair in itertools.combinations(numbers, 2)),
    "^": lambda first, *rest: functools.reduce(math.pow, rest, first),
    "expt": _power,
    "min": lambda first, *rest: min((first, *rest)),
    "max": lambda first, *rest: max((first, *rest)),
    "abs": lambda number: abs(number),
    "mod": lambda number, divisor: number % divisor,
    "1+": lambda number: number + 1,
    "1-": lambda number: number - 1,
    "sqrt": lambda number: math.sqrt(number),
    "floor": _rounding(math.floor),
    "ceiling": _rounding(math.ceil),
    "ceil": _rounding(math.ceil),
    "round": _rounding(round),
    "truncate": _rounding(math.trunc),
    "float": lambda number: float(number),
    "zerop": lambda number: _same_number(number, 0),
    "plusp": lambda number: number > 0,
    "minusp": lambda number: number < 0,
    "evenp": lambda number: number % 2 == 0,
    "oddp": lambda number: number % 2 == 1,
}
_GENERAL: dict[str, Function] = {
    "=": _chain(lambda a, b: a == b or (type(a) in _NUMBERS and type(b) in _NUMBERS and _same_number(a, b))),
    "!=": lambda first, *rest: not _GENERAL["="](first, *rest),
    **dict.fromkeys(("eq", "eql", "equal"), lambda a, b: a == b),
    "notequal": lambda a, b: a != b,
    **dict.fromkeys(("not", "null"), lambda term: term == ()),
    "numberp": lambda term: type(term) in _NUMBERS,
    "listp": lambda term: type(term) in (tuple, Dotted),
    "member": _member,
    "list": lambda *items: bounded(items),
    "cons": lambda item, rest: join(bounded((item,)), rest),
    "append": lambda *lists: join(tuple(item for each in lists for item in _items(each)), ()),
    "reverse": lambda items: _items(items)[::-1],
    "length": lambda items: len(_items(items)),
    **dict.fromkeys(("car", "first"), lambda items: _halves(items)[0]),
    **dict.fromkeys(("cdr", "rest"), lambda items: _halves(items)[1]),
    "second": lambda items: _nth(1, items),
    "third": lambda items: _nth(2, items),
    "nth": _nth,
    "progn": lambda *values: values[-1] if values else (),
    "error": _refuse,
    # Debug output: these give what they give in Lisp, and print nothing.
    "format": lambda *_: (),
    "print": lambda term: term,
    **dict.fromkeys(("print-current-state", "print-current-plan", "print-last-action"), lambda *_: True),
}


class Functions:
    """Turns each call in a domain into a Python function of terms, whose errors name the call's place."""

    def __init__(self, dialect: Dialect, registered: Mapping[str, Function]) -> None:
        self._dialect = dialect
        self._registered = {name.lower(): function for name, function in registered.items()}
        self._all = {**_NUMERIC, **_GENERAL, **self._registered}

    def fault(self, name: str, count: int, place: Place) -> InputError | None:
        """What is wrong with calling `name` on `count` arguments."""
        if name in SPECIAL:
            fits = SPECIAL[name][0] <= count <= SPECIAL[name][1]
        elif name in self._all:
            fits = _takes(self._all[name], count)
        elif name in _SETTERS:
            return InputError(f"{name!r} changes a Lisp variable, and a domain has none", place, _NO_GLOBALS)
        else:
            guess = nearest(name, self._all)
            cure = f"Did you mean {guess!r}? Or register" if guess else "Register"
            return InputError(f"unknown function {name!r}", place, f"{cure} it as a Python function")
        cause = f"{name!r} cannot take {count} argument{'s' * (count != 1)}"
        return None if fits else InputError(cause, place)

    def prepare(self, call: Call) -> Function:
        """A faulty call fails only when it is reached, since real domains hold some that never are."""
        name, place = call.function, call.place
        if fault := self.fault(name, len(call.arguments), place):
            return functools.partial(_raise, fault)
        if name in self._registered:
            return lambda *arguments: self._host_term(name, place, self._host(name, place, arguments))
        function, numeric = self._all[name], name in _NUMERIC
        true, number, lisp = self._dialect.true, self._dialect.number, self._dialect.lisp

        def run(*arguments: Term) -> Term:
            try:
                if numeric and not _NUMBERS.issuperset(map(type, arguments)):
                    raise ValueError("it takes numbers only")
                value = function(*arguments)
                if type(value) is bool:
                    return true if value else ()
                if not numeric or (type(value) is int and -1e15 < value < 1e15):
                    return value
                wide = lisp and type(value) is float and Double in map(type, arguments)
                return number(Double(value) if wide else value)
            except _Refusal as refusal:
                raise InputError(str(refusal), place) from None
            except (ArithmeticError, ValueError) as error:
                why = str(error) if isinstance(error, ValueError) else "the result is too large"
                why = "division by zero" if isinstance(error, ZeroDivisionError) else why
                cure = _NO_GLOBALS if any(map(_is_lisp_variable, arguments)) else ""
                raise InputError(f"cannot compute {brief((name, *arguments))}: {why}", place, cure) from None

        return run

    def sorter(self, comparison: Call) -> Callable[[list[Any]], list[Any]]:
        """A stable sort of answers by their last item."""
        name, place = comparison.function, comparison.place
        compare = self.prepare(Call(name, ((), ()), place))
        if name in ("<", ">", "<=", ">=") and name not in self._registered:

            def by_number(answers: list[Any]) -> list[Any]:
                for answer in answers:
                    if type(answer[-1]) not in _NUMBERS:
                        raise InputError(f"cannot sort by {brief(answer[-1])}, which is not a number", place)
                return sorted(answers, key=operator.itemgetter(-1), reverse=name[0] == ">")

            return by_number

        def order(a: Any, b: Any) -> int:
            if name not in self._registered:
                return -1 if compare(a[-1], b[-1]) != () else 0
            result = self._host(name, place, (a[-1], b[-1]))  # Lisp's "comes before", or Java's sign
            return -1 if (result < 0 if type(result) in _NUMBERS else result) else 0

        return lambda answers: sorted(answers, key=functools.cmp_to_key(order))

    def _host(self, name: str, place: Place, arguments: tuple[Term, ...]) -> Any:
        try:
            return self._registered[name](*to_python(arguments))
        except Exception as error:
            raise blame(f"{place}: {brief((name, *arguments))}", error) from None

    def _host_term(self, name: str, place: Place, value: Any) -> Term:
        try:
            return self._dialect.term(value)
        except InputError as error:
            raise InputError(f"in the result of {name!r}, {error.cause}", place, error.cure) from None


def _is_lisp_variable(term: Term) -> bool:
    return type(term) is str and len(term) > 2 and term[0] == term[-1] == "*"


def _raise(error: InputError, *_: Term) -> None:
    raise InputError(error.cause, error.place, error.cure)


def _takes(function: Function, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        pass  # a function written in C may not tell
    return True
