"""A plan as the rows that a page draws, with each definition written out where it is used.

Paths, lines and columns are those of the engine's trace. An address names a piece of the text, which many
rows may share: "3" is the fourth definition, "3.1" its second choice or member, "3.1:0" the first condition
of that choice's trigger, and "3:0" the first of the definition's goal.
"""

from msgspec import Struct

from fireteam.common.findings import Problems
from fireteam.posh.compile.program import Path
from fireteam.posh.syntax.parser import parse_plan
from fireteam.posh.syntax.structure import check_expansion
from fireteam.posh.syntax.tree import Call, Choice, Condition, Definition, Logic, Plan
from fireteam.posh.values import spell


class Test(Struct):
    """A comparison, or `or`, `and` or `not` over parts."""

    address: str  # "" for a part
    text: str  # as the trace writes it
    line: int
    column: int
    name: str  # of the sense or variable; "" for logic
    arguments: list[tuple[str, str]]  # "$name" or the position, and the value as a plan spells it
    operator: str
    operand: str
    parts: list["Test"]


class Target(Struct):
    """What a row calls."""

    kind: str  # "action", or a kind of definition
    name: str
    arguments: list[tuple[str, str]]
    path: Path
    line: int  # of the call
    column: int
    definition: str = ""  # its address
    parameters: list[tuple[str, str]] = []
    goal: list[Test] = []
    timeout: str = ""


class Row(Struct):
    kind: str  # "drive", "choice", "member" (of a pattern, adopt or parallel), or "definition" for a root
    address: str
    name: str  # "" unless it is a drive or choice
    path: Path
    line: int
    column: int
    trigger: list[Test]
    limit: str  # a drive's period or a choice's tries, as the plan writes it
    call: Target
    children: list["Row"]


class Tree(Struct):
    root: Row
    unused: list[Row]  # definitions that the root never reaches
    variables: list[tuple[str, str]]


def plan_tree(text: str, name: str = "plan") -> Tree:
    """Raises InputError if the text is no plan."""
    return tree_of(parse_plan(text, name))


def tree_of(plan: Plan) -> Tree:
    problems = Problems()
    check_expansion(plan, problems)
    problems.raise_first_error()
    builder = _Builder(plan)
    root = builder.root(plan.collection, ())
    builder.deep = False
    unused = [builder.root(each, (name,)) for name, each in plan.definitions.items() if name in builder.idle]
    return Tree(root, unused, [(each.key, spell(each.value)) for each in plan.declarations])


class _Builder:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.addresses = {id(part): str(index) for index, part in enumerate(plan.parts)}
        self.idle = set(plan.definitions)
        self.deep = True  # false among the unused, whose written-out size nothing limits

    def root(self, part: Definition, path: Path) -> Row:
        call = self._target(Call(part.name, place=part.place), part, path)
        rows = self._rows(part, path)
        return Row("definition", call.definition, "", path, call.line, call.column, [], "", call, rows)

    def _rows(self, part: Definition, path: Path) -> list[Row]:
        own = self.addresses[id(part)]
        kind = "member" if part.calls else "drive" if part.kind == "collection" else "choice"
        items: tuple[Choice | Call, ...] = part.choices or part.calls
        return [self._row(kind, f"{own}.{index}", item, path) for index, item in enumerate(items)]

    def _row(self, kind: str, address: str, item: Choice | Call, above: Path) -> Row:
        path = (*above, item.name)
        call, inner = (item.call, (*path, item.call.name)) if isinstance(item, Choice) else (item, path)
        part = self.plan.definitions.get(call.name)
        _, line, column = item.place
        row = Row(kind, address, "", path, line, column, [], "", self._target(call, part, inner), [])
        if isinstance(item, Choice):
            row.name, row.trigger = item.name, _tests(item.trigger, address)
            row.limit = str(item.period or ("" if item.retries == -1 else item.retries))
        if part and self.deep:
            self.idle.discard(part.name)
            row.children = self._rows(part, inner)
        return row

    def _target(self, call: Call, part: Definition | None, path: Path) -> Target:
        target = Target("action", call.name, _arguments(call), path, call.place.line, call.place.column)
        if part:
            target.kind, target.definition = part.kind, self.addresses[id(part)]
            target.parameters = [(each.key, spell(each.value)) for each in part.parameters]
            target.goal = _tests(part.goal or (), target.definition)
            target.timeout = str(part.timeout or "")
        return target


def _arguments(call: Call) -> list[tuple[str, str]]:
    return [(each.key, spell(each.value)) for each in call.arguments]


def _tests(conditions: tuple[Condition, ...], owner: str) -> list[Test]:
    return [_test(each, f"{owner}:{index}" if owner else "") for index, each in enumerate(conditions)]


def _test(condition: Condition, address: str) -> Test:
    head = (address, str(condition), condition.place.line, condition.place.column)
    if isinstance(condition, Logic):
        return Test(*head, "", [], condition.operator, "", _tests(condition.parts, ""))
    operand = spell(condition.operand) if condition.operator else ""
    return Test(*head, condition.call.name, _arguments(condition.call), condition.operator or "", operand, [])
