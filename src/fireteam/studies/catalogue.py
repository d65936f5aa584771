"""`ft.run_study`: play a study into a folder of its own."""

import importlib
import os
from pathlib import Path
from typing import Any

import msgspec

from fireteam.common.arguments import checked
from fireteam.common.errors import InputError, Place, choose
from fireteam.common.files import read_text, refuse_to_replace, write_file
from fireteam.common.progress import Progress
from fireteam.common.release import other_version
from fireteam.studies import page
from fireteam.studies.study import Request, Study, Verdict

# With their modules.
STUDIES = {"ctf": "ctf.experiment", "domination": "domination", "weapons": "weapons.experiment"}
WORLDS = ("arena", "openarena")
VERSION = 1  # of study.json

_MAX_BYTES = 1_000_000
_MOST_SEEDS = 10_000


class StudyResult(msgspec.Struct, frozen=True, kw_only=True):
    """As `study.json` holds it. It prints as a list of the findings."""

    version: int = VERSION
    study: str
    world: str
    quick: bool
    findings: list[Verdict] = []  # none until the study has been played to its end
    warnings: list[str] = []

    def as_dict(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))

    def __str__(self) -> str:
        found = (
            f"{each.outcome.upper()}: {each.claim}\n    paper: {each.paper}\n    here:  {each.ours}"
            + (f"\n    but:   {each.departure}" if each.departure else "")
            for each in self.findings
        )
        return "\n".join([*found, *self.warnings])


@checked
def run_study(
    name: str,
    out: str | os.PathLike[str],
    *,
    world: str = "arena",
    quick: bool = False,
    seeds: int | None = None,
    long: bool = False,
    extras: bool = False,
    hits: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    force: bool = False,
    on_progress: Progress | None = None,
) -> StudyResult:
    """Play what the folder `out` lacks of a paper's experiment, and write `report.html` there."""
    name, world, folder = choose("study", name, STUDIES), choose("world", world, WORLDS), Path(out)
    module = importlib.import_module(f"fireteam.studies.{STUDIES[name]}")
    asked = {"seeds": seeds is not None, "long": long, "extras": extras, "hits": hits is not None}
    for option, given in asked.items():
        if given and option not in module.OPTIONS:
            raise InputError(f"the {name} study has no --{option}", cure="Leave it out")
    if seeds is not None and not 1 <= seeds <= _MOST_SEEDS:
        raise InputError(f"seeds cannot be {seeds!r}", cure=f"Give a number from 1 to {_MOST_SEEDS:,}")
    if hits is not None:
        module.check_hits(hits)
    result = StudyResult(study=name, world=world, quick=quick)
    _claim(folder, result, force)
    request = Request(
        folder=folder,
        world=world,
        quick=quick,
        seeds=seeds,
        long=long,
        extras=extras,
        hits=hits,
        jobs=jobs,
        cluster=cluster,
        force=force,
        on_progress=on_progress or (lambda *_: None),
    )
    study: Study = module.run(request)
    warnings = page.warnings(request)
    result = msgspec.structs.replace(result, findings=list(study.verdicts), warnings=warnings)
    write_file(folder / "report.html", page.page(study, request))
    _save(folder, result)
    return result


def _claim(folder: Path, wanted: StudyResult, force: bool) -> None:
    """One folder holds one study, so that a quick run does not write over the page of a whole one."""
    path = folder / "study.json"
    if force or not os.path.isfile(path):
        refuse_to_replace(folder / "report.html", force=force)
        _save(folder, wanted)
        return
    place, cure = Place(str(path)), "Choose another folder, or pass --force"
    try:
        plain = msgspec.json.decode(read_text(path, _MAX_BYTES), type=dict)
        if isinstance(version := plain.get("version"), int) and version > VERSION:
            raise other_version("study", version, VERSION, place)
        found = msgspec.convert(plain, StudyResult)
    except (msgspec.DecodeError, RecursionError):
        raise InputError("this is not a study's file", place, cure) from None
    if (found.study, found.world, found.quick) != (wanted.study, wanted.world, wanted.quick):
        what = f"{'quick' if found.quick else 'whole'} {found.study} study in {found.world}"
        raise InputError(f"the folder holds the {what}", Place(str(folder)), cure)


def _save(folder: Path, result: StudyResult) -> None:
    write_file(folder / "study.json", msgspec.json.format(msgspec.json.encode(result)) + b"\n")
