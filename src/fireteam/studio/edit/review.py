"""All that the editor shows of a text: its tree, where each piece stands, and the checker's findings."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from msgspec import Struct

from fireteam.common.errors import Finding
from fireteam.common.findings import Problems
from fireteam.posh.check.checker import check_plans
from fireteam.posh.syntax.parser import parse_leniently
from fireteam.posh.syntax.structure import check_expansion
from fireteam.posh.syntax.tree import Condition, Logic, Plan
from fireteam.posh.values import fold
from fireteam.studio.edit.primitive_entries import Entry, stand_ins
from fireteam.studio.edit.source import Source
from fireteam.studio.plan_tree import Tree, tree_of

MAX_FINDINGS = 300  # shown; errors come first


class Remark(Struct):
    """A finding."""

    severity: str
    message: str
    line: int
    column: int
    address: str  # of the smallest piece that holds it, or ""


class Review(Struct):
    findings: list[Remark]
    tree: Tree | None = None  # None while the text is no plan
    extents: dict[str, tuple[int, int]] = {}  # by address, in UTF-16 units as a page counts
    strangers: list[Entry] = []  # what the plan uses and an incomplete palette lacks


def review(text: str, entries: list[Entry], *, complete: bool) -> Review:
    problems = Problems()
    plan = parse_leniently(text, "", problems)
    if plan is None or problems.errors() or not check_expansion(plan, problems):
        return Review([_remark(each, "") for each in _foremost(problems)])
    known = {(each.kind, fold(each.name)) for each in entries}
    used = [] if complete else names_used(plan)
    strangers = [each for each in used if (each.kind, fold(each.name)) not in known]
    problems.add(check_plans([plan], stand_ins([*strangers, *entries])))
    source = Source(text)
    extents = source.extents()
    findings = []
    for finding in _foremost(problems):
        at = source.offset(finding.place)
        holders = (address for address, each in reversed(extents.items()) if each.start <= at < each.end)
        findings.append(_remark(finding, next(holders, "")))
    wide = [at for at, character in enumerate(text) if character > "\uffff"]
    units = {
        address: (start + bisect_left(wide, start), end + bisect_left(wide, end))
        for address, (start, end, *_) in extents.items()
    }
    return Review(findings, tree_of(plan), units, strangers)


def names_used(plan: Plan) -> list[Entry]:
    """The plan's primitives, of which only the names are known."""
    found = {}
    for part in plan.parts:
        conditions = [*(part.goal or ()), *(each for choice in part.choices for each in choice.trigger)]
        names = [("sense", name) for name in _senses(conditions)]
        names += [("action", call.name) for call in part.callees if call.name not in plan.definitions]
        for kind, name in names:
            found[kind, fold(name)] = Entry("sense" if kind == "sense" else "action", name, "in this plan")
    return list(found.values())


def _senses(conditions: Iterable[Condition]) -> Iterator[str]:
    for each in conditions:
        if isinstance(each, Logic):
            yield from _senses(each.parts)
        elif not each.call.name.startswith("$"):
            yield each.call.name


def _foremost(problems: Problems) -> list[Finding]:
    return sorted(problems.in_order(), key=lambda each: each.severity)[:MAX_FINDINGS]


def _remark(finding: Finding, address: str) -> Remark:
    message = f"{finding.cause}. {finding.cure}" if finding.cure else finding.cause
    return Remark(finding.severity, message, finding.place.line, finding.place.column, address)
