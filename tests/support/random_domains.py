"""Small random SHOP domains and problems, as tuples. Every search in them ends."""

import itertools

THINGS, VARIABLES = ("a", "b", "c"), ("?x", "?y", "?z")
FIXED = (
    (":operator", ("!say", "?x", "?y", "?z"), (), (), (), 1),
    (":operator", ("!drop", "?x", "?y"), (("p", "?x", "?y"),), (("p", "?x", "?y"),), (), 1),
    (
        ":method",
        ("clear", "?x", "?y"),
        (("p", "?x", "?z"),),
        (("!drop", "?x", "?z"), ("clear", "?x", "?y")),
        (),
        (),
    ),
    (":-", ("same", "?x", "?x"), ()),
    (":-", ("before", "?x", "?y"), (("next", "?x", "?y"),)),
    (":-", ("before", "?x", "?y"), (("next", "?x", "?z"), ("before", "?z", "?y"))),
)


class RandomDomain:
    """In a `portable` one, the order of answers decides the order of the plans, but not which there are."""

    def __init__(self, dice, *, portable):
        self._dice, self._portable = dice, portable
        self._predicates, self._tasks = ["p", "p", "q", "q", "same", "before"], ["clear"]
        self.items = list(FIXED)
        for name in ("near", "far"):  # each name is used only by what follows it
            self.items += self._some(1, 2, lambda name=name: self._axiom(name))
            self._predicates.append(name)
        for name in ("!put", "!take"):
            self.items.append(self._operator(name))
            self._tasks += [name, name]
        for name in ("low", "high"):
            self.items += self._some(1, 2, lambda name=name: self._method(name))
            self._tasks.append(name)
        self.facts = [*dice.sample(list(itertools.product("pq", THINGS, THINGS)), dice.randint(5, 11))]
        self.facts += [("size", thing, dice.randint(1, 3)) for thing in THINGS]
        self.facts += [("next", "a", "b"), ("next", "b", "c"), ("near", "c", "a")]
        self.facts += [("box", (dice.choice("pq"), thing), dice.choice(THINGS)) for thing in THINGS]
        self.tasks = [(name, *dice.choices(THINGS, k=2)) for name in ("high", "low")[: dice.randint(1, 2)]]

    def _some(self, least, most, make):
        return tuple(make() for _ in range(self._dice.randint(least, most)))

    def _atom(self, names, terms=VARIABLES * 3 + THINGS):
        return (self._dice.choice(names), *self._dice.choices(terms, k=2))

    def _head(self, name):
        return (name, "?x", "?y") if self._dice.random() < 0.7 else self._atom([name])

    def _goal(self, depth=2):
        if not depth or self._dice.random() < 0.45:
            return self._atom(self._predicates)
        one, other = self._goal(depth - 1), self._goal(depth - 1)
        variable, term = self._dice.sample(VARIABLES, 2)
        size = ("size", variable, "?n")
        forms = [
            *[("and", one, other), ("or", one, other), ("or", other, one), ("not", one)],
            ("forall", (), one, other),
            ("not", (self._dice.choice("pq"), f"?{depth}", f"?{depth}")),
            ("box", (self._dice.choice("pq"), variable), term),
            ("and", size, ("call", self._dice.choice("<="), "?n", 2)),
            (":sort-by", "?n", self._dice.choice("<>"), (size, one)),
        ]
        if not self._portable:
            forms += [
                (":first", one, other),
                ("and", size, ("assign", "?n", 0), ("assign", "?m", ("call", "+", "?n", 1))),
            ]
            forms += [("bagof", variable, (size, one), "?bag")]
        return self._dice.choice(forms)

    def _axiom(self, name):
        return (":-", self._head(name), *self._some(1, 2, lambda: self._some(1, 2, lambda: self._goal(1))))

    def _operator(self, name):
        known = ("?x", "?y") if self._portable else VARIABLES
        precondition = (*self._some(0, 1, self._goal), *(("size", each, f"{each}-size") for each in known))

        def effect():
            if self._dice.random() < 0.2:
                return ("forall", ("?w",), (("q", "?x", "?w"),), (self._atom("pq", ("?w", "?y")),))
            return self._atom("pq", known + THINGS[:1])

        deletes, adds = self._some(0, 2, effect), self._some(0, 2, effect)
        return (":operator", (name, "?x", "?y"), precondition, deletes, adds, "?x-size")

    def _method(self, name):
        return (":method", self._head(name), *itertools.chain(*self._some(1, 3, self._branch)))

    def _branch(self):
        precondition, subtasks = (
            self._some(0, 2, self._goal),
            self._some(0, 2, lambda: self._atom(self._tasks)),
        )
        if self._portable:  # SHOP3 lets a task bind a variable for later ones
            used = [each for each in VARIABLES if any(each in task for task in subtasks)]
            precondition += tuple(("size", each, f"{each}-size") for each in used)
        shown = VARIABLES if self._portable or self._dice.random() < 0.6 else ("?n", "?m", "?bag")
        return precondition, (("!say", *shown), *subtasks)
