"""Find each student's work in a folder, and say what is odd about it. None of it is run."""

import os
import unicodedata
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from fireteam.common.errors import InputError, Place
from fireteam.lab.grading.rubric import MAX_STUDENTS, Rubric

_LITTER = ("__macosx", "__pycache__", "desktop.ini", "thumbs.db", "venv")
_NAMED = 8  # files in one note


class Submission(NamedTuple):
    student: str
    team: Path | None  # the file to grade
    own: list[Path]  # the student's folder, or else loose files; all that it may read in a sandbox
    notes: list[str]


def find_submissions(rubric: Rubric) -> list[Submission]:
    """In the order of their names, with an empty one for each listed student who handed nothing in."""
    folder, by_student = rubric.submissions.resolve(), defaultdict(list)
    try:
        for path in sorted(folder.iterdir()):
            if not _is_litter(path.name):
                by_student[path.name if os.path.isdir(path) else path.stem].append(path)
    except OSError as error:
        cure = "Set `submissions` in the rubric, or pass --submissions"
        raise InputError(
            f"cannot read the submissions ({error.strerror})", Place(str(folder)), cure
        ) from None
    if len(by_student) > MAX_STUDENTS:
        raise InputError(f"there are more than {MAX_STUDENTS:,} submissions", Place(str(folder)))
    if not by_student and not rubric.students:
        raise InputError("there are no submissions", Place(str(folder)), "Give each student a folder in it")
    found = [_examine(student, paths, rubric.file) for student, paths in by_student.items()]
    listed, present = set(map(_folded, rubric.students)), set(map(_folded, by_student))
    for each in found:
        if listed and _folded(each.student) not in listed:
            each.notes.append("This name is not in the rubric's list of students.")
    absent = [name for name in rubric.students if _folded(name) not in present]
    found += [Submission(name, None, [], ["Nothing was handed in."]) for name in absent]
    return sorted(found, key=lambda each: (_folded(each.student), each.student))


def _folded(name: str) -> str:
    """macOS spells accents apart in the names of files."""
    return unicodedata.normalize("NFC", name).casefold().strip()


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.casefold() in _LITTER


def _examine(student: str, paths: list[Path], wanted: str) -> Submission:
    # A link from an archive could lead to another student's work, or to the model answer.
    if links := [path.name for path in paths if path.is_symlink()]:
        return Submission(student, None, paths, [f"{links[0]} is a link, and not a file or a folder."])
    folder = next(filter(os.path.isdir, paths), None)
    files = _files_in(folder) if folder else [path for path in paths if path.is_file()]
    own, home = [folder] if folder else files, folder or paths[0].parent
    notes = [
        f"{path.name} is outside the folder, and was left out." for path in paths if folder and path != folder
    ]
    team = _choose(files, home / wanted)
    if team is None:
        names = [path.relative_to(home).as_posix() for path in files]
        rest = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        there = f"What was handed in: {', '.join(names[:_NAMED])}{rest}." if names else "The folder is empty."
        notes.append(f"There is no {wanted}. {there}")
    elif team.is_symlink():
        notes.append(f"{team.name} is a link, and not a file.")
        team = None
    elif any(unicodedata.category(letter) == "Cs" for letter in str(team)):
        notes.append("The name is not valid UTF-8. Rename it.")
        team = None
    elif folder and team != folder / wanted:
        notes.append(f"There is no {wanted}, so {team.relative_to(folder).as_posix()} was graded.")
    return Submission(student, team, own, notes)


def _files_in(folder: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_litter(name)]
        found += [Path(parent, name) for name in names if not _is_litter(name)]
    return sorted(path for path in found if os.path.islink(path) or os.path.isfile(path))


def _choose(files: list[Path], wanted: Path) -> Path | None:
    """The wanted file; or else the only one with its name, in any case and at any depth, or of its kind."""
    named = [path for path in files if path.name.casefold() == wanted.name.casefold()]
    alike = [path for path in files if path.suffix.casefold() == wanted.suffix.casefold()]
    return wanted if wanted in files else next((each[0] for each in (named, alike) if len(each) == 1), None)
