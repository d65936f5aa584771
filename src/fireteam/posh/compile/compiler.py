"""Turn a parsed plan and a registry into a program."""

from collections.abc import Mapping

from fireteam.common.arguments import checked
from fireteam.common.errors import Finding, Place
from fireteam.common.findings import Problems
from fireteam.posh.compile.arguments import bind, fit_operand
from fireteam.posh.compile.program import (
    Act,
    Block,
    Check,
    Element,
    Junction,
    Option,
    Path,
    Program,
    Test,
    Use,
)
from fireteam.posh.compile.variables import Scope, plan_scope
from fireteam.posh.registry import Registry
from fireteam.posh.syntax.structure import check_expansion
from fireteam.posh.syntax.tree import Argument, Call, Choice, Condition, Definition, Logic, Plan
from fireteam.posh.values import Value, Variable, fold


@checked
def compile_plan(plan: Plan, registry: Registry, variables: Mapping[str, object] | None = None) -> Program:
    """Make a plan ready to run, with `variables` overriding its plan-wide ones.

    Raises InputError at the first name or argument that does not fit the registry.
    """
    problems = Problems()
    check_expansion(plan, problems)
    problems.raise_first_error()
    program = Compiler(plan, registry, problems).compile(variables or {})
    problems.raise_first_error()
    return program


class Compiler:
    """Compiles a plan that has passed `check_expansion`. What does not fit becomes a Finding in the tree."""

    def __init__(self, plan: Plan, registry: Registry, problems: Problems) -> None:
        self.plan = plan
        self.registry = registry
        self.problems = problems
        self.reached: set[str] = set()  # names of definitions
        self._read: set[Place] = set()  # where the variables that something reads were bound
        self._known = {
            "sense": registry.names("sense"),
            "action": [*registry.names("action"), *plan.definitions],
        }
        self._whole = True  # false in a definition that nothing calls, whose scope is not known

    def compile(self, variables: Mapping[str, object]) -> Program:
        scope = plan_scope(self.plan, variables)
        root = self._block(self.plan.collection, scope, ())
        self._whole = False
        for name, definition in self.plan.definitions.items():
            if name not in self.reached:
                self._block(definition, scope, (name,))
        return Program(self.plan, root, {key[1:]: each.value for key, each in scope.items()})

    def _block(self, source: Definition, scope: Scope, path: Path) -> Block:
        goal = self._tests(source.goal or (), scope)
        options = tuple(self._option(choice, scope, (*path, choice.name)) for choice in source.choices)
        return Block(
            source, goal, options, tuple(self._call(call, scope, path) for call in source.calls), path, {}
        )

    def _option(self, source: Choice, scope: Scope, path: Path) -> Option:
        return Option(source, self._tests(source.trigger, scope), self._call(source.call, scope, path), path)

    def _call(self, call: Call, scope: Scope, path: Path) -> Element:
        path = (*path, call.name)
        definition = self.plan.definitions.get(call.name)
        if definition is None:
            use = self._use("action", call, scope)
            return use if isinstance(use, Finding) else Act(use, path)
        if not self._whole:
            return Block(definition, (), (), (), path, {})  # it is compiled in its own right
        self.reached.add(call.name)
        return self._enter(definition, call, scope, path)

    def _enter(self, definition: Definition, call: Call, scope: Scope, path: Path) -> Element:
        declared = {each.key: each for each in definition.parameters}
        positions = {str(index): key for index, key in enumerate(declared)}
        bound = dict(declared)
        surplus = []
        for argument in call.arguments:
            key = positions.get(argument.key, argument.key)
            if key not in declared:
                surplus.append(argument)
                if isinstance(argument.value, Variable) and argument.value.name not in scope:
                    continue  # yaPOSH leaves such an argument out
            resolved = self._resolve(argument.value, argument.place, scope)
            if isinstance(resolved, Finding):
                return resolved
            bound[key] = Argument(key, resolved.value, place=argument.place)
        inherited = {key: each for key, each in scope.items() if key not in bound}
        block = self._block(definition, inherited | bound, path)
        for argument in surplus:
            if argument.place not in self._read:
                takes = f"{call.name} declares {', '.join(declared) or 'no variables'}"
                cure = self.problems.suggest(argument.key, declared, takes)
                self.problems.warn(
                    argument.place, f"nothing in {call.name} reads the argument {argument}", cure
                )
        return block

    def _resolve(self, value: Value | Variable, place: Place, scope: Scope) -> Argument | Finding:
        """The literal that `value` is or names, with the place to blame if it does not fit."""
        if not isinstance(value, Variable):
            return Argument("", value, place=place)
        if value.name in scope:
            self._read.add(scope[value.name].place)
            return scope[value.name]
        cause = f"the variable {value.name} is not defined here"
        if not self._whole:
            return Finding(place, "warning", cause)
        declare = f"Declare it with vars({value.name}=...)"
        return self.problems.error(place, cause, self.problems.suggest(value.name, scope, declare))

    def _use(self, kind: str, call: Call, scope: Scope) -> Use | Finding:
        primitive = self.registry.find(kind, call.name)
        resolved = {each.key: self._resolve(each.value, each.place, scope) for each in call.arguments}
        if primitive is None:
            return self._unknown(kind, call)
        own: Scope = {}
        for key, each in resolved.items():
            if isinstance(each, Finding):
                return each
            own[key] = each
        takes = set(map(fold, scope if primitive.signature.open else primitive.signature.parameters))
        self._read.update(each.place for key, each in scope.items() if fold(key) in takes)
        return bind(call, primitive, own, scope, self.problems, whole=self._whole)

    def _unknown(self, kind: str, call: Call) -> Finding:
        other = "sense" if kind == "action" else "action"
        if self.registry.find(other, call.name):
            cause = f"{call.name!r} is {'a sense' if kind == 'action' else 'an action'}"
            return self.problems.error(call.place, cause, f"Only {kind}s can stand here")
        known = self._known[kind]
        cure = self.problems.suggest(
            call.name.rpartition(".")[2], known, f"Write it in Python, marked @{kind}"
        )
        what = "action or definition" if kind == "action" else kind
        return self.problems.error(call.place, f"unknown {what} {call.name!r}", cure)

    def _tests(self, conditions: tuple[Condition, ...], scope: Scope) -> tuple[Test, ...]:
        return tuple(self._test(condition, scope) for condition in conditions)

    def _test(self, source: Condition, scope: Scope) -> Test:
        if isinstance(source, Logic):
            return Junction(source.operator, self._tests(source.parts, scope))
        operand = self._resolve(source.operand, source.place, scope)
        subject: Argument | Use | Finding
        if source.call.name.startswith("$"):
            subject = self._resolve(Variable(source.call.name), source.place, scope)
        else:
            subject = self._use("sense", source.call, scope)
        if isinstance(subject, Finding):
            return subject
        if isinstance(operand, Finding):
            return operand
        if isinstance(subject, Argument):
            return Check(source, None, operand.value, subject.value)
        if source.operator is None:
            return Check(source, subject, None)
        fitted = fit_operand(source, operand.value, subject.primitive, self.problems)
        return fitted if isinstance(fitted, Finding) else Check(source, subject, fitted)
