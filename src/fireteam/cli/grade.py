"""`fireteam grade`."""

import dataclasses
import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from fireteam.cli.shared.options import AsJson, Jobs
from fireteam.cli.shared.output import interruptible, progress_bar, tell
from fireteam.common.errors import BOT_FAILED

if TYPE_CHECKING:
    from fireteam.lab.grading.runner import Gradebook

_WIDEST = 100  # characters of a name or a note


def grade(
    file: Annotated[Path, Argument(metavar="FILE.toml", help="The rubric.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the grades. Run again to resume.")],
    submissions: Annotated[
        Path | None, Option(metavar="DIR", help="The students' work. [default: as the rubric says]")
    ] = None,
    jobs: Jobs = None,
    replay_forfeits: Annotated[
        bool, Option("--replay-forfeits", help="Give code that failed or ran out of time another try.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Take over another rubric's folder.")] = False,
    as_json: AsJson = False,
) -> None:
    """Grade a folder of submissions against a rubric."""
    from fireteam.lab.grading import runner

    with interruptible("The results so far are kept, and the same command goes on."), progress_bar() as show:
        book = runner.grade(
            file,
            out,
            submissions=submissions,
            jobs=jobs,
            replay_forfeits=replay_forfeits,
            force=force,
            on_progress=show,
        )
    if as_json:
        print(json.dumps(dataclasses.asdict(book), default=str))
    else:
        _print_grades(book)
    for fault in book.faults:
        tell(f"error: {fault}")
    if book.faults:
        tell("No student is to blame for that. Mend it, and the same command grades what is left.")
        raise Exit(BOT_FAILED)


def _print_grades(book: "Gradebook") -> None:
    names = [_printable(each.student) for each in book.grades]
    width = max(map(len, names))
    for name, each in zip(names, book.grades, strict=True):
        total = "?" if each.total is None else f"{each.total:g}"
        row = f"{name:{width}}  {total:>5} of {book.out_of:g}  {each.status:10}  {_printable(each.note)}"
        print(row.rstrip())
    print(f"\nScenarios and matches played in this run: {book.played:,}.")
    print(f"See {book.path}, and each student's folder in {book.path.parent / 'students'}.")


def _printable(text: str) -> str:
    """Students write these, and a control character would give orders to the terminal."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:_WIDEST])
    return shown + "..." * (len(text) > _WIDEST)
