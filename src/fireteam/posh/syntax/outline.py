"""A plan as a tree of labelled rows, with each definition written out where it is used."""

from collections.abc import Iterator
from typing import NamedTuple

from fireteam.common.findings import Problems
from fireteam.posh.syntax.structure import check_expansion
from fireteam.posh.syntax.tree import Call, Choice, Comparison, Condition, Definition, Plan
from fireteam.posh.values import spell


class Label(NamedTuple):
    kind: str  # a kind of definition, "drive", "choice", "action" or "note"
    text: str


class Row(NamedTuple):
    labels: list[Label]
    children: list["Row"]


def outline(plan: Plan) -> Row:
    problems = Problems()
    check_expansion(plan, problems)
    problems.raise_first_error()
    root = _block(plan, plan.collection, plan.collection.name)
    if plan.declarations:
        root.labels.append(Label("note", "with " + ", ".join(map(str, plan.declarations))))
    return root


def as_text(root: Row) -> str:
    return "\n".join(_lines(root, "", "")) + "\n"


def _lines(row: Row, first: str, rest: str) -> Iterator[str]:
    yield first + "".join(_word(label, leads=label is row.labels[0]) for label in row.labels)
    for child in row.children:
        branch, trunk = ("`- ", "   ") if child is row.children[-1] else ("|- ", "|  ")
        yield from _lines(child, rest + branch, rest + trunk)


def _word(label: Label, *, leads: bool) -> str:
    if label.kind == "note":
        return f" [{label.text}]"
    kind = "" if label.kind in ("drive", "choice", "action") else f"{label.kind} "
    return ("" if leads else " -> ") + kind + label.text


def _block(plan: Plan, definition: Definition, title: str) -> Row:
    labels = [Label(definition.kind, title)]
    if definition.parameters:
        labels.append(Label("note", "defaults " + ", ".join(map(str, definition.parameters))))
    if definition.goal:
        labels.append(Label("note", f"until {_all(definition.goal)}"))
    if definition.timeout:
        labels.append(Label("note", f"at most {definition.timeout}"))
    kind = "drive" if definition.kind == "collection" else "choice"
    choices = [_choice(plan, choice, kind) for choice in definition.choices]
    return Row(labels, choices or [_call(plan, call) for call in definition.calls])


def _choice(plan: Plan, choice: Choice, kind: str) -> Row:
    labels = [Label(kind, choice.name)]
    if choice.trigger:
        labels.append(Label("note", f"if {_all(choice.trigger)}"))
    if choice.period:
        labels.append(Label("note", f"period {choice.period}"))
    if choice.retries != -1:
        labels.append(Label("note", f"tries: {choice.retries}"))
    body = _call(plan, choice.call)
    return Row(labels + body.labels, body.children)


def _call(plan: Plan, call: Call) -> Row:
    definition = plan.definitions.get(call.name)
    return _block(plan, definition, str(call)) if definition else Row([Label("action", str(call))], [])


def _all(conditions: tuple[Condition, ...]) -> str:
    return " and ".join(_infix(condition, alone=len(conditions) == 1) for condition in conditions)


def _infix(condition: Condition, *, alone: bool = False) -> str:
    if isinstance(condition, Comparison):
        if condition.operator is None:
            return str(condition.call)
        return f"{condition.call} {condition.operator} {spell(condition.operand)}"
    if condition.operator == "not":
        return f"not ({_infix(condition.parts[0], alone=True)})"
    text = f" {condition.operator} ".join(_infix(part) for part in condition.parts)
    return text if alone else f"({text})"
