"""The folders of a tournament, a class, a study and the studio."""

import contextlib
import json
import os
import shutil
import sqlite3
import zlib
from types import SimpleNamespace

import msgspec
from fuzz.target import now_and_then
from support.paths import SAMPLES

import fireteam as ft
from fireteam.lab.grading import pages
from fireteam.lab.grading.marks import Grade
from fireteam.lab.grading.rubric import Rubric
from fireteam.lab.grading.submissions import find_submissions
from fireteam.lab.report import details, verdicts
from fireteam.lab.report.summary import Summary
from fireteam.lab.tournament.store import FILE, Store
from fireteam.studies import catalogue
from fireteam.studio import kept
from fireteam.studio.folder import Folder

_RESULTS = SAMPLES / "results-v2-accounts" / FILE


def _copy_of(source, path):
    (folder := path.parent / "results").mkdir(exist_ok=True)
    shutil.copyfile(source, folder / FILE)
    return folder


def use_results(path):
    _use_results(_copy_of(path, path), path)


def row_seeds():
    rows = []
    for sample in (SAMPLES / "results-v2" / FILE, _RESULTS):
        with contextlib.closing(sqlite3.connect(f"{sample.as_uri()}?immutable=1", uri=True)) as db:
            rows += db.execute("SELECT row FROM results ORDER BY rowid DESC LIMIT 1").fetchall()
    return [b'{"a.txt":"0"}\n' + zlib.decompress(row) for (row,) in rows]


def use_row(path):
    """Changed bytes would not unpack, so an input is a row's text, after a line for its `reads`."""
    reads, _, row = path.read_bytes().partition(b"\n")
    with contextlib.closing(sqlite3.connect((folder := _copy_of(_RESULTS, path)) / FILE)) as db, db:
        db.execute("PRAGMA synchronous = OFF")
        values = reads.decode(errors="replace"), zlib.compress(row)
        db.execute("UPDATE results SET reads = ?, row = ? WHERE rowid = 1", values)
    _use_results(folder, path)


def _use_results(folder, path):
    with Store(folder) as store:
        store.may_be_owned_by(path)
        for key in (keys := store.keys()):
            store.status_of(key, str, True)
        summary = Summary(map(store.row, keys))
    for section in (verdicts.standings, details.accounts, details.bots, details.forfeits, details.matches):
        section(summary)
    if now_and_then(path, 16):  # its pictures take long
        ft.report(folder)


SUBMISSIONS = """Ana Li/bot.py
Ana Li/notes/a.txt
ana li/week 3/BOT.PY
Zoë.py
Zoë.txt
=1+1/other.py
con/__MACOSX/bot.py
empty/
linked @ Zoë.py
s1024/bot.py @ ../Zoë.py
""".encode()


def use_submissions(path):
    """A line is a file, a folder that ends in a slash, or a link to another of them."""
    for old in (handed_in := path.parent / "handed-in", out := path.parent / "grades"):
        shutil.rmtree(old, ignore_errors=True)
    for line in os.fsdecode(path.read_bytes()).splitlines()[:50]:
        name, _, linked = line.partition(" @ ")
        place = handed_in.joinpath(*(part for part in name.split("/")[:8] if part != ".."))
        with contextlib.suppress(OSError, ValueError):
            (place if name.endswith("/") else place.parent).mkdir(parents=True, exist_ok=True)
            place.symlink_to(handed_in / f"./{linked.replace('..', '.')}") if linked else place.touch()
    rubric = Rubric("a", path.parent, handed_in, "bot.py", ["Zoë", "s1025"], [])
    found = find_submissions(rubric)
    names = pages.folder_names(each.student for each in found)
    assert len({name.casefold() for name in names.values()}) == len(found)
    grades = [
        Grade(
            it.student,
            "graded",
            0,
            [],
            " ".join(it.notes),
            out / pages.STUDENTS / names[it.student] / pages.PAGE,
        )
        for it in found
    ]
    for grade in grades:
        pages.write_student(rubric, grade, [], None, out)
    pages.write_gradebook(out, rubric, grades)


def use_study(path):
    shutil.copyfile(path, path.with_name("study.json"))
    wanted = msgspec.convert(json.loads((SAMPLES / "study-v1.json").read_bytes()), catalogue.StudyResult)
    catalogue._claim(path.parent, wanted, force=False)


def kept_in(folder, kind):
    request = SimpleNamespace(app=SimpleNamespace(state=SimpleNamespace(folder=Folder(folder))))
    return kept._list(kind, kept._File[kept._KINDS[kind]], request, None)


def use_kept(path):
    for kind in kept._KINDS:
        (home := path.parent / kept.HOME / kind).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, home / "a.json")
        msgspec.json.encode(kept_in(path.parent, kind))
