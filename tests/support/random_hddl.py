"""Small random HDDL problems, and their plans by trying every object for every parameter."""

import itertools

from fireteam.htn import format_term

MEMBERS = {"left": ["a", "b"], "right": ["c"], "thing": ["a", "b", "c"]}
PREDICATES = {"p": 1, "q": 1, "r": 0, "fixed": 2}  # no action changes the last


class RandomHddl:
    """A network is a list of tasks and a set of pairs, each a position and a later one."""

    def __init__(self, dice, *, recursive=False, partial=False):
        self._dice, self._partial = dice, partial
        self.types = {name: self._types(dice.randint(0, 1)) for name in ("t0", "t1", "t2")}
        self.types |= {name: self._types(dice.randint(1, 2)) for name in ("a0", "a1", "a2", "a3")}
        self.actions, self.methods = {}, []
        for position, (name, types) in enumerate(self.types.items()):
            head = [f"?h{number}" for number in range(len(types))]
            if name.startswith("a"):
                effects = self._literals(head, 2, "pqr")
                self.actions[name] = (head, self._literals(head, dice.randint(0, 1)), effects)
                continue
            for _ in range(2):
                own = dict(zip([*head, "?x", "?y"], self._types(len(head) + 2), strict=True))
                network = self._network(list(self.types)[0 if recursive else position + 1 :], list(own))
                condition = self._literals(list(own), dice.randint(0, 1), [*PREDICATES, "="])
                self.methods.append(((name, *head), own, condition, network))
        atoms = [
            (name, *row) for name, size in PREDICATES.items() for row in itertools.product("abc", repeat=size)
        ]
        self.facts = frozenset(dice.sample(atoms, 9))
        self.goal = self._literals(["a", "b", "c"], dice.randint(0, 2), "pqr")
        tasks = [(name, *(MEMBERS[kind][0] for kind in self.types[name])) for name in ("t0", "t2")]
        self.network = (tasks, set() if partial else {(0, 1)})

    def _types(self, count):
        return self._dice.choices(list(MEMBERS), (2, 1, 5), k=count)

    def _literals(self, terms, count, names=tuple(PREDICATES)):
        picked = self._dice.choices(names, k=count)
        atoms = [(name, *self._dice.choices(terms, k=PREDICATES.get(name, 2))) for name in picked]
        return [atom if self._dice.random() < 0.6 else ("not", atom) for atom in atoms]

    def _network(self, names, terms):
        picked = self._dice.choices(names, k=self._dice.choice((0, 1, 1, 2, 2)))
        tasks = [(name, *self._dice.choices(terms, k=len(self.types[name]))) for name in picked]
        pairs = itertools.combinations(range(len(tasks)), 2)
        return tasks, {pair for pair in pairs if not self._partial or self._dice.random() < 0.5}

    def text(self):
        def typed(pairs):
            return [word for name, kind in pairs for word in (name, "-", kind)]

        def network(tasks, pairs):
            labelled = [(f"s{position}", task) for position, task in enumerate(tasks)][::-1]
            order = [("<", f"s{first}", f"s{second}") for first, second in sorted(pairs)]
            return ":subtasks", ("and", *labelled), ":ordering", ("and", *order)

        items = [(":types", "left", "right", "-", "thing")]
        items.append((":predicates", *[(name, *["?a", "?b"][:size]) for name, size in PREDICATES.items()]))
        for name, types in self.types.items():
            parameters = ":parameters", typed((f"?h{number}", kind) for number, kind in enumerate(types))
            if name in self.actions:
                _, condition, effects = self.actions[name]
                body = ":precondition", ("and", *condition), ":effect", ("and", *effects)
                items.append((":action", name, *parameters, *body))
            else:
                items.append((":task", name, *parameters))
        for number, (head, own, condition, subtasks) in enumerate(self.methods):
            body = ":task", head, ":precondition", ("and", *condition), *network(*subtasks)
            items.append((":method", f"m{number}", ":parameters", typed(own.items()), *body))
        problem = [(":objects", "a", "b", "-", "left", "c", "-", "right"), (":htn", *network(*self.network))]
        problem += [(":init", *sorted(self.facts)), (":goal", ("and", *self.goal))]
        forms = ("define", ("domain", "d"), *items), ("define", ("problem", "p"), *problem)
        return "\n".join(map(format_term, forms))

    def plans(self):
        """Every plan, if no task is recursive."""
        known = {}

        def after(node):
            if node not in known:
                known[node] = {()} if self._is_solved(node) else set()
                for done, following in self._moves(*node):
                    known[node] |= {done + rest for rest in after(following)}
            return known[node]

        return after(self._start())

    def has_plan(self, most):
        """Whether there is a plan on the way to which no more than `most` tasks are waiting."""
        seen, waiting = set(), [self._start()]
        while waiting:
            if self._is_solved(node := waiting.pop()):
                return True
            new = {each for _, each in self._moves(*node) if len(each[1]) <= most} - seen
            seen |= new
            waiting += new
        return False

    def _start(self):
        return self.facts, tuple(self.network[0]), frozenset(self.network[1]), None

    def _is_solved(self, node):
        return not node[1] and _holds(self.goal, node[0])

    def _moves(self, state, tasks, pairs, allowed):
        """After a method, the next task is one of its own."""
        for at in allowed or range(len(tasks)):
            name, *arguments = task = tasks[at]
            fits = all(each in MEMBERS[kind] for each, kind in zip(arguments, self.types[name], strict=True))
            if not fits or any(second == at for _, second in pairs):
                continue
            if name in self.actions:
                head, condition, effects = self.actions[name]
                condition, effects = _filled((condition, effects), dict(zip(head, arguments, strict=True)))
                if _holds(condition, state):
                    kept = state - {each[1] for each in effects if each[0] == "not"}
                    added = {each for each in effects if each[0] != "not"}
                    yield (task,), (kept | added, *_replaced(tasks, pairs, at, (), ()))
            for head, own, condition, (subtasks, order) in self.methods:
                for row in (
                    itertools.product(*(MEMBERS[kind] for kind in own.values())) if head[0] == name else ()
                ):
                    values = dict(zip(own, row, strict=True))
                    if _filled(head, values) == task and _holds(_filled(condition, values), state):
                        yield (), (state, *_replaced(tasks, pairs, at, _filled(subtasks, values), order))


def _filled(term, values):
    return values.get(term, term) if isinstance(term, str) else tuple(_filled(each, values) for each in term)


def _holds(literals, state):
    return all(
        not _holds(each[1:], state)
        if each[0] == "not"
        else each[1] == each[2]
        if each[0] == "="
        else each in state
        for each in literals
    )


def _replaced(tasks, pairs, at, subtasks, order):
    def moved(position):
        return (
            range(at, at + len(subtasks))
            if position == at
            else [position + (len(subtasks) - 1) * (position > at)]
        )

    kept = {(a, b) for first, second in pairs for a in moved(first) for b in moved(second)}
    new = {(at + first, at + second) for first, second in order}
    return tasks[:at] + subtasks + tasks[at + 1 :], frozenset(kept | new), moved(at) or None
