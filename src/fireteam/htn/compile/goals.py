"""Compile goals into nested loops over indexed facts."""

from collections.abc import Sequence

from fireteam.htn.compile.database import Database, Order
from fireteam.htn.compile.runtime import FREE, GROUND
from fireteam.htn.compile.source import Compiled, Source, Value, pack
from fireteam.htn.syntax.model import Goal, subterms, variables
from fireteam.htn.terms import Atom, Dotted, Term, Var

_MAX_INDENT = 14  # Python compiles at most 20 loops within each other
_MAX_HEIGHT = 30  # Python frames; taller conditions run on the explicit stack


class GoalSource(Source):
    """In the code written here, `r` is the search's `Run`."""

    def __init__(self, database: Database) -> None:
        super().__init__(database.functions)
        self.database = database
        self.all: Order = "all" if database.dialect.two_orders else "plain"
        self.one: Order = "one" if database.dialect.two_orders else "plain"

    def prove(self, goal: Goal, order: Order) -> None:
        """Go on once for each answer."""
        match goal.kind:
            case "atom":  # (p a ?x), or ?goal
                self._atom(goal, order)
            case "list":  # (C ...), as a whole precondition
                self._conjunction(goal, order)
            case "and" | "or":  # (and C ...), (or C ...); `imply` is parsed into these
                self._connective(goal, order)
            case "not":  # (not C); `forall` and `exists` are parsed into this
                self.open(f"if not ({self._holds(goal.parts[0])})")
            case "test":  # (call F ARGUMENT ...), (eval EXPRESSION)
                self.open(f"if {self.build(goal.terms[0]).code} != ()")
            case "first":  # (:first C ...)
                outputs = self._outputs(goal)
                compiled, call = self.apart(goal.parts, self.one, outputs)
                answer = self.store(self._next(compiled, call))
                self.open(f"if {answer} is not None")
                self.line(f"{self.rename(outputs, compiled.ground)} = {answer}")
            case "sort":  # (:sort-by KEY COMPARISON C)
                outputs = self._outputs(goal)
                compiled, call = self.apart(goal.parts, self.all, [*outputs, goal.terms[0]])
                sort = self.constant(self.functions.sorter(goal.terms[1]))
                answers = f"{sort}({self.every(compiled, call, repeats=self.all == 'plain')})"
                self._loop(self.rename([*outputs, Var("key")], compiled.ground), answers)
                self.scope.popitem()
            case "setof" | "bagof":  # (setof TERM C ?list), (bagof TERM C ?list)
                compiled, call = self.apart(goal.parts, self.all, [goal.terms[1]])
                found = self.store(f"as_set({self.every(compiled, call, repeats=goal.kind == 'bagof')})")
                self.open(f"if {found}")
                self.unify(goal.terms[0], Value(found, compiled.ground[0]))
            case "assign":  # (assign ?v VALUE)
                # JSHOP2 lets an assignment to a bound variable succeed, whatever its value.
                if self.database.dialect.lisp or not self.is_ground(goal.terms[0]):
                    value = self.build(goal.terms[1], nested=True)
                    self.unify(goal.terms[0], Value(self.store(value.code), value.ground))
            case "assign*":  # (assign* ?v LIST)
                value, item = self.build(goal.terms[1], nested=True), self.local()
                items = f"as_list({value.code}, {self.constant(goal.place)})"
                self._loop(item, f"reversed({items})" if order == "all" else items)
                self.unify(goal.terms[0], Value(item, value.ground))

    def _conjunction(self, goal: Goal, order: Order) -> None:
        for position, part in enumerate(goal.parts):
            if self.indent > _MAX_INDENT:  # the rest goes into a function of its own
                self._delegate([Goal("list", goal.place, (), goal.parts[position:])], order)
                return
            self.prove(part, order)

    def _connective(self, goal: Goal, order: Order) -> None:
        outputs = self._outputs(goal)
        choices = goal.parts if goal.kind == "or" else (Goal("list", goal.place, (), goal.parts),)
        if not choices:  # (or)
            self.open("if False")
        elif order != "plain" and not outputs:  # repeats are dropped, so one answer is all there is
            self.open(f"if {self._holds(goal)}")
        elif order == "all":  # SHOP3 collects the answers and gives them backwards
            compiled, call = self.apart(choices, "all", outputs)
            answers = f"reversed({self.every(compiled, call, repeats=False)})"
            self._loop(self.rename(outputs, compiled.ground), answers)
        elif goal.kind == "and":  # (and C ...): loops within loops
            self._conjunction(goal, "all" if order == "one" else order)
        else:  # (or C ...): a generator that tries one after another
            self._delegate(choices, "all" if order == "one" else order)

    def _outputs(self, *goals: Goal) -> list[Var]:
        """The variables that may change. A loose one may do so through another that shares its value."""
        bound = [each for goal in goals for each in goal.binds() if not self.is_ground(each)]
        return list(dict.fromkeys([*bound, *self.loose()])) if bound else []

    def _delegate(self, choices: Sequence[Goal], order: Order) -> None:
        outputs = self._outputs(*choices)
        compiled, call = self.apart(choices, order, outputs)
        self._each(self.rename(outputs, compiled.ground), compiled, call)

    def apart(self, choices: Sequence[Goal], order: Order, outputs: Sequence[Term]) -> tuple[Compiled, str]:
        """A function of its own that gives `outputs` for each answer of each choice, and the call to it."""
        used = {*variables(tuple(outputs)), *(each for choice in choices for each in choice.mentions())}
        inputs = [variable for variable in self.scope if variable in used]
        inner = GoalSource(self.database)
        inner.rename(inputs, [self.scope[variable].ground for variable in inputs])
        parameters, start = [value.code for value in inner.scope.values()], inner.mark()
        with self.database.nested():
            for choice in choices:
                inner.prove(choice, order)
                inner.answer(outputs)
                inner.back_to(start)
        return self._invoke(inner.finish(["r", *parameters]), [self.scope[each].code for each in inputs])

    def _invoke(self, compiled: Compiled, arguments: list[str]) -> tuple[Compiled, str]:
        if compiled.deep or compiled.height >= _MAX_HEIGHT:
            compiled, self.deep = compiled._replace(deep=True), True
        else:
            self.height = max(self.height, compiled.height + 1)
        return compiled, f"{self.constant(compiled.function)}({', '.join(['r', *arguments])})"

    def spend(self) -> None:
        self.line("r.fuel -= 1")
        self.line("if not r.fuel: r.refuel()")

    def _loop(self, target: str, items: str) -> None:
        self.spend()
        self.open(f"for {target} in {items}")

    def _each(self, target: str, compiled: Compiled, call: str) -> None:
        if not compiled.deep:
            self._loop(target, call)
            return
        self.spend()
        proof, answer = self.store(call), self.local()
        self.open(f"while ({answer} := (yield {proof})) is not None")
        self.line(f"{target} = {answer}")

    @staticmethod
    def _next(compiled: Compiled, call: str) -> str:
        return f"(yield {call})" if compiled.deep else f"next({call}, None)"

    @staticmethod
    def every(compiled: Compiled, call: str, *, repeats: bool) -> str:
        answers = f"(yield from collect_deep({call}))" if compiled.deep else f"collect({call})"
        return answers if repeats else f"distinct({answers})"

    def _holds(self, goal: Goal) -> str:
        """An expression that is true if the goal has an answer."""
        if goal.kind == "test" and self.is_ground(goal.terms):  # (call < 1 2)
            return f"{self.build(goal.terms[0]).code} != ()"
        if goal.kind == "atom" and self._is_simple(atom := goal.terms[0]):
            free = [each for each in variables(atom) if each not in self.scope]
            if not self.database.has_axioms(atom):
                if not free:  # (p a b), a fact
                    return f"{self.build(atom).code} in r.facts"
                if len(free) == len(set(free)):  # (p a ?x), any fact in an index
                    return self._candidates(atom)[0]
            elif not free:  # (p a b), by an axiom
                return f"{self._next(*self._axiom(atom, GROUND * (len(atom) - 1), 'plain'))} is not None"
        return f"{self._next(*self.apart([goal], 'plain', []))} is not None"

    def _is_simple(self, atom: Term) -> bool:
        """Whether it is known now which predicate is meant and which parts of the atom have values."""
        if type(atom) is not tuple or type(atom[0]) is Var or not self.can_match(atom):
            return False
        return all(self.is_ground(each) for each in subterms(atom) if type(each) is Dotted)

    def _atom(self, goal: Goal, order: Order) -> None:
        atom = goal.terms[0]
        if type(atom) is tuple and type(atom[0]) is not Var and not self.database.has_axioms(atom):
            self.facts(atom, order)  # (p a ?x), which only facts can prove
            return
        if self._is_simple(atom):
            free = [each for each in atom[1:] if not self.is_ground(each)]
            if not free and order != "plain":  # (p a b) by an axiom, where repeats are dropped
                self.open(f"if {self._holds(goal)}")
                return
            if all(type(each) is Var for each in free) and len(set(free)) == len(free):  # (p a ?x)
                modes = "".join(FREE if each in free else GROUND for each in atom[1:])
                compiled, call = self._axiom(atom, modes, order)
                self._each(self.rename(free, compiled.ground), compiled, call)
                return
        # ?goal, (?p a), or (p ?x ?x) or (p (f ?x)) by an axiom: the term is built, and solved at run time.
        term, instance = self.store(self.build_atom(atom).code), self.local()
        solver = Compiled(self.database.solve, True, 1, ())
        self._each(instance, *self._invoke(solver, [term, self.constant(order), self.constant(goal.place)]))
        if not self.is_ground(atom):
            self.bind(term, Value(instance, False), [])

    def _axiom(self, atom: Atom, modes: str, order: Order) -> tuple[Compiled, str]:
        known = [each for each, mode in zip(atom[1:], modes, strict=True) if mode == GROUND]
        arguments = [self.build(each, nested=True).code for each in known]
        return self._invoke(self.database.callee(atom[0], modes, order), arguments)

    def facts(self, atom: Atom, order: Order) -> None:
        """Go on once for each fact that unifies with the atom."""
        if self.is_ground(atom):  # (p a b)
            self.open(f"if {self.build(atom).code} in r.facts")
            return
        fact = self.local()
        if self._is_simple(atom):  # (p a ?x): an index on the parts that are known
            candidates, holes = self._candidates(atom)
            self._loop(fact, f"reversed({candidates})" if order == "one" else candidates)
            self.match((variable, fact + path) for variable, path in holes)
            return
        term = self.store(self.build_atom(atom).code)  # (p a . ?rest), or a part is known only at run time
        candidates = f"{self.constant(self.database.candidates)}(r, {term})"
        self._loop(fact, f"reversed({candidates})" if order == "one" else candidates)
        self.bind(term, Value(fact, True), variables(atom))

    def _candidates(self, atom: Atom) -> tuple[str, list[tuple[Var, str]]]:
        """The facts that agree with all that is known of the atom, and where in them each variable lies."""
        keys: list[str] = []
        holes: list[tuple[Var, str]] = []

        def shape(term: Term, path: str) -> Term:
            if self.is_ground(term):
                keys.append(self.build(term).code)
                return True
            if type(term) is Var:
                holes.append((term, path))
                return False
            return tuple([shape(item, f"{path}[{position}]") for position, item in enumerate(term)])

        shapes = tuple([shape(item, f"[{position}]") for position, item in enumerate(atom[1:], 1)])
        index = self.constant(self.database.index(atom[0], shapes))
        return f"r.state[{index}].get({keys[0] if len(keys) == 1 else pack(keys)}, ())", holes

    def head(self, head: Atom, modes: str, codes: Sequence[str]) -> list[Term]:
        """Unify a head with a call's arguments. Gives the terms whose values are the arguments afterwards."""
        given = {position: Var("argument") for position, mode in enumerate(modes) if mode != FREE}
        for position, variable in given.items():
            self.scope[variable] = Value(codes[position], modes[position] == GROUND)
        easy = [each for each in given if modes[each] == GROUND and self.can_match(head[each + 1])]
        self.match((head[position + 1], codes[position]) for position in easy)
        hard = [position for position in given if position not in easy]
        if hard:
            patterns, values = (tuple(row[each] for each in hard) for row in (head[1:], given))
            self.unify(patterns if hard[1:] else patterns[0], self.build(values if hard[1:] else values[0]))
        return [given.get(position, pattern) for position, pattern in enumerate(head[1:])]
