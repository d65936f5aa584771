"""Write one Python function, line by line, with the code that builds and matches terms.

The source is made of fixed words and numbered names only. Every symbol, number and name from a domain is
an object in the function's namespace, put there by `constant`, so no text from a file can become code.
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from fireteam.htn import terms
from fireteam.htn.compile import runtime
from fireteam.htn.functions import SPECIAL, Function, Functions
from fireteam.htn.syntax.model import Call, subterms, variables
from fireteam.htn.terms import Dotted, Term, Var

_HELPERS = {
    helper.__name__: helper
    for helper in (
        *(type, str, tuple, len, next, reversed, Var, terms.join, terms.split, terms.bounded),
        *(runtime.collect, runtime.collect_deep, runtime.distinct, runtime.bind, runtime.freeze),
        *(runtime.as_list, runtime.as_facts, runtime.as_cost, runtime.as_set),
    )
}


class Value(NamedTuple):
    """A Python expression for a term. One that is not `ground` may hold unbound variables."""

    code: str
    ground: bool


class Compiled(NamedTuple):
    function: Function
    deep: bool  # it must run under `runtime.drive`
    height: int  # Python frames that it may stack up
    ground: tuple[bool, ...]  # for each item of its answers


def pack(codes: Iterable[str]) -> str:
    return "(" + "".join(f"{code}, " for code in codes) + ")"


class Source:
    """Each test or loop opens a block that stays open, so what is written next runs for each answer so far.

    `scope` holds the variables met so far; any other is certainly unbound.
    """

    def __init__(self, functions: Functions) -> None:
        self.functions = functions
        self.scope: dict[Var, Value] = {}
        self.indent = 1
        self.deep = False
        self.height = 1
        self._lines: list[str] = []
        self._namespace: dict[str, Any] = {"__builtins__": {}, **_HELPERS}
        self._numbers = itertools.count()
        self._ground: list[bool] | None = None

    def constant(self, value: Any) -> str:
        name = f"k{next(self._numbers)}"
        self._namespace[name] = value
        return name

    def local(self) -> str:
        return f"v{next(self._numbers)}"

    def line(self, code: str) -> None:
        self._lines.append(" " * self.indent + code)

    def open(self, code: str) -> None:
        self.line(f"{code}:")
        self.indent += 1

    def store(self, code: str) -> str:
        name = self.local()
        self.line(f"{name} = {code}")
        return name

    def mark(self) -> tuple[int, dict[Var, Value]]:
        return self.indent, dict(self.scope)

    def back_to(self, mark: tuple[int, dict[Var, Value]]) -> None:
        """Close the blocks opened since `mark`, and forget what they bound."""
        self.indent, self.scope = mark[0], dict(mark[1])

    def answer(self, items: Sequence[Term]) -> None:
        values = [self.build(item, nested=True) for item in items]
        before = self._ground or [True] * len(values)
        self._ground = [value.ground and ground for value, ground in zip(values, before, strict=True)]
        self.line(f"yield {pack(value.code for value in values)}")

    def finish(self, parameters: Iterable[str]) -> Compiled:
        text = "\n".join([f"def compiled({', '.join(parameters)}):", *self._lines])
        exec(compile(text, "<htn>", "exec"), self._namespace)
        return Compiled(self._namespace.pop("compiled"), self.deep, self.height, tuple(self._ground or ()))

    def is_ground(self, term: Term) -> bool:
        return all(each in self.scope and self.scope[each].ground for each in variables(term))

    def loose(self) -> list[Var]:
        return [variable for variable, value in self.scope.items() if not value.ground]

    def rename(self, items: Sequence[Var], ground: Iterable[bool]) -> str:
        """Give variables new locals, and return the target that unpacks a tuple into them."""
        for variable, known in zip(items, ground, strict=False):
            self.scope[variable] = Value(self.local(), known)
        return pack(self.scope[variable].code for variable in items)

    def build(self, term: Term, *, nested: bool = False) -> Value:
        """The term's value. A list `nested` in an atom could grow for ever, so its size is checked."""
        for variable in variables(term):
            if variable not in self.scope:
                self.scope[variable] = Value(self.store(f"Var({self.constant(variable.name)})"), False)
        return Value(self._expression(term, nested), self.is_ground(term))

    def build_atom(self, atom: Term) -> Value:
        if type(atom) is not tuple:
            return self.build(atom)
        return Value(pack([self.build(item, nested=True).code for item in atom]), self.is_ground(atom))

    def _expression(self, term: Term, nested: bool) -> str:
        if type(term) is Var:
            return self.scope[term].code
        if type(term) is Call:
            return self._call(term)
        if not any(type(each) in (Var, Call) for each in subterms(term)):
            return self.constant(term)
        if type(term) is Dotted:
            return f"join({self._expression(term.items, True)}, {self._expression(term.tail, False)})"
        code = pack([self._expression(item, False) for item in term])
        if not nested:
            return code
        if any(type(each) is Call for each in subterms(term)):
            return f"bounded({code})"
        only_symbols = " and ".join(f"type({self.scope[each].code}) is str" for each in variables(term))
        return f"(tuple if {only_symbols} else bounded)({code})"

    def _call(self, call: Call) -> str:
        codes = [self._expression(each, True) for each in call.arguments]
        if call.function not in SPECIAL or self.functions.fault(call.function, len(codes), call.place):
            return f"{self.constant(self.functions.prepare(call))}({', '.join(codes)})"
        if call.function == "if":
            return f"({codes[1]} if {codes[0]} != () else {codes[2] if codes[2:] else '()'})"
        # Python takes 0 for false and Lisp does not, so each value is compared with nil.
        value, stop = self.local(), "!=" if call.function == "or" else "=="
        if not codes:
            return self.constant(() if call.function == "or" else "t")
        tests = " or ".join(f"({value} := {code}) {stop} ()" for code in codes)
        return f"({value} if {tests} else {value})"

    def unify(self, pattern: Term, value: Value) -> None:
        """Go on only if the pattern unifies with the value, which must be cheap to read twice."""
        if type(pattern) is Var and pattern not in self.scope:
            self.scope[pattern] = value
        elif value.ground and self.can_match(pattern):
            self.match([(pattern, value.code)])
        else:
            self.bind(self.build(pattern, nested=True).code, value, variables(pattern))

    def can_match(self, pattern: Term) -> bool:
        """Whether each variable is either ground or unbound, and each call can be computed."""
        calls = tuple(each for each in subterms(pattern) if type(each) is Call)
        return self.is_ground(calls) and not set(variables(pattern)).intersection(self.loose())

    def bind(self, code: str, value: Value, inside: list[Var]) -> None:
        """Unify at run time, and bring every variable that is not ground up to date."""
        loose, result = self.loose(), self.local()
        before = pack(self.scope[variable].code for variable in loose)
        self.open(f"if ({result} := bind({code}, {value.code}, {before})) is not None")
        self.line(f"{self.rename(loose, [value.ground and each in inside for each in loose])} = {result}")

    def match(self, pairs: Iterable[tuple[Term, str]]) -> None:
        """Go on only if each pattern fits its ground value."""
        tests: list[str] = []
        known = set(self.scope)
        for pattern, code in pairs:
            self._tests(pattern, code, tests)
        if tests:
            self.open(f"if {' and '.join(tests)}")
        for variable, value in self.scope.items():
            if variable not in known and not value.code.isidentifier():
                self.scope[variable] = Value(self.store(value.code), True)

    def _tests(self, pattern: Term, code: str, tests: list[str]) -> None:
        if self.is_ground(pattern):
            tests.append(f"{code} == {self._expression(pattern, False)}")
        elif type(pattern) is Var:
            self.scope[pattern] = Value(code, True)
        else:
            if type(pattern) is Dotted:
                parts = self.local()
                tests.append(f"({parts} := split({code}, {len(pattern.items)}))")
                pattern, code = (*pattern.items, pattern.tail), parts
            else:
                tests.append(f"type({code}) is tuple and len({code}) == {len(pattern)}")
            for position, item in enumerate(pattern):
                self._tests(item, f"{code}[{position}]", tests)
