"""A study's page: its findings, then its own sections, then links to its tournaments."""

from collections import Counter
from collections.abc import Sequence

from fireteam.lab.report.page import Block, Cell, Line, Note, Section, Table, Tone, render
from fireteam.studies.study import Outcome, Request, Study, Verdict

_OUTCOMES: dict[Outcome, tuple[Tone, str, str]] = {  # with what is said of one finding, and of several
    "holds": ("good", "holds", "hold"),
    "does not hold": ("bad", "does not hold", "do not hold"),
    "undecided": ("open", "is undecided", "are undecided"),
    "not tested": ("faint", "was not tested", "were not tested"),
}
_RULE = (
    "Brackets hold 95% intervals. A finding does not hold where ours shows the opposite, or where it has "
    "room for no effect and lies wholly below the interval of the paper's own results. Otherwise, an "
    "interval with room for no effect leaves it undecided. In a win share, a draw is half a win, "
    "and fewer than six samples decide nothing."
)


def warnings(request: Request) -> list[str]:
    texts = ["A quick run shows that the study works. It is too small to judge the paper by."] * request.quick
    for folder, part in request.parts.items():
        counts = {"did not end and are left out": part.unfinished, "came with a warning": part.warned}
        for what, count in counts.items():
            if count:
                texts.append(f"{count} of the {part.matches} matches {what}; see {folder}/report.html.")
    return texts


def page(study: Study, request: Request) -> bytes:
    sections = [_findings(study, warnings(request)), *study.sections, _reports(request)]
    return render(study.title, study.subtitle, _count(study.verdicts), sections)


def _count(verdicts: Sequence[Verdict]) -> str:
    counts = Counter(verdict.outcome for verdict in verdicts)
    parts = [
        f"{counts[outcome]} {one if counts[outcome] == 1 else several}"
        for outcome, (_, one, several) in _OUTCOMES.items()
        if counts[outcome]
    ]
    listed = " and ".join(", ".join(parts).rsplit(", ", 1))
    return f"Of {len(verdicts)} findings drawn from the paper, in our setting {listed}."


def _findings(study: Study, warnings: Sequence[str]) -> Section:
    rows: list[Line] = [
        [
            Cell(each.claim, tone="name"),
            Cell(each.outcome, tone=_OUTCOMES[each.outcome][0]),
            each.paper,
            Cell(each.ours, each.departure),
        ]
        for each in study.verdicts
    ]
    blocks: list[Block] = [
        *(Note("Take care.", warning) for warning in warnings),
        Note("Our setting is not the paper's.", study.departures),
        Table(["The paper finds", "", "In the paper", "Here"], rows, layout="llll"),
        _RULE,
    ]
    return Section("Findings", blocks)


def _reports(request: Request) -> Section:
    rows: list[Line] = [
        [
            Cell(part.title, link=f"{folder}/report.html"),
            f"{part.matches:,}",
            Cell(f"{folder}/results.csv", link=f"{folder}/results.csv"),
        ]
        for folder, part in request.parts.items()
    ]
    text = "Each tournament has a report of its own, with heat maps, the bots' figures and every match."
    table = Table(["Tournament", "Matches", "Rows"], rows, layout="lrl")
    return Section("Reports", [text, table] if rows else [])
