"""`ft.run_study`: play a study, and write its page."""

import importlib
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from fireteam.common.errors import InputError, Place, choose
from fireteam.common.files import read_text, refuse_to_replace, write_file
from fireteam.lab.report.page import Block, Cell, Line, Note, Section, Table, Tone, render
from fireteam.studies.shape import Outcome, Progress, Request, Study, Verdict

STUDIES = ("ctf", "domination", "weapons")  # each is a module of this package
WORLDS = ("arena", "openarena")
VERSION = 1  # of study.json

_MAX_BYTES = 1_000_000
_MOST_SEEDS = 10_000
_TONES: dict[Outcome, Tone] = {
    "holds": "good",
    "does not hold": "bad",
    "undecided": "open",
    "not tested": "faint",
}


class StudyResult(msgspec.Struct, frozen=True, kw_only=True):
    """As `study.json` holds it. It prints as a list of the findings."""

    version: int = VERSION
    study: str
    world: str
    quick: bool
    findings: list[Verdict] = []  # none until the study has been played to its end
    warnings: list[str] = []

    def as_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain

    def __str__(self) -> str:
        found = (
            f"{each.outcome.upper()}: {each.claim}\n    paper: {each.paper}\n    here:  {each.ours}"
            for each in self.findings
        )
        return "\n".join([*found, *self.warnings])


def run_study(
    name: str,
    out: str | os.PathLike[str],
    *,
    world: str = "arena",
    quick: bool = False,
    seeds: int | None = None,
    long: bool = False,
    extras: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    force: bool = False,
    on_progress: Progress = lambda part, done, size: None,
) -> StudyResult:
    """Play what the folder `out` lacks of a paper's experiment, and write `report.html` there."""
    name, world, folder = choose("study", name, STUDIES), choose("world", world, WORLDS), Path(out)
    module = importlib.import_module(f"fireteam.studies.{name}")
    for option, given in (("seeds", seeds is not None), ("long", long), ("extras", extras)):
        if given and option not in module.OPTIONS:
            raise InputError(f"the {name} study has no --{option}", cure="Leave it out")
    if seeds is not None and not (isinstance(seeds, int) and 1 <= seeds <= _MOST_SEEDS):
        raise InputError(f"seeds cannot be {seeds!r}", cure=f"Give a number from 1 to {_MOST_SEEDS:,}")
    result = StudyResult(study=name, world=world, quick=bool(quick))
    _claim(folder, result, force)
    request = Request(
        folder=folder,
        world=world,
        quick=quick,
        seeds=seeds,
        long=long,
        extras=extras,
        jobs=jobs,
        cluster=cluster,
        force=force,
        on_progress=on_progress,
    )
    study: Study = module.run(request)
    warnings = [
        "A quick run shows that the study works. It is too small to judge the paper by."
    ] * result.quick
    warnings += [
        f"{unfinished} of the {size} matches did not end and are left out; see {part}/report.html."
        for part, (_, size, unfinished) in request.parts.items()
        if unfinished
    ]
    result = msgspec.structs.replace(result, findings=list(study.verdicts), warnings=warnings)
    sections = [_findings(study, warnings), *study.sections, _reports(request)]
    write_file(folder / "report.html", render(study.title, study.subtitle, _count(study.verdicts), sections))
    _save(folder, result)
    return result


def _claim(folder: Path, wanted: StudyResult, force: bool) -> None:
    """One folder holds one study, so that a quick run does not write over the page of a whole one."""
    path = folder / "study.json"
    if force or not path.is_file():
        if not force:
            refuse_to_replace(folder / "report.html")
        _save(folder, wanted)
        return
    place, cure = Place(str(path)), "Choose another folder, or pass --force"
    try:
        plain = msgspec.json.decode(read_text(path, _MAX_BYTES), type=dict)
        if isinstance(version := plain.get("version"), int) and version > VERSION:
            raise InputError(
                f"this is of version {version}, from a newer Fireteam", place, "Upgrade Fireteam"
            )
        found = msgspec.convert(plain, StudyResult)
    except (msgspec.DecodeError, RecursionError):
        raise InputError("this is not a study's file", place, cure) from None
    if (found.study, found.world, found.quick) != (wanted.study, wanted.world, wanted.quick):
        what = f"{'quick' if found.quick else 'whole'} {found.study} study in {found.world}"
        raise InputError(f"the folder holds the {what}", Place(str(folder)), cure)


def _save(folder: Path, result: StudyResult) -> None:
    write_file(folder / "study.json", msgspec.json.format(msgspec.json.encode(result)) + b"\n")


def _count(verdicts: Sequence[Verdict]) -> str:
    counts = Counter(verdict.outcome for verdict in verdicts)
    words: dict[Outcome, tuple[str, str]] = {
        "holds": ("holds", "hold"),
        "does not hold": ("does not hold", "do not hold"),
        "undecided": ("is undecided", "are undecided"),
        "not tested": ("was not tested", "were not tested"),
    }
    parts = [f"{counts[key]} {forms[counts[key] > 1]}" for key, forms in words.items() if counts[key]]
    listed = " and ".join(", ".join(parts).rsplit(", ", 1))
    return f"Of the paper's {len(verdicts)} findings, in our setting {listed}."


def _findings(study: Study, warnings: Sequence[str]) -> Section:
    rows: list[Line] = [
        [Cell(each.claim, tone="name"), Cell(each.outcome, tone=_TONES[each.outcome]), each.paper, each.ours]
        for each in study.verdicts
    ]
    blocks: list[Block] = [
        *(Note("Take care.", warning) for warning in warnings),
        Table(["The paper finds", "", "In the paper", "Here"], rows, layout="llll"),
        "Brackets hold 95% intervals. A finding does not hold where our results show the opposite, or "
        "leave room for no effect and none for the paper's. It is undecided where they leave room for both.",
        Note("Our setting is not the paper's.", study.departures),
    ]
    return Section("Findings", blocks)


def _reports(request: Request) -> Section:
    rows: list[Line] = [
        [
            Cell(title, link=f"{part}/report.html"),
            f"{size:,}",
            Cell(f"{part}/results.csv", link=f"{part}/results.csv"),
        ]
        for part, (title, size, _) in request.parts.items()
    ]
    text = "Each tournament has a report of its own, with heat maps, the bots' figures and every match."
    return Section(
        "Reports", [text, Table(["Tournament", "Matches", "Rows"], rows, layout="lrl")] if rows else []
    )
