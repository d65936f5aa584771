"""Check how a plan's definitions fit together: names, cycles, depth and size."""

from collections.abc import Iterable, Mapping

from fireteam.common.findings import Problems
from fireteam.posh.limits import MAX_CALL_DEPTH, MAX_ELEMENTS
from fireteam.posh.syntax.tree import Choice, Condition, Definition, Logic, Plan


def check_structure(plan: Plan, problems: Problems) -> None:
    """Note what makes a plan invalid, whatever its primitives."""
    collections = [part for part in plan.parts if part.kind == "collection"]
    for extra in collections[1:]:
        problems.error(extra.place, "a second drive collection", "Put it in a plan of its own")
    for later, first in repeats(part for part in plan.parts if part.kind != "collection"):
        cause = f"{later.name!r} is already defined on line {first.place.line}"
        problems.error(later.place, cause, "Rename one")
    if not any(map(is_classic, plan.parts)):
        for later, first in repeats(plan.collection.choices):
            cause = f"there is already a drive {later.name!r} on line {first.place.line}"
            problems.error(later.place, cause, "Rename one")
    # yaPOSH reads a cycle that passes through an adopt; `check_expansion` refuses to run it.
    _measure({name: each for name, each in plan.definitions.items() if each.kind != "adopt"}, problems)


def check_finished(plan: Plan, problems: Problems) -> None:
    for part in plan.parts:
        if not part.callees:
            what = {"collection": "drive", "competence": "choice"}.get(part.kind, "call")
            problems.warn(part.place, f"{part.name!r} is empty, so it never acts", f"Give it a {what}")


def check_expansion(plan: Plan, problems: Problems) -> bool:
    """Whether the plan can be written out as a tree. If not, the reason is noted."""
    sizes = _measure(plan.definitions, problems)
    if sizes is not None and _size(plan.collection, sizes) > MAX_ELEMENTS:
        cause = f"written out in full, the plan is over the limit of {MAX_ELEMENTS:,} calls and senses"
        problems.error(plan.collection.place, cause, "Split it into several plans")
        return False
    return sizes is not None


def is_classic(definition: Definition) -> bool:
    return definition.timeout is not None or (definition.kind == "competence" and definition.goal is not None)


def repeats(items: Iterable[Definition | Choice]) -> list[tuple[Definition | Choice, Definition | Choice]]:
    """Each item whose name was taken, with the item that took it."""
    firsts: dict[str, Definition | Choice] = {}
    return [(item, firsts[item.name]) for item in items if firsts.setdefault(item.name, item) is not item]


def _measure(definitions: Mapping[str, Definition], problems: Problems) -> dict[str, int] | None:
    """The written-out size of each definition, or None after a cycle or too long a chain."""
    sizes: dict[str, int] = {}
    depths: dict[str, int] = {}

    def visit(definition: Definition, chain: tuple[str, ...]) -> bool:
        depth = 0
        for call in definition.callees:
            if call.name not in definitions:
                continue
            if call.name in chain:
                cycle = " > ".join((*chain[chain.index(call.name) :], call.name))
                problems.error(call.place, f"definitions call each other in a cycle: {cycle}", "Break it")
                return False
            if len(chain) + depths.get(call.name, 1) > MAX_CALL_DEPTH:
                problems.error(call.place, f"calls are nested deeper than the limit of {MAX_CALL_DEPTH}")
                return False
            if call.name not in sizes and not visit(definitions[call.name], (*chain, call.name)):
                return False
            depth = max(depth, depths[call.name])
        sizes[definition.name], depths[definition.name] = _size(definition, sizes), depth + 1
        return True

    return sizes if all(name in sizes or visit(each, (name,)) for name, each in definitions.items()) else None


def _size(definition: Definition, sizes: Mapping[str, int]) -> int:
    senses = _count(definition.goal or ()) + sum(_count(choice.trigger) for choice in definition.choices)
    return senses + sum(1 + sizes.get(call.name, 0) for call in definition.callees)


def _count(conditions: Iterable[Condition]) -> int:
    return sum(_count(each.parts) if isinstance(each, Logic) else 1 for each in conditions)
