"""Find the slips that a search would take for plain failure: unknown tasks, predicates and arities."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from fireteam.common.errors import Finding, Place
from fireteam.common.findings import Problems
from fireteam.htn.domain import Domain, read_tasks
from fireteam.htn.syntax import model
from fireteam.htn.syntax.pddl_items import FLUENT
from fireteam.htn.syntax.problems import Problem
from fireteam.htn.terms import Term, Var, is_named

Arities = Mapping[str, int | Iterable[int]]


def check_domain(
    domain: Domain,
    predicates: Arities | None = None,
    operators: Arities | None = None,
    tasks: Iterable[Any] | None = None,
) -> list[Finding]:
    """Everything that is wrong with a domain, in file order.

    The host may declare the `predicates` that it supplies and the `operators` that it can carry out, each
    with its arity, and the `tasks` that it will ask for. What it does not declare is not checked.
    """
    checker = _Checker(domain)
    checker.check_items()
    if operators is not None:
        checker.check_operators({"!" + name.lstrip("!"): each for name, each in _arities(operators).items()})
    if tasks is not None:
        checker.check_roots((), tasks)
    checker.check_predicates(None if predicates is None else _arities(predicates), complete=True)
    return checker.found.in_order()


def check_problems(domain: Domain, problems: Iterable[Problem]) -> list[Finding]:
    """As `check_domain`, against the facts and tasks of some problems."""
    checker = _Checker(domain)
    checker.check_items()
    supplied: dict[str, set[int]] = {}
    for problem in problems:
        checker.check_roots(problem.facts, problem.tasks)
        for fact in problem.facts:
            supplied.setdefault(fact[0], set()).add(len(fact) - 1)
    if not domain.hddl:  # which declares its predicates, and one may well be false throughout a problem
        checker.check_predicates(supplied, complete=False)
    return checker.found.in_order()


def _arities(declared: Arities) -> dict[str, set[int]]:
    return {name.lower(): {each} if isinstance(each, int) else set(each) for name, each in declared.items()}


def _takes(arities: Iterable[int]) -> str:
    counts = sorted(arities)
    return f"{' or '.join(map(str, counts))} argument{'s' * (counts != [1])}"


class _Checker:
    def __init__(self, domain: Domain) -> None:
        self.found = Problems()
        self._domain, self._program = domain, domain.program
        self._definitions = definitions = domain.program.definitions
        ways = [item for items in definitions.tasks.values() for item in items]
        self._operators = [item for item in ways if isinstance(item, model.Operator)]
        self._methods = [item for item in ways if isinstance(item, model.Method)]
        self._tasks = [
            task for item in self._methods for each in item.branches for task in each.subtasks.tasks
        ]
        self._axioms = [axiom for axioms in definitions.axioms.values() for axiom in axioms]

    def _goals(self) -> Iterator[model.Goal]:
        roots = [branch.precondition for method in self._methods for branch in method.branches]
        roots += [operator.precondition for operator in self._operators]
        roots += [effect.condition for effect in self._effects() if effect.condition]
        roots += [body for axiom in self._axioms for body in axiom.bodies]
        return (goal for root in roots for goal in root.walk())

    def _effects(self) -> list[model.Effect]:
        return [effect for operator in self._operators for effect in (*operator.deletes, *operator.adds)]

    def check_items(self) -> None:
        self.found.add(self._definitions.findings)
        if self._domain.hddl:  # its parser has checked every name against the declarations
            return
        for goal in self._goals():
            self._check_calls(goal.terms[0] if goal.kind == "sort" else goal.terms)
            if goal.kind == "sort":
                self._check_calls(model.Call(goal.terms[1].function, ((), ()), goal.place))
        for operator in self._operators:
            effects = (*operator.deletes, *operator.adds)
            self._check_calls((operator.head, operator.cost, *(effect.atoms for effect in effects)))
            known = {*model.variables(operator.head), *operator.precondition.binds()}
            for atoms, condition, place in effects:
                self._check_bound(atoms, known.union(condition.binds() if condition else ()), place)
            self._check_inputs(operator, operator.precondition)
        for method in self._methods:
            self._check_method(method)
        for axiom in self._axioms:
            self._check_calls(axiom.head)
            for body in axiom.bodies:
                self._check_inputs(axiom, body)

    def _check_method(self, method: model.Method) -> None:
        for position, branch in enumerate(method.branches):
            self._check_calls((method.head, branch.subtasks.tasks))
            self._check_tasks(branch.subtasks)
            self._check_inputs(method, branch.precondition)
            known = {*model.variables(method.head), *branch.precondition.binds()}
            if self._program.dialect.bindings_flow_on:  # one subtask may bind a variable for another
                used = model.variables(branch.subtasks.tasks)
                known.update(each for each in used if used.count(each) > 1)
            for task, place in zip(branch.subtasks.tasks, branch.subtasks.places, strict=True):
                self._check_bound(task, known, place)
            always = branch.precondition.kind == "list" and not branch.precondition.parts
            if always and position + 1 < len(method.branches):
                cure = "Branches are if and else-if; for an alternative, write another :method"
                place = method.branches[position + 1].precondition.place
                cause = "this branch is never used, since the one before it always holds"
                self.found.warn(place, cause, cure)

    def _check_inputs(self, item: model.Operator | model.Method | model.Axiom, condition: model.Goal) -> None:
        """A function's argument must be bound by something."""
        goals = list(condition.walk())
        bound = (each for goal in goals if not goal.parts for each in goal.binds())
        known = {*model.variables(item.head), *bound}
        known.update(each for goal in goals if goal.kind in ("setof", "bagof") for each in goal.binds())
        for goal in goals:
            if goal.kind in ("test", "assign", "assign*", "sort"):
                self._check_bound(goal.terms, known, goal.place)

    def _check_bound(self, term: Term, known: set[Var], place: Place) -> None:
        for variable in model.variables(term):
            if variable not in known and not variable.name.startswith("?_"):
                names = sorted(each.name for each in known)
                cure = self.found.suggest(variable.name, names, "Bind it in the head or the precondition")
                self.found.warn(place, f"nothing here gives {variable.name} a value", cure)

    def _check_calls(self, term: Term) -> None:
        for call in model.subterms(term):
            if type(call) is model.Call:
                fault = self._program.prover.functions.fault(call.function, len(call.arguments), call.place)
                if fault:
                    self.found.error(call.place, fault.cause, fault.cure)

    def _check_tasks(self, tasks: model.TaskList) -> None:
        known = self._definitions.tasks
        for task, place in zip(tasks.tasks, tasks.places, strict=True):
            if not is_named(task):
                continue
            name = task[0]
            if name not in known:
                kind = "an operator" if name.startswith("!") else "a method"
                cure = self.found.suggest(name, known, f"Define {kind} for it")
                self.found.error(place, f"unknown task {name!r}", cure)
                continue
            fits = [len(item.head) == len(task) for item in known[name]]
            if not (all(fits) if self._program.dialect.lisp else any(fits)):
                self.found.error(place, self._program.misfit(task, place).cause)

    def check_roots(self, facts: Iterable[Any], tasks: Iterable[Any]) -> None:
        if self._domain.hddl:
            self._domain.hddl.fit(facts, tasks, self.found)
            return
        roots = read_tasks(self._domain, tasks)
        self._check_tasks(roots)
        self._tasks += roots.tasks

    def _added(self) -> list[Term]:
        """The atoms that operators may add."""
        added = [effect.atoms for operator in self._operators for effect in operator.adds]
        atoms = [atom for each in added for atom in (each if type(each) is tuple else (each,))]
        if not all(map(is_named, atoms)):
            # An operator adds what it is handed, so any list within a task may become a fact.
            atoms += [part for task in self._tasks for part in model.subterms(task) if part is not task]
        return list(filter(is_named, atoms))

    def check_predicates(self, supplied: dict[str, set[int]] | None, *, complete: bool) -> None:
        """`supplied` is `complete` if no other predicate can ever come from outside."""
        known = {name: set(arities) for name, arities in (supplied or {}).items()}
        if self._definitions.fluents:
            known[FLUENT] = {2}
        for name, arity in self._definitions.axioms:
            known.setdefault(name, set()).add(arity)
        for atom in self._added():
            if atom[0] not in (supplied or ()):
                known.setdefault(atom[0], set()).add(len(atom) - 1)
        uses = [(goal.terms[0], goal.place) for goal in self._goals() if goal.kind == "atom"]
        for effect in self._effects():
            if type(effect.atoms) is tuple:
                uses += [(atom, effect.place) for atom in effect.atoms]
        if self._domain.hddl:  # types are no predicates, and the parser has reported what is not declared
            declared = self._domain.hddl.declared.predicates
            uses = [
                (atom, place)
                for atom, place in uses
                if atom[0] in declared and len(atom) == len(declared[atom[0]]) + 1
            ]
        first_use: dict[str, set[int]] = {}
        for atom, place in sorted(uses, key=lambda use: use[1]):
            if not is_named(atom) or atom[0] == ":protection":
                continue
            name, arity = atom[0], len(atom) - 1
            arities = known.get(name) or first_use.setdefault(name, {arity})
            if supplied is not None and name not in known:
                cure = self.found.suggest(name, known, "No fact, effect or axiom can make it true")
                report = self.found.error if complete else self.found.warn
                report(place, f"unknown predicate {name!r}", cure)
            elif arity not in arities:
                report = self.found.warn if supplied is None else self.found.error
                report(place, f"the predicate {name!r} has {_takes(arities)} elsewhere, but {arity} here")

    def check_operators(self, possible: dict[str, set[int]]) -> None:
        for operator in self._operators:
            name, arity = self._program.dialect.marked(operator.head[0]), len(operator.head) - 1
            if name.startswith("!!"):
                continue
            if name not in possible:
                renamed = f"note-{name[1:]}" if self._domain.hddl else f"!{name}"
                cure = self.found.suggest(name, possible, f"If it only keeps the books, name it {renamed}")
                self.found.error(operator.place, f"the host cannot carry out {name!r}", cure)
            elif arity not in possible[name]:
                cause = f"the host's {name!r} takes {_takes(possible[name])}, not {arity}"
                self.found.error(operator.place, cause)
