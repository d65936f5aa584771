"""Write the gradebook, and each student's folder. A folder is made from that student's games alone."""

import contextlib
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path

from fireteam.common.files import write_file
from fireteam.game.settings import other_side
from fireteam.lab.grading.marks import Grade, Played, fault_in, measured, spell, value_of
from fireteam.lab.grading.rubric import Item, Rubric
from fireteam.lab.jobs.digests import digest, fingerprint
from fireteam.lab.report.page import Block, Cell, Fold, Line, Note, Section, Table, Verbatim, render
from fireteam.lab.results.rows import Row
from fireteam.lab.text_table import as_csv

GRADEBOOK, STUDENTS, PAGE = "gradebook.csv", "students", "index.html"

_RECORDING = re.compile(r"\d+-.*-seed-\d+(-as-red|-as-blue)?\.ftrec")  # as we name one
_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # no file on Windows
_VERDICTS = {
    True: Cell("Passed", tone="good"),
    False: Cell("Failed", tone="bad"),
    None: Cell("Not graded", tone="open"),
}


def folder_names(students: Iterable[str]) -> dict[str, str]:
    """Distinct and harmless on any system, whatever the students are called."""
    plain = {name: _plain(name) for name in students}
    uses = Counter(each.casefold() for each in plain.values())
    return {
        name: f"{each}-{fingerprint(name)[:8]}"
        if uses[each.casefold()] > 1 or _DEVICE.fullmatch(each)
        else each
        for name, each in plain.items()
    }


def _plain(text: str) -> str:
    return re.sub(r"\W+", "-", unicodedata.normalize("NFC", text))[:48].strip("-") or "unnamed"


def write_gradebook(out: Path, rubric: Rubric, grades: list[Grade]) -> None:
    items = [f"{number}. {item.name}" for number, item in enumerate(rubric.items, 1)]
    lines = (
        [
            *(
                grade.student,
                grade.status,
                "" if grade.total is None else spell(grade.total),
                spell(rubric.out_of),
            ),
            *("" if mark.passed is None else spell(mark.points) for mark in grade.marks),
            *(grade.note, grade.page.relative_to(out).as_posix()),
        ]
        for grade in grades
    )
    write_file(
        out / GRADEBOOK, as_csv(["student", "status", "total", "out_of", *items, "note", "page"], lines)
    )
    current = {grade.page.parent.stat().st_ino for grade in grades}  # a file system may respell a name
    for folder in (out / STUDENTS).iterdir():
        if folder.lstat().st_ino not in current and not folder.is_symlink():
            with contextlib.suppress(OSError):  # as when the teacher has put something there
                _clear(folder, ())
                (folder / PAGE).unlink()
                folder.rmdir()


def write_student(
    rubric: Rubric, grade: Grade, games: list[list[Played]], broken: Row | None, store: Path
) -> None:
    """`games` are by item, and their recordings are in `store`."""
    folder, recordings = grade.page.parent, dict[str, str]()
    summary: list[Line] = []
    details: list[Block] = []
    for number, (item, mark, played) in enumerate(zip(rubric.items, grade.marks, games, strict=True), 1):
        title, anchor = f"{number}. {item.name}", f"item-{number}"
        names = [_recording_name(number, item, each) for each in played]
        recordings |= {name: each.row.recording for name, each in zip(names, played, strict=True) if name}
        points = f"{spell(mark.points)} of {spell(item.points)}"
        why = Cell(_sentence(mark.why), item.hint if mark.passed is False else "")
        summary.append(
            [Cell(title, link=f"#{anchor}" if played else ""), _VERDICTS[mark.passed], points, why]
        )
        if played:
            details.append(Fold(title, _details(item, played, names), anchor, mark.passed is False))
    for name, stored in recordings.items():
        if digest(folder / name) != digest(store / stored):
            write_file(folder / name, (store / stored).read_bytes())
    about: list[Block] = [Note("Note", grade.note)] if grade.note else []
    about += [Verbatim(broken.traceback)] if broken and broken.traceback else []
    about += [Note("Warning", each) for each in _warnings(game for played in games for game in played)]
    if recordings:
        details.insert(
            0, "The recordings are beside this page. To watch one, run: fireteam studio FILE.ftrec"
        )
    sections = [
        Section("Your submission", about),
        Section("Marks", [Table(("Item", "Verdict", "Points", "Why"), summary, layout="llrl")]),
        Section("What was played", details),
    ]
    write_file(grade.page, render(rubric.title, grade.student, _headline(rubric, grade), sections))
    _clear(folder, recordings)


def _clear(folder: Path, kept: Container[str]) -> None:
    """The recordings of an earlier submission or rubric."""
    for path in folder.glob("*.ftrec"):
        if _RECORDING.fullmatch(path.name) and path.name not in kept:
            path.unlink()


def _recording_name(number: int, item: Item, game: Played) -> str:
    side = f"-as-{game.side}" if len(item.sides) > 1 else ""
    name = f"{number:02}-{_plain(item.name).lower()}-seed-{game.row.seed}{side}.ftrec"
    return name if game.row.recording else ""


def _headline(rubric: Rubric, grade: Grade) -> str:
    points = f"{spell(sum(mark.points for mark in grade.marks))} of {spell(rubric.out_of)} points"
    if grade.total is None:
        return f"{points} so far. Some items could not be graded."
    return f"{points}. Items passed: {sum(bool(mark.passed) for mark in grade.marks)} of {len(grade.marks)}."


def _details(item: Item, games: list[Played], recordings: list[str]) -> list[Block]:
    settings, kind = item.checked, "A scenario" if item.scenario else "Whole matches"
    rival = f"of {item.opponent.name}" if item.opponent.name else "idle"
    against = f"against {settings.blue_size} {rival}" if settings.blue_size else "alone"
    setup = f"{kind} in the mode {Path(settings.mode).stem}, with {settings.red_size} of your bots {against}."
    lines: list[Line] = [
        [
            str(game.row.seed),
            Cell(game.side, tone="red" if game.side == "red" else "blue"),
            _outcome(item, game),
            Cell(name, link=name),
        ]
        for game, name in zip(games, recordings, strict=True)
    ]
    blocks: list[Block] = [
        setup,
        Table(("Seed", "Your side", "What happened", "Recording"), lines, layout="rlll"),
    ]
    stacks = [row.traceback for _, row in games if row.status == "forfeit" and row.traceback]
    return blocks + [Verbatim(each) for each in stacks[:1]]


def _outcome(item: Item, game: Played) -> str:
    row = game.row
    if fault_in(item, row):
        return "It could not be played."  # the cause may quote the teacher's files
    if row.status == "forfeit" or row.measure is False:
        return _sentence(row.message or "the scenario's condition was not met")
    if row.measure is True:
        return "Passed."
    found = _sentence(f"{measured(item)}: {spell(value_of(item, game))}")
    if item.scenario or not (row.result and item.checked.blue_size):
        return found
    score = row.result.score
    return f"{found} You scored {score[game.side]}, and the opponent {score[other_side(game.side)]}."


def _warnings(games: Iterable[Played]) -> list[str]:
    """Those about the student's own team, such as a misspelt hook."""
    parts = (
        each.partition(f" ({side}): ") for side, row in games if row.result for each in row.result.warnings
    )
    return list(dict.fromkeys(_sentence(text) for _, own, text in parts if own))


def _sentence(text: str) -> str:
    starts_with_a_file = "." in text.partition(" ")[0]
    text = text if starts_with_a_file else text[:1].upper() + text[1:]
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."
