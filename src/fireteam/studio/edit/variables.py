"""The variables that go with pieces from one plan to another."""

from collections.abc import Iterable, Iterator, Mapping

from fireteam.common.findings import Problems
from fireteam.posh.syntax.structure import check_expansion
from fireteam.posh.syntax.tree import Call, Choice, Condition, Definition, Logic, Plan
from fireteam.posh.values import Variable, fold, spell
from fireteam.studio.edit import splices
from fireteam.studio.edit.primitive_entries import Entry
from fireteam.studio.edit.source import Source, split
from fireteam.studio.edit.splices import Piece


def in_scope(plan: Plan, part: Definition) -> dict[str, str]:
    """What a definition can read, from its callers too, each with the nearest value as a plan spells it."""
    callers, seen, declared = [part], {id(part)}, []
    for each in callers:
        for other in plan.parts:
            for call in other.callees:
                if plan.definitions.get(call.name) is each:
                    declared += [argument for argument in call.arguments if argument.named]
                    callers += [] if id(other) in seen else [other]
                    seen.add(id(other))
        declared += each.parameters
    nearest_last = reversed([*declared, *plan.declarations])
    values = {each.key: spell(each.value) for each in nearest_last if not isinstance(each.value, Variable)}
    return dict(reversed(values.items()))


def declare_lacking(
    source: Source, added: list[str], offered: Mapping[str, str], entries: list[Entry]
) -> str:
    """The text with those of `offered` that the pieces at `added` read, and would not find."""
    check_expansion(source.plan, problems := Problems())
    problems.raise_first_error()  # a cycle could not be followed
    known = in_scope(source.plan, source.definition(added[0]))
    reader = _Reader(source.plan, offered, entries)
    read = {key for address in added for key in reader.of(_at(source, address))}
    codes = [f"{key}={value}" for key, value in offered.items() if key in read and key not in known]
    if not codes:
        return source.text
    if not source.plan.declarations:
        piece = Piece("definition", f"vars({', '.join(codes)})")
        return splices.put_before(source.text, source.items("")[0].own, [piece], upright=True)
    last = source.declaration(source.plan.declarations[-1])
    pieces = [Piece("definition", code) for code in [*(f"{each}," for each in codes[:-1]), codes[-1]]]
    text = splices.put_after(source.text, last, pieces, upright=splices.begins_line(source.text, last.start))
    return f"{text[: last.end]},{text[last.end :]}"


def _at(source: Source, address: str) -> Choice | Call | Condition:
    owner, index = split(address)
    return source.conditions(owner)[index] if owner.endswith(":") else source.element(address)


class _Reader:
    """What a piece reads from outside itself. A primitive's parameter reads the variable of its name."""

    def __init__(self, plan: Plan, offered: Iterable[str], entries: list[Entry]) -> None:
        self._plan, self._offered = plan, {fold(key): key for key in offered}
        self._parameters = {fold(each.name): [fold(it.name) for it in each.parameters] for each in entries}
        self._of_definitions: dict[str, set[str]] = {}

    def of(self, piece: Choice | Call | Condition) -> set[str]:
        return set(self._walk(piece))

    def _walk(self, piece: Choice | Call | Condition) -> Iterator[str]:
        if isinstance(piece, Call):
            yield from (each.value.name for each in piece.arguments if isinstance(each.value, Variable))
            yield from self._callee(piece)
        elif isinstance(piece, Choice | Logic):
            for part in piece.parts if isinstance(piece, Logic) else (*piece.trigger, piece.call):
                yield from self._walk(part)
        else:
            yield from [piece.call.name] if piece.call.name.startswith("$") else self._walk(piece.call)
            yield from [piece.operand.name] if isinstance(piece.operand, Variable) else []

    def _callee(self, call: Call) -> set[str]:
        given = {each.key for each in call.arguments}
        if (part := self._plan.definitions.get(call.name)) is None:
            named, names = set(map(fold, given)), enumerate(self._parameters.get(fold(call.name), []))
            left = [name for index, name in names if named.isdisjoint((name, str(index)))]
            return {self._offered[name] for name in left if name in self._offered}
        if part.name not in self._of_definitions:
            read = set().union(*map(self.of, (*(part.goal or ()), *part.choices, *part.calls)))
            self._of_definitions[part.name] = read - {each.key for each in part.parameters}
        return self._of_definitions[part.name] - given
